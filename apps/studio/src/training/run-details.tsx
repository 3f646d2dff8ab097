import { Alert, Badge, Button, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { lazy, type ReactNode, Suspense } from 'react'
import type { Run } from '#api'
import { api, orpc } from '../api/client.ts'
import { isActive, useHasRole, useNews, useProjectId } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { useFormat } from '../i18n/format.ts'
import { Section } from '../ui/page.tsx'
import { ProblemText } from '../ui/problems.tsx'
import { ProgressLine } from '../ui/progress-line.tsx'
import { useCommonText } from '../ui/strings.ts'
import { ScoreTable } from './score-table.tsx'
import { useText } from './strings.ts'

const LossChart = lazy(() => import('./loss-chart.tsx'))

const stateColors = {
  queued: 'gray',
  running: 'brand',
  published: 'green',
  rejected: 'gray',
  failed: 'red',
  cancelled: 'gray',
}

export function RunState({ run: { state } }: { run: Run }) {
  return (
    <Badge color={stateColors[state]} miw="max-content">
      {useText()(state)}
    </Badge>
  )
}

export function RunProgress({ run: { state, progress } }: { run: { state: string } & Pick<Run, 'progress'> }) {
  const t = useText()
  const common = useCommonText()
  const format = useFormat()
  const offline = useNews()?.trainerOnline === false
  if (state === 'queued' && offline) return <Alert color="yellow">{t('noTrainer')}</Alert>
  if (!progress) return <ProgressLine label={t(state === 'queued' ? 'waiting' : 'starting')} />
  const { stage, done, total } = progress
  const figure =
    stage === 'download' ? common('outOf', { done: format.bytes(done), total: format.bytes(total) }) : undefined
  return <ProgressLine label={t(stage)} done={done} total={total} figure={figure} />
}

interface Props {
  run: Run
  /** The name of its model. */
  model: string
  withScores: boolean
  /** What can be done with its checkpoint. */
  actions: ReactNode
}

export function RunDetails({ run, model, withScores, actions }: Props) {
  const t = useText()
  const common = useCommonText()
  const input = { projectId: useProjectId(), runId: run.id }
  const manages = useHasRole('manager')
  const stop = useAction(() => api.training.cancel(input))
  const { data: losses = [] } = useQuery(
    orpc.training.run.queryOptions({
      input,
      refetchInterval: ({ state }) => isActive(state.data) && 1000,
      select: ({ losses }) => losses,
    }),
  )
  const facts = [
    run.origin === null ? t(run.mode) : run.origin,
    model,
    run.trainDocuments !== null && common('documents', { count: run.trainDocuments }),
    run.worker && run.device && t('onWorker', { worker: run.worker, device: run.device.toUpperCase() }),
  ]
  return (
    <Section
      title={t('run', { number: run.number })}
      text={facts.filter(Boolean).join(' · ')}
      actions={
        <>
          <RunState run={run} />
          {actions}
          {manages && isActive(run) && (
            <Button size="xs" variant="default" loading={stop.isPending} onClick={() => stop.mutate()}>
              {t('stop')}
            </Button>
          )}
        </>
      }
    >
      {isActive(run) && <RunProgress run={run} />}
      {run.failure && (
        <Alert color="red" title={t('failedTitle')}>
          <ProblemText problem={run.failure} />
        </Alert>
      )}
      {run.state === 'rejected' && <Text size="sm">{t('rejectedText')}</Text>}
      <Suspense>
        {losses.length > 1 && <LossChart curves={[{ label: t('loss'), color: 'brand.5', losses }]} />}
      </Suspense>
      {withScores && run.scores && <ScoreTable scores={run.scores.candidate} previous={run.scores.previous} />}
    </Section>
  )
}
