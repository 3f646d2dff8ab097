import { Paper } from '@mantine/core'
import { IconSparkles } from '@tabler/icons-react'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import type { LabelAcceptance } from '#api'
import { labelName } from '#core'
import { defaultStrategy, strategies } from '#learning'
import { ratio } from '#metrics'
import { api } from '../api/client.ts'
import { useHasRole, useNews, useProjectId, useSchema } from '../api/project.ts'
import { useProjectUpdate } from '../api/use-project-update.ts'
import { useFormat } from '../i18n/format.ts'
import { ChoiceCards } from '../ui/choice-cards.tsx'
import { DataTable } from '../ui/data-table.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { LabelChip } from '../ui/label-chip.tsx'
import { Loaded, Page, Section } from '../ui/page.tsx'
import { Curve } from './curve.tsx'
import { useText } from './strings.ts'

const answersTo = ({ accepted, corrected, rejected }: LabelAcceptance) => accepted + corrected + rejected

function Acceptance({ labels }: { labels: readonly LabelAcceptance[] }) {
  const t = useText()
  const format = useFormat()
  const schema = useSchema()
  if (labels.length === 0) return <EmptyState icon={IconSparkles} title={t('noAnswers')} text={t('noAnswersText')} />
  return (
    <DataTable
      title={t('answers')}
      note={t('answersNote')}
      maxHeight={480}
      rows={labels.toSorted((a, b) => answersTo(b) - answersTo(a))}
      columns={[
        {
          title: t('label'),
          value: row => labelName(schema, row.label),
          cell: row => <LabelChip schema={schema} id={row.label} />,
        },
        { title: t('accepted'), value: row => row.accepted },
        { title: t('corrected'), value: row => row.corrected },
        { title: t('rejected'), value: row => row.rejected },
        { title: t('rate'), value: row => format.percent(ratio(row.accepted, answersTo(row))) },
        {
          title: t('threshold'),
          value: row => (row.threshold === 'off' ? t('off') : format.percent(row.threshold ?? null)),
        },
      ]}
    />
  )
}

function StrategyChoice() {
  const t = useText()
  const { project, update } = useProjectUpdate()
  return (
    <Section title={t('strategy')} text={t('strategyText')}>
      <ChoiceCards
        label={t('strategyLabel')}
        columns={3}
        value={project.settings.strategy ?? defaultStrategy}
        onChange={strategy => update({ settings: { strategy } })}
        choices={strategies.map(value => ({ value, title: t(value), text: t(`${value}Text`) }))}
      />
    </Section>
  )
}

export function LearningPage() {
  const t = useText()
  const projectId = useProjectId()
  const news = useNews()
  const query = useQuery({
    queryKey: ['learning', projectId, news?.checkpointId, news?.progress.complete],
    queryFn: () => api.learning.report({ projectId }),
    placeholderData: keepPreviousData,
  })
  return (
    <Page title={t('title')} text={t('text')}>
      <Loaded query={query}>
        {({ curve, outlook, labels }) => (
          <>
            <Paper withBorder p="lg">
              <Curve curve={curve} outlook={outlook} />
            </Paper>
            <Paper withBorder p="lg">
              <Acceptance labels={labels} />
            </Paper>
          </>
        )}
      </Loaded>
      {useHasRole('manager') && <StrategyChoice />}
    </Page>
  )
}
