import { useRef, useState } from 'react'
import { checkSchema, type Rule, type Schema } from '#core'
import { ProblemError, problemOf } from '#messages'
import { api } from '../api/client.ts'
import { schemaQuery, useProjectId, useSchema } from '../api/project.ts'
import { queryClient } from '../api/query-client.ts'
import { notifyProblem } from '../ui/problems.tsx'
import type { Operation } from './operations.ts'

type Revision = (schema: Schema) => Schema

/** `revised` is `base` after `operations`, none of which the server has confirmed. */
interface Draft {
  base: Schema
  operations: Revision[]
  revised: Schema
}

export interface SchemaEditor {
  readonly schema: Schema
  readonly saving: boolean
  /** False if the result would be no valid schema; the user has then been told why. */
  change(operation: Operation): boolean
  /** As `change`. It too may be applied again to a newer schema. */
  changeRules(operation: (schema: Schema) => readonly Rule[]): boolean
}

async function saveAll(projectId: string, draft: Draft) {
  while (draft.operations.length > 0) {
    const sent = draft.operations.length
    const { labels, rules } = draft.revised
    try {
      draft.base = await api.schema.update({ projectId, baseRevision: draft.base.revision, labels, rules })
      draft.operations.splice(0, sent)
    } catch (error) {
      if (problemOf(error).code !== 'schema.stale') throw error
      draft.base = await api.schema.get({ projectId })
      draft.revised = draft.operations.reduce((schema, operation) => operation(schema), draft.base)
    }
  }
}

/** Shows each change at once and saves it in the background, on top of whatever a colleague saved meanwhile. */
export function useSchemaEditor(): SchemaEditor {
  const projectId = useProjectId()
  const saved = useSchema()
  const draft = useRef<Draft>(undefined)
  const [unsaved, setUnsaved] = useState<Schema>()
  const { queryKey } = schemaQuery(projectId)

  async function save(started: Draft) {
    await saveAll(projectId, started).catch(notifyProblem)
    draft.current = undefined
    queryClient.setQueryData(queryKey, started.base)
    setUnsaved(undefined)
    void queryClient.invalidateQueries()
  }

  function revise(operation: Revision) {
    const base = queryClient.getQueryData(queryKey) ?? saved
    const next = draft.current ?? { base, operations: [], revised: base }
    const revised = operation(next.revised)
    const found = checkSchema(revised)
    if (found) {
      notifyProblem(new ProblemError(found))
      return false
    }
    next.operations.push(operation)
    next.revised = revised
    setUnsaved(revised)
    if (!draft.current) {
      draft.current = next
      void save(next)
    }
    return true
  }

  return {
    schema: unsaved ?? saved,
    saving: unsaved !== undefined,
    change: operation => revise(schema => ({ ...schema, labels: operation(schema.labels) })),
    changeRules: operation => revise(schema => ({ ...schema, rules: operation(schema) })),
  }
}
