import { Paper, Progress, SimpleGrid, Stack, Tabs } from '@mantine/core'
import { useLocalStorage } from '@mantine/hooks'
import { IconHighlight, IconHourglass } from '@tabler/icons-react'
import type { News } from '#api'
import { isLive } from '#core'
import { isActive, useHasRole, useNews, useProject, useSchema } from '../api/project.ts'
import { useFormat } from '../i18n/format.ts'
import { RunProgress } from '../training/run-details.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { ButtonLink } from '../ui/link.tsx'
import { Figure, Page } from '../ui/page.tsx'
import { useCommonText } from '../ui/strings.ts'
import { Dashboard } from './dashboard.tsx'
import { Questions } from './questions.tsx'
import { Steps } from './steps.tsx'
import { useText } from './strings.ts'

function Totals({ news: { progress, run } }: { news: News }) {
  const t = useText()
  const format = useFormat()
  return (
    <Paper withBorder p="lg">
      <Stack gap="sm">
        <SimpleGrid cols={3}>
          <Figure label={t('documents')} value={format.number(progress.documents)} />
          <Figure label={t('complete')} value={format.number(progress.complete)} />
          <Figure label={t('byYou')} value={format.number(progress.finishedByMe)} />
        </SimpleGrid>
        <Progress value={(100 * progress.complete) / progress.documents} aria-label={t('complete')} />
        {run && isActive(run) && <RunProgress run={run} />}
      </Stack>
    </Paper>
  )
}

export function OverviewPage() {
  const t = useText()
  const common = useCommonText()
  const { id: projectId, name, description } = useProject()
  const manages = useHasRole('manager')
  const reviews = useHasRole('reviewer')
  const [tab, setTab] = useLocalStorage<string | null>({
    key: `spanloop.overview.1.${projectId}`,
    defaultValue: 'steps',
    getInitialValueInEffect: false,
  })
  const hasLabels = useSchema().labels.some(isLive)
  const news = useNews()
  const hasDocuments = !!news?.progress.documents
  const annotate = (
    <ButtonLink to="/projects/$projectId/label" params={{ projectId }} leftSection={<IconHighlight size={16} />}>
      {news?.progress.finishedByMe ? t('continue') : common('startAnnotating')}
    </ButtonLink>
  )
  return (
    <Page narrow title={name} text={description} actions={hasDocuments && hasLabels && annotate}>
      {hasDocuments && <Totals news={news} />}
      {reviews && <Questions />}
      {news && manages && hasDocuments && (
        <Tabs value={tab} onChange={setTab} keepMounted={false}>
          <Tabs.List mb="md">
            <Tabs.Tab value="steps">{t('setupTab')}</Tabs.Tab>
            <Tabs.Tab value="progress">{t('progressTab')}</Tabs.Tab>
          </Tabs.List>
          <Tabs.Panel value="steps">
            <Steps news={news} />
          </Tabs.Panel>
          <Tabs.Panel value="progress">
            <Dashboard />
          </Tabs.Panel>
        </Tabs>
      )}
      {news && manages && !hasDocuments && <Steps news={news} />}
      {reviews && !manages && hasDocuments && <Dashboard />}
      {news && !manages && !hasDocuments && (
        <Paper withBorder>
          <EmptyState icon={IconHourglass} title={t('waitingTitle')} text={t('waitingText')} />
        </Paper>
      )}
    </Page>
  )
}
