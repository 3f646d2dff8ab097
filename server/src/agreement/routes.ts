import { api } from '../http/implement.ts'

export const agreementRoutes = {
  report: api.agreement.report.handler(({ input, context: { app } }) => app.tasks.run('reportAgreement', input)),

  disagreements: api.agreement.disagreements.handler(({ input, context: { app, caller } }) =>
    app.tasks.run('findDisagreements', { ...input, userId: caller.user.id, now: app.now() }),
  ),

  againstGold: api.agreement.againstGold.handler(({ input, context: { app } }) =>
    app.tasks.run('scoreAgainstGold', input),
  ),
}
