import { useMutation } from '@tanstack/react-query'
import { notifyProblem } from '../ui/problems.tsx'
import { queryClient } from './query-client.ts'

interface Options<Input, Result> {
  onSuccess?(result: Result, input: Input): unknown
  /** The caller shows `error` itself. Otherwise a failure becomes a notification. */
  inline?: boolean
}

/** A write to the server, which stays pending until everything on the page has been read again. */
export function useAction<Input = void, Result = unknown>(
  write: (input: Input) => Promise<Result>,
  { onSuccess, inline }: Options<Input, Result> = {},
) {
  return useMutation({
    mutationFn: (input: Input) => write(input),
    onError: inline ? undefined : notifyProblem,
    async onSuccess(result, input) {
      await onSuccess?.(result, input)
      await queryClient.invalidateQueries()
    },
  })
}
