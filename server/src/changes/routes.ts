import type { ChangeResult, Outputs } from '#api'
import { groupBy } from '#core'
import { fail, problem } from '#messages'
import type { Database, Row } from '../database/tables.ts'
import { seesOthers } from '../documents/blindness.ts'
import { findSet, goldSet } from '../documents/sets.ts'
import { selectDocument } from '../documents/work.ts'
import { minute } from '../durations.ts'
import type { Caller } from '../http/caller.ts'
import { api } from '../http/implement.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject } from '../projects/store.ts'
import { claimPlace } from '../queue/holds.ts'
import { applyChanges, refuseAll } from './apply.ts'

/** A longer pause between two changes is a break, and is not counted as work. */
const longestPause = 5 * minute

async function timeSinceLastChange(tx: Database, { project, user }: Caller, now: number): Promise<number> {
  const { last } = await tx
    .selectFrom('sets')
    .select(eb => eb.fn.max('updatedAt').as('last'))
    .where('projectId', '=', project.id)
    .where('owner', '=', user.id)
    .executeTakeFirstOrThrow()
  const pause = now - (last ?? 0)
  return pause > 0 && pause <= longestPause ? pause : 0
}

/** Whoever was once handed a document may always save their work on it, even after their hold has lapsed. */
async function setToChange(tx: Database, caller: Caller, document: Row<'documents'>, gold: boolean, now: number) {
  if (gold) return goldSet(tx, caller.project, document)
  return (await findSet(tx, document.id, caller.user.id)) ?? claimPlace(tx, caller, document, now)
}

export const changeRoutes = {
  send: api.changes.send.handler(({ input, context: { app, caller } }) => {
    const userId = caller.user.id
    if (input.userId !== undefined && input.userId !== userId) fail('change.otherUser')

    return app.db.transaction().execute(async tx => {
      const now = app.now()
      const project = await loadProject(tx, input.projectId)
      const schema = await loadSchema(tx, project)
      const bySet = groupBy(input.changes, ({ documentId, gold }) => `${gold} ${documentId}`)
      const activeMs = Math.round((await timeSinceLastChange(tx, caller, now)) / bySet.size)
      const sets: Outputs['changes']['send']['sets'] = []

      async function change(incoming: typeof input.changes): Promise<ChangeResult[]> {
        const { documentId, gold } = incoming[0]!
        if (gold && !caller.is('reviewer')) return refuseAll(incoming, problem('access.denied'))
        const document = await selectDocument(tx, project, documentId).executeTakeFirst()
        if (!document) return refuseAll(incoming, problem('request.notFound'))
        if (gold && !(await seesOthers(tx, caller, documentId, now)))
          return refuseAll(incoming, problem('document.blind'))
        const row = await setToChange(tx, caller, document, gold, now)
        if (!row) return refuseAll(incoming, problem('document.taken'))
        const { results, set, diverged } = await applyChanges(
          tx,
          { schema, document, row, userId, now, activeMs },
          incoming,
        )
        if (diverged) sets.push({ documentId, gold, textRevision: document.textRevision, set })
        return results
      }

      const results = new Map<unknown, ChangeResult>()
      for (const incoming of bySet.values())
        for (const [i, result] of (await change(incoming)).entries()) results.set(incoming[i], result)
      return { results: input.changes.map(sent => results.get(sent)!), sets }
    })
  }),
}
