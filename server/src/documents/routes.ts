import { fail } from '#messages'
import type { App } from '../app.ts'
import type { Caller } from '../http/caller.ts'
import { api } from '../http/implement.ts'
import { claimPlace } from '../queue/holds.ts'
import { isBlindFor } from './conditions.ts'
import { loadAnnotators } from './owners.ts'
import { setsOf, toSet } from './sets.ts'
import { loadDocument, selectDocument, workDocument } from './work.ts'

/** Loads a document whose other annotations the caller is about to see. */
export async function loadUnblinded(
  { db, now }: Pick<App, 'db' | 'now'>,
  { project, user }: Caller,
  documentId: string,
) {
  if (await selectDocument(db, project, documentId).where(isBlindFor(user.id, now())).executeTakeFirst())
    fail('document.blind')
  return loadDocument(db, project, documentId)
}

export const documentRoutes = {
  list: api.documents.list.handler(({ input, context: { app, caller } }) =>
    app.tasks.run('listDocuments', { ...input, userId: caller.user.id, reviewer: caller.is('reviewer') }),
  ),

  open: api.documents.open.handler(({ input, context: { app, caller } }) =>
    app.db.transaction().execute(async tx => {
      const document = await loadDocument(tx, caller.project, input.documentId)
      return workDocument(tx, document, await claimPlace(tx, caller, document, app.now()))
    }),
  ),

  sets: api.documents.sets.handler(async ({ input, context: { app, caller } }) => {
    const { id } = await loadUnblinded(app, caller, input.documentId)
    const annotator = await loadAnnotators(app.db)
    const rows = await setsOf(app.db, [id]).selectAll().execute()
    return rows.map(row => ({ annotator: annotator(row.owner), set: toSet(row) }))
  }),
}
