import { api } from '../http/implement.ts'

export const usageRoutes = {
  labels: api.usage.labels.handler(({ input, context: { app } }) => app.tasks.run('countLabels', input)),

  dashboard: api.usage.dashboard.handler(({ input, context: { app } }) =>
    app.tasks.run('buildDashboard', { ...input, now: app.now() }),
  ),
}
