export { resetLinkFor } from './accounts/reset.ts'
export type { ServerOptions } from './app.ts'
export { type RunningServer, startServer } from './start.ts'
