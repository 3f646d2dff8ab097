import { api } from '../http/implement.ts'

export const rulesRoutes = {
  counts: api.rules.counts.handler(({ input, context: { app, caller } }) =>
    app.tasks.run('countRules', { ...input, userId: caller.user.id, now: app.now() }),
  ),

  breaches: api.rules.breaches.handler(({ input, context: { app, caller } }) =>
    app.tasks.run('listBreaches', { ...input, userId: caller.user.id, now: app.now() }),
  ),

  proposals: api.rules.proposals.handler(({ input, context: { app } }) =>
    app.tasks.run('listProposals', { ...input, now: app.now() }),
  ),
}
