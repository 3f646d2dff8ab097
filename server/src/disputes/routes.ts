import { flag } from '../database/columns.ts'
import { loadUnblinded } from '../documents/blindness.ts'
import { viewed } from '../explore/viewed.ts'
import { api } from '../http/implement.ts'
import { cancelJob, findJob, startJob } from '../predictions/jobs.ts'
import { checkSteps } from './check.ts'

const kind = 'dispute'

export const disputeRoutes = {
  job: api.disputes.job.handler(({ input, context: { app } }) => findJob(app.db, { ...input, kind })),

  start: api.disputes.start.handler(({ input, context: { app } }) =>
    app.db
      .transaction()
      .execute(tx =>
        startJob(tx, { ...input, kind, runId: null, replaces: 1, total: checkSteps, startedAt: app.now() }),
      ),
  ),

  cancel: api.disputes.cancel.handler(({ input, context: { app } }) => cancelJob(app.db, { ...input, kind })),

  list: api.disputes.list.handler(({ input, context, signal }) =>
    context.app.tasks.run('listDisputes', viewed(input, context), signal),
  ),

  confirm: api.disputes.confirm.handler(async ({ input: { documentId, key, confirmed }, context: { app, caller } }) => {
    await loadUnblinded(app.db, caller, documentId, app.now())
    await app.db
      .updateTable('disputes')
      .set({ confirmed: flag(confirmed) })
      .where('documentId', '=', documentId)
      .where('key', '=', key)
      .execute()
  }),
}
