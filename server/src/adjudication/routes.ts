import { applyGesture, type Writing } from '../changes/apply.ts'
import type { Database } from '../database/tables.ts'
import { loadUnblinded, viewerOf } from '../documents/blindness.ts'
import { goldSet, setsOf } from '../documents/sets.ts'
import { selectDocument } from '../documents/work.ts'
import { api } from '../http/implement.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject, type ProjectRecord } from '../projects/store.ts'
import { stateOf, type Vote } from './disputes.ts'

/** Says whether the document now has gold. It has not after a tie, a change meanwhile, or an answer that the schema forbids. */
async function writeVote(tx: Database, project: ProjectRecord, writer: Omit<Writing, 'document' | 'row'>, vote: Vote) {
  const document = await selectDocument(tx, project, vote.documentId).executeTakeFirst()
  const sets = await setsOf(tx, [vote.documentId]).select(['owner', 'revision']).execute()
  if (!document || stateOf(sets) !== vote.state) return false
  const writing = { ...writer, document, row: await goldSet(tx, project, document) }
  return (await applyGesture(tx, writing, vote.gesture, vote.schemaRevision)).ok && vote.gesture.status === 'finished'
}

export const adjudicationRoutes = {
  list: api.adjudication.list.handler(({ input, context: { app, caller } }) =>
    app.tasks.run('listAdjudication', { ...input, viewer: viewerOf(caller, app.now()) }),
  ),

  open: api.adjudication.open.handler(async ({ input, context: { app, caller } }) => {
    await loadUnblinded(app.db, caller, input.documentId, app.now())
    return app.tasks.run('lineUp', input)
  }),

  majority: api.adjudication.majority.handler(async ({ input, context: { app, caller } }) => {
    const counts = { settled: 0, open: 0 }
    for await (const votes of app.tasks.stream('majorityVotes', { ...input, now: app.now() })) {
      await app.db.transaction().execute(async tx => {
        const project = await loadProject(tx, input.projectId)
        const writer = { schema: await loadSchema(tx, project), userId: caller.user.id, now: app.now() }
        for (const vote of votes) counts[(await writeVote(tx, project, writer, vote)) ? 'settled' : 'open']++
      })
    }
    return counts
  }),
}
