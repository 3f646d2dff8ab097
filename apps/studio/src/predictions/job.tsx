import { Box, Button, Group, Paper } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useEffect, useRef } from 'react'
import type { ModelJob } from '#api'
import { ProblemError } from '#messages'
import { api } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { queryClient } from '../api/query-client.ts'
import { useAction } from '../api/use-action.ts'
import { ProblemAlert } from '../ui/problems.tsx'
import { ProgressLine } from '../ui/progress-line.tsx'
import { useText } from './strings.ts'

type Area = 'predictions' | 'disputes'

/** Follows the area's background job, and reads the page again when it ends. */
export function useJob(area: Area) {
  const projectId = useProjectId()
  const query = useQuery({
    queryKey: ['job', area, projectId],
    queryFn: () => api[area].job({ projectId }),
    refetchInterval: ({ state }) => state.data?.state === 'running' && 1000,
  })
  const isRunning = query.data?.state === 'running'
  const wasRunning = useRef(false)
  useEffect(() => {
    if (wasRunning.current && !isRunning) void queryClient.invalidateQueries()
    wasRunning.current = isRunning
  }, [isRunning])
  return { query, job: query.data, isRunning }
}

interface Props {
  area: Area
  job: ModelJob | null | undefined
  label: string
  figure?: string
  mayStop: boolean
}

/** Progress while it runs, and the reason if it failed. */
export function JobStatus({ area, job, mayStop, ...words }: Props) {
  const t = useText()
  const projectId = useProjectId()
  const stop = useAction(() => api[area].cancel({ projectId }))
  if (job?.failure) return <ProblemAlert error={new ProblemError(job.failure)} />
  if (job?.state !== 'running') return null
  return (
    <Paper withBorder p="md">
      <Group wrap="nowrap">
        <Box flex={1}>
          <ProgressLine {...words} done={job.done} total={job.done > 0 ? job.total : undefined} />
        </Box>
        {mayStop && (
          <Button variant="default" size="xs" loading={stop.isPending} onClick={() => stop.mutate()}>
            {t('stop')}
          </Button>
        )}
      </Group>
    </Paper>
  )
}
