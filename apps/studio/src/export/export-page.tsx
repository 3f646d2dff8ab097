import { Button, Group, SimpleGrid, Stack } from '@mantine/core'
import { IconSnowflake } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useNavigate, useSearch } from '@tanstack/react-router'
import { useState } from 'react'
import { type DocumentFilter, exportAddress } from '#api'
import { isLive } from '#core'
import { orpc } from '../api/client.ts'
import { useProjectId, useSchema } from '../api/project.ts'
import { Filters } from '../documents/filters.tsx'
import { Figure, Loaded, Page, Section } from '../ui/page.tsx'
import { Contents } from './contents.tsx'
import { DownloadButton, Preparing } from './download-button.tsx'
import { type Choices, ContentFields, FormatFields, SplitFields } from './option-fields.tsx'
import { ReleaseDialog, Releases } from './releases.tsx'
import { useText } from './strings.ts'
import { useUnblinding } from './use-unblinding.tsx'

export function ExportPage() {
  const t = useText()
  const projectId = useProjectId()
  const search = useSearch({ from: '/projects/$projectId/export' })
  const navigate = useNavigate({ from: '/projects/$projectId/export' })
  const labels = useSchema().labels.filter(isLive).length
  const [choices, setChoices] = useState<Choices>({ format: 'jsonl', content: 'final' })
  const [freezing, setFreezing] = useState(false)
  const { blind, choice } = useUnblinding()
  const fields = { choices, onChange: (changes: Partial<Choices>) => setChoices({ ...choices, ...changes }) }

  const isCorpus = choices.format !== 'schema'
  // The server checks the filter's values.
  const filter = search as DocumentFilter
  const options = isCorpus ? { projectId, ...filter, ...choices, blind } : { projectId, format: choices.format }
  const summary = useQuery(
    orpc.exports.summary.queryOptions({ input: options, enabled: isCorpus, refetchOnWindowFocus: false }),
  )
  const ready = isCorpus ? !!summary.data?.documents : labels > 0
  return (
    <Page title={t('title')} text={t('text')}>
      {isCorpus && (
        <Filters filter={filter} onChange={changes => navigate({ search: { ...search, ...changes }, replace: true })} />
      )}
      <SimpleGrid cols={2} style={{ alignItems: 'start' }}>
        <Section title={t('options')}>
          <FormatFields {...fields} />
          {isCorpus && <ContentFields {...fields} />}
          {isCorpus && <SplitFields {...fields} />}
        </Section>
        <Stack>
          <Section title={t('holds')}>
            {isCorpus ? (
              <Loaded query={summary}>{data => <Contents summary={data} />}</Loaded>
            ) : (
              <Figure label={t('labels')} value={labels} />
            )}
            {isCorpus && choice}
            <Group gap="xs">
              <DownloadButton address={ready ? exportAddress(options) : undefined} />
              {isCorpus && (
                <Button
                  variant="default"
                  disabled={!ready}
                  leftSection={<IconSnowflake size={16} />}
                  onClick={() => setFreezing(true)}
                >
                  {t('freeze')}
                </Button>
              )}
              <Preparing />
            </Group>
          </Section>
          <Releases />
        </Stack>
      </SimpleGrid>
      {freezing && <ReleaseDialog options={options} onClose={() => setFreezing(false)} />}
    </Page>
  )
}
