import { useSessionStorage } from '@mantine/hooks'
import { useQuery } from '@tanstack/react-query'
import { useEffect, useState } from 'react'
import type { ImportOptions, ImportReport } from '#api'
import { api, orpc } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'

export type Choices = Partial<Omit<ImportOptions, 'preview' | 'skipBroken'>>

/**
 * An uploaded import. Its preview is repeated until it is that of the latest choices, and only then can it be
 * confirmed, so that what is imported is what was shown.
 */
export function useImport(importId: string) {
  const input = { projectId: useProjectId(), importId }
  const [choices, setChoices] = useSessionStorage<Choices>({
    key: `spanloop.import.1.${importId}`,
    defaultValue: {},
    getInitialValueInEffect: false,
  })
  const query = useQuery(
    orpc.imports.get.queryOptions({ input, refetchInterval: ({ state }) => state.data?.state === 'running' && 300 }),
  )
  const start = useAction((options: Partial<ImportOptions>) => api.imports.start({ ...input, ...options }), {
    inline: true,
  })
  const [previewed, setPreviewed] = useState<string>()
  const [report, setReport] = useState<ImportReport | null>(null)

  const job = query.data
  const working = !job || job.state === 'running' || start.isPending
  const outdated = JSON.stringify(choices) !== previewed && job?.state !== 'done'
  // The last report stays on the screen while the next is made.
  if (!working && job.report !== report) setReport(job.report)
  useEffect(() => {
    if (working || !outdated) return
    setPreviewed(JSON.stringify(choices))
    start.mutate({ ...choices, preview: true })
  }, [working, outdated, choices, start.mutate])

  return {
    query,
    report,
    choices,
    busy: working || outdated,
    /** The import itself is under way, rather than a preview. */
    importing: working && !start.variables?.preview,
    refusal: start.error,
    choose: (changes: Choices) => setChoices({ ...choices, ...changes }),
    confirm: (skipBroken: boolean) => start.mutate({ ...choices, skipBroken }),
    retry: () => setPreviewed(undefined),
  }
}
