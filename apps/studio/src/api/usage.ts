import { useQuery } from '@tanstack/react-query'
import type { LabelUsage } from '#api'
import { orpc } from './client.ts'
import { useProjectId } from './project.ts'

const byLabel = (all: LabelUsage[]) => new Map(all.map(usage => [usage.label, usage]))

/** For reviewers. A label without annotations is absent. */
export const useUsage = () =>
  useQuery(orpc.usage.labels.queryOptions({ input: { projectId: useProjectId() }, select: byLabel, staleTime: 10_000 }))
    .data

/** For reviewers. */
export function useDashboard() {
  const input = { projectId: useProjectId(), utcOffsetMinutes: -new Date().getTimezoneOffset() }
  return useQuery(orpc.usage.dashboard.queryOptions({ input }))
}
