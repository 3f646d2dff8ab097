import { sql } from 'kysely'
import { isComplete, visibleDocuments } from '../documents/conditions.ts'
import { api } from '../http/implement.ts'
import { nextDocuments } from './next.ts'

export const queueRoutes = {
  next: api.queue.next.handler(({ input: { count, except }, context: { app, caller } }) =>
    app.db
      .transaction()
      .execute(tx =>
        nextDocuments(tx, { project: caller.project, userId: caller.user.id, except, now: app.now() }, count),
      ),
  ),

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
