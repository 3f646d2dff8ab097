import { Alert, List, SimpleGrid, Text } from '@mantine/core'
import type { ExportSummary } from '#api'
import { useFormat } from '../i18n/format.ts'
import { Figure } from '../ui/page.tsx'
import { ProblemText } from '../ui/problems.tsx'
import { useText } from './strings.ts'

export function Contents({ summary: { documents, lines, marks, leftOut } }: { summary: ExportSummary }) {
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
