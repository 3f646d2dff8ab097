import { Alert, Button, List, Paper, Select, SimpleGrid, Stack, Text } from '@mantine/core'
import { IconDownload } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { type ExportOptions, type ExportSummary, exportAddress } from '#api'
import { isLive } from '#core'
import { orpc } from '../api/client.ts'
import { useProjectId, useSchema } from '../api/project.ts'
import { useFormat } from '../i18n/format.ts'
import { useFormatNames } from '../import/format-names.ts'
import { ChoiceCards } from '../ui/choice-cards.tsx'
import { Figure, Loaded, Page, Section } from '../ui/page.tsx'
import { ProblemText } from '../ui/problems.tsx'
import { useText } from './strings.ts'

type Options = Required<ExportOptions>

const contents = ['final', 'finished', 'everything'] as const

function Contents({ summary: { documents, lines, marks, leftOut } }: { summary: ExportSummary }) {
  const t = useText()
  const format = useFormat()
  return (
    <>
      <SimpleGrid cols={3}>
        <Figure label={t('documents')} value={format.number(documents)} />
        <Figure label={t('annotations')} value={format.number(marks)} />
        {lines > documents && <Figure label={t('versions')} value={format.number(lines)} />}
      </SimpleGrid>
      {leftOut.length > 0 && (
        <Alert color="yellow" role="note" title={t('leftOut')}>
          <List size="sm" listStyleType="disc">
            {leftOut.map(problem => (
              <List.Item key={JSON.stringify(problem)}>
                <ProblemText problem={problem} />
              </List.Item>
            ))}
          </List>
        </Alert>
      )}
      {(documents === 0 || leftOut.length === 0) && (
        <Text size="sm" c="dimmed">
          {t(documents === 0 ? 'empty' : 'complete')}
        </Text>
      )}
    </>
  )
}

export function ExportPage() {
  const t = useText()
  const named = useFormatNames()
  const labels = useSchema().labels.filter(isLive).length
  const formats = useQuery(orpc.settings.catalogue.queryOptions()).data?.exportFormats ?? []
  const [format, setFormat] = useState('jsonl')
  const [content, setContent] = useState<Options['content']>('final')
  const options = { projectId: useProjectId(), format, content }
  const isCorpus = format !== 'schema'
  const summary = useQuery(
    orpc.exports.summary.queryOptions({ input: options, enabled: isCorpus, refetchOnWindowFocus: false }),
  )
  const ready = isCorpus ? !!summary.data?.documents : labels > 0
  const icon = <IconDownload size={16} />
  const download = ready ? (
    <Button component="a" href={exportAddress(options)} download leftSection={icon}>
      {t('download')}
    </Button>
  ) : (
    <Button disabled leftSection={icon}>
      {t('download')}
    </Button>
  )
  return (
    <Page narrow title={t('title')} text={t('text')}>
      <Paper withBorder p="lg">
        <Stack>
          <Select
            label={t('format')}
            description={named(format).about}
            inputWrapperOrder={['label', 'input', 'description']}
            maxDropdownHeight={420}
            maw={480}
            data={formats.map(value => ({ value, label: named(value).name }))}
            value={format}
            onChange={chosen => setFormat(chosen!)}
          />
          {isCorpus && (
            <ChoiceCards
              label={t('content')}
              columns={3}
              choices={contents.map(value => ({ value, title: t(value), text: t(`${value}Text`) }))}
              value={content}
              onChange={setContent}
            />
          )}
        </Stack>
      </Paper>
      <Section title={t('holds')} actions={download}>
        {isCorpus ? (
          <Loaded query={summary}>{data => <Contents summary={data} />}</Loaded>
        ) : (
          <Figure label={t('labels')} value={labels} />
        )}
      </Section>
    </Page>
  )
}
