import { sql } from 'kysely'
import { isComplete, visibleDocuments } from '../documents/conditions.ts'
import { loadDocument } from '../documents/work.ts'
import { api } from '../http/implement.ts'
import { nextDocuments, takeSimilar } from './next.ts'
import { ensureRanking } from './ranking.ts'

export const queueRoutes = {
  next: api.queue.next.handler(async ({ input: { count, except }, context: { app, caller } }) => {
    const { project, user } = caller
    await ensureRanking(app, project)
    return app.db
      .transaction()
      .execute(tx => nextDocuments(tx, { project, userId: user.id, except, now: app.now() }, count))
  }),

  similar: api.queue.similar.handler(async ({ input: { documentId, count }, signal, context: { app, caller } }) => {
    const { project, user } = caller
    await loadDocument(app.db, project, documentId)
    const ids = await app.tasks.run('findSimilar', { projectId: project.id, documentId, now: app.now() }, signal)
    const asking = { project, userId: user.id, except: [documentId], now: app.now() }
    return app.db.transaction().execute(tx => takeSimilar(tx, asking, ids, count))
  }),

  secondPass: api.queue.secondPass.handler(async ({ input, context: { app, caller } }) => {
    const drawn = visibleDocuments(app.db, caller.project)
      .select('id')
      .where(sql<boolean>`${isComplete} and finished = 1 and gold = 0`)
      .orderBy('overlapDraw')
      .limit(input.count)
    const update = app.db.updateTable('documents').set({ wanted: 2, wantedByHand: 2 }).where('id', 'in', drawn)
    return { documents: Number((await update.executeTakeFirst()).numUpdatedRows) }
  }),
}
