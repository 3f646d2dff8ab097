import { fail } from '#messages'
import { batchesOf, letOthersIn } from '../database/batches.ts'
import { api } from '../http/implement.ts'
import { loadProject, noteWork } from '../projects/store.ts'
import { claimPlace } from '../queue/holds.ts'
import { loadUnblinded, viewerOf } from './blindness.ts'
import { actOn } from './bulk.ts'
import { correctDocument } from './correct.ts'
import { loadAnnotators } from './owners.ts'
import { findSet, goldSet, setsOf, toSet } from './sets.ts'
import { loadDocument, selectDocument, workDocument } from './work.ts'

const bulkBatchSize = 50

export const documentRoutes = {
  list: api.documents.list.handler(({ input, context: { app, caller } }) =>
    app.tasks.run('listDocuments', { ...input, viewer: viewerOf(caller, app.now()) }),
  ),

  bulk: api.documents.bulk.handler(async ({ input: { projectId, selection, action }, context: { app, caller } }) => {
    const ids = Array.isArray(selection)
      ? [...new Set(selection)]
      : await app.tasks.run('selectDocuments', { projectId, filter: selection, viewer: viewerOf(caller, app.now()) })
    const counts = { selected: 0, changed: 0 }
    for (const batch of batchesOf(ids, bulkBatchSize)) {
      await app.db.transaction().execute(async tx => {
        if (action.kind === 'delete' && app.imports.isRunningIn(projectId)) fail('import.busy')
        const acting = { project: await loadProject(tx, projectId), userId: caller.user.id, now: app.now() }
        for (const id of batch) {
          const document = await selectDocument(tx, acting.project, id).executeTakeFirst()
          if (!document) continue
          counts.selected++
          if (await actOn(tx, acting, document, action)) counts.changed++
        }
      })
      await letOthersIn()
    }
    if (counts.changed > 0) await noteWork(app.db, projectId)
    return counts
  }),

  open: api.documents.open.handler(({ input: { documentId, gold }, context: { app, caller } }) =>
    app.db.transaction().execute(async tx => {
      const document = await (gold
        ? loadUnblinded(tx, caller, documentId, app.now())
        : loadDocument(tx, caller.project, documentId))
      const set = await (gold ? goldSet(tx, caller.project, document) : claimPlace(tx, caller, document, app.now()))
      return workDocument(tx, document, set)
    }),
  ),

  exclude: api.documents.exclude.handler(({ input: { documentId, excluded }, context: { app, caller } }) =>
    app.db.transaction().execute(async tx => {
      const { project, user } = caller
      const document = await loadDocument(tx, project, documentId)
      if (!caller.is('reviewer') && !(await findSet(tx, documentId, user.id))) fail('document.taken')
      const changed = await actOn(tx, { project, userId: user.id, now: app.now() }, document, {
        kind: 'exclude',
        excluded,
      })
      if (changed && document.finished + document.gold > 0) await noteWork(tx, project.id)
    }),
  ),

  correctText: api.documents.correctText.handler(({ input, context: { app, caller } }) =>
    app.db.transaction().execute(async tx => {
      const { projectId, documentId, textRevision, ...correction } = input
      // A running import may hold labels for this text as it was.
      if (app.imports.isRunningIn(projectId)) fail('import.busy')
      const project = await loadProject(tx, projectId)
      const document = await loadDocument(tx, project, documentId)
      if (document.textRevision !== textRevision) fail('text.stale')
      return correctDocument(tx, { project, userId: caller.user.id, now: app.now() }, document, correction)
    }),
  ),

  sets: api.documents.sets.handler(async ({ input, context: { app, caller } }) => {
    const { id } = await loadUnblinded(app.db, caller, input.documentId, app.now())
    const annotator = await loadAnnotators(app.db)
    const rows = await setsOf(app.db, [id]).selectAll().execute()
    return rows.map(row => ({ annotator: annotator(row.owner), set: toSet(row) }))
  }),
}
