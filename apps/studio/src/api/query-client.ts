import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query'
import { ApiError } from '#api'
import { isOutage } from './client.ts'

function noticeSignOut(error: Error) {
  if (error instanceof ApiError && error.status === 401) void queryClient.invalidateQueries({ queryKey: ['session'] })
}

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeSignOut }),
  mutationCache: new MutationCache({ onError: noticeSignOut }),
  // The browser's idea of being online says nothing about a server on this machine or this network.
  defaultOptions: {
    queries: { networkMode: 'always', retry: (failures, error) => failures < 2 && isOutage(error) },
    mutations: { networkMode: 'always' },
  },
})
