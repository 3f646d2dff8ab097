import { useMemo, useRef, useState } from 'react'
import { checkSchema, type Label, type Schema } from '#core'
import { ProblemError, problemOf } from '#messages'
import { api } from '../api/client.ts'
import { schemaQuery, useProjectId, useSchema } from '../api/project.ts'
import { queryClient } from '../api/query-client.ts'
import { notifyProblem } from '../ui/problems.tsx'
import type { Operation } from './operations.ts'

/** `labels` is `base` after `operations`, none of which the server has confirmed. */
interface Draft {
  base: Schema
  operations: Operation[]
  labels: readonly Label[]
}

export interface SchemaEditor {
  readonly schema: Schema
  readonly saving: boolean
  /** False if the result would be no valid schema; the user has then been told why. */
  change(operation: Operation): boolean
}

async function saveAll(projectId: string, draft: Draft) {
  while (draft.operations.length > 0) {
    const sent = draft.operations.length
    try {
      draft.base = await api.schema.update({ projectId, baseRevision: draft.base.revision, labels: draft.labels })
      draft.operations.splice(0, sent)
    } catch (error) {
      if (problemOf(error).code !== 'schema.stale') throw error
      draft.base = await api.schema.get({ projectId })
      draft.labels = draft.operations.reduce((labels, operation) => operation(labels), draft.base.labels)
    }
  }
}

/** Shows each change at once and saves it in the background, on top of whatever a colleague saved meanwhile. */
export function useSchemaEditor(): SchemaEditor {
  const projectId = useProjectId()
  const saved = useSchema()
  const draft = useRef<Draft>(undefined)
  const [unsaved, setUnsaved] = useState<readonly Label[]>()
  const { queryKey } = schemaQuery(projectId)

  async function save(started: Draft) {
    await saveAll(projectId, started).catch(notifyProblem)
    draft.current = undefined
    queryClient.setQueryData(queryKey, started.base)
    setUnsaved(undefined)
    void queryClient.invalidateQueries()
  }

  function change(operation: Operation) {
    const base = queryClient.getQueryData(queryKey) ?? saved
    const next = draft.current ?? { base, operations: [], labels: base.labels }
    const labels = operation(next.labels)
    const found = checkSchema({ ...base, labels })
    if (found) {
      notifyProblem(new ProblemError(found))
      return false
    }
    next.operations.push(operation)
    next.labels = labels
    setUnsaved(labels)
    if (!draft.current) {
      draft.current = next
      void save(next)
    }
    return true
  }

  const schema = useMemo(() => (unsaved ? { ...saved, labels: unsaved } : saved), [saved, unsaved])
  return { schema, saving: unsaved !== undefined, change }
}
