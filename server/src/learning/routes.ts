import { api } from '../http/implement.ts'
import { storeRanking } from '../queue/ranking.ts'
import { handedInRun } from './handed-in.ts'

export const learningRoutes = {
  report: api.learning.report.handler(({ input, signal, context: { app } }) =>
    app.tasks.run('reportLearning', { ...input, now: app.now() }, signal),
  ),

  rank: api.learning.rank.handler(({ input, context: { app, caller } }) =>
    app.db.transaction().execute(async tx => {
      const run = await handedInRun(tx, caller.worker, input, app.now())
      await storeRanking(tx, run.projectId, input, run.number)
    }),
  ),
}
