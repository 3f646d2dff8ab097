import { Button, Paper, Text } from '@mantine/core'
import { IconPlayerPlay, IconSparkles } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { predictionsAddress } from '#api'
import { orpc } from '../api/client.ts'
import { useHasRole, useNews, useProjectId } from '../api/project.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { TextLink } from '../ui/link.tsx'
import { LinkMenu } from '../ui/link-menu.tsx'
import { Loaded, Page } from '../ui/page.tsx'
import { useCommonText } from '../ui/strings.ts'
import { JobStatus, useJob } from './job.tsx'
import { Results } from './results.tsx'
import { RunDialog } from './run-dialog.tsx'
import { useText } from './strings.ts'

export function PredictionsPage() {
  const t = useText()
  const common = useCommonText()
  const projectId = useProjectId()
  const isManager = useHasRole('manager')
  const state = useNews()?.checkpointId === null ? 'noModel' : 'empty'
  const { job, isRunning } = useJob('predictions')
  const counts = useQuery(orpc.predictions.count.queryOptions({ input: { projectId } }))
  const [starting, setStarting] = useState(false)
  const files = (['jsonl', 'xlsx', 'csv'] as const).map(format => ({
    label: t(format),
    address: predictionsAddress(projectId, format),
  }))
  const actions = isManager && (
    <>
      {!!counts.data?.predicted && <LinkMenu label={t('export')} files={files} />}
      <Button
        leftSection={<IconPlayerPlay size={16} />}
        disabled={isRunning || state === 'noModel' || !counts.data}
        onClick={() => setStarting(true)}
      >
        {t('run')}
      </Button>
    </>
  )
  return (
    <Page title={t('title')} text={t('text')} actions={actions}>
      <JobStatus
        area="predictions"
        job={job}
        label={t('running')}
        figure={job ? common('outOf', { done: job.done, total: job.total }) : undefined}
        mayStop={isManager}
      />
      <Loaded query={counts}>
        {count => (
          <>
            {starting && <RunDialog {...count} onClose={() => setStarting(false)} />}
            {count.predicted > 0 && !isRunning && (
              <Text size="sm">
                {t('coverage', count)}{' '}
                <TextLink to="/projects/$projectId/counts" params={{ projectId }}>
                  {t('explore')}
                </TextLink>
              </Text>
            )}
            {count.predicted > 0 && <Results />}
            {count.predicted === 0 && !isRunning && (
              <Paper withBorder>
                <EmptyState icon={IconSparkles} title={t(`${state}Title`)} text={t(`${state}Text`)} />
              </Paper>
            )}
          </>
        )}
      </Loaded>
    </Page>
  )
}
