import { queryOptions, useSuspenseQuery } from '@tanstack/react-query'
import { api } from './client.ts'
import { forgetAnswers, remembered } from './remembered.ts'

export const sessionQuery = queryOptions({
  queryKey: ['session'],
  queryFn: () => remembered('session', () => api.session.get()),
  staleTime: 10_000,
})

export const useSession = () => useSuspenseQuery(sessionQuery).data

/** For the pages behind the sign-in. */
export const useUser = () => useSession().user!

/** After signing in or out: loads a page afresh, so that nothing of the last person's stays in memory. */
export function restartAt(path: string) {
  forgetAnswers()
  location.replace(path)
}
