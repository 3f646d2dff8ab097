import { queryOptions, useQuery, useSuspenseQuery } from '@tanstack/react-query'
import { useParams } from '@tanstack/react-router'
import { useEffect } from 'react'
import { hasRole, type Role, type Run } from '#api'
import { api } from './client.ts'
import { queryClient } from './query-client.ts'
import { remembered } from './remembered.ts'

export const projectQuery = (projectId: string) =>
  queryOptions({
    queryKey: ['project', projectId],
    queryFn: () => remembered(`project.${projectId}`, () => api.projects.get({ projectId })),
    staleTime: 10_000,
  })

export const schemaQuery = (projectId: string) =>
  queryOptions({
    queryKey: ['schema', projectId],
    queryFn: () => remembered(`schema.${projectId}`, () => api.schema.get({ projectId })),
    staleTime: 10_000,
  })

export const isActive = (run: Run | null | undefined) => run?.state === 'queued' || run?.state === 'running'

const newsQuery = (projectId: string) =>
  queryOptions({ queryKey: ['news', projectId], queryFn: () => api.training.news({ projectId }), retry: false })

export const useProjectId = () => useParams({ from: '/projects/$projectId', select: params => params.projectId })

export const useProject = () => useSuspenseQuery(projectQuery(useProjectId())).data

/** Today's schema. It follows a colleague's change within seconds. */
export const useSchema = () => useSuspenseQuery(schemaQuery(useProjectId())).data

export const useHasRole = (needed: Role) => hasRole(useProject().role, needed)

/** Progress, the checkpoint in use and the latest run. Undefined until the server first answers. */
export const useNews = () => useQuery(newsQuery(useProjectId())).data

/** The project's one poll, which every `useNews` and `useSchema` lives on. */
export function useNewsPolling() {
  const projectId = useProjectId()
  const { revision } = useSchema()
  const { data: latest = revision } = useQuery({
    ...newsQuery(projectId),
    refetchInterval: ({ state }) => (isActive(state.data?.run) ? 1000 : 3000),
    select: news => news.schemaRevision,
  })
  useEffect(() => {
    if (latest > revision) void queryClient.invalidateQueries(schemaQuery(projectId))
  }, [projectId, latest, revision])
}
