import { api } from '../http/implement.ts'

export const rulesRoutes = {
  counts: api.rules.counts.handler(({ input, context: { app, caller }, signal }) =>
    app.tasks.run('countRules', { ...input, userId: caller.user.id, now: app.now() }, signal),
  ),

  breaches: api.rules.breaches.handler(({ input, context: { app, caller }, signal }) =>
    app.tasks.run('listBreaches', { ...input, userId: caller.user.id, now: app.now() }, signal),
  ),

  proposals: api.rules.proposals.handler(({ input, context: { app }, signal }) =>
    app.tasks.run('listProposals', { ...input, now: app.now() }, signal),
  ),
}
