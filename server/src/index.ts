export type { ServerOptions } from './app.ts'
export { type RunningServer, startServer } from './start.ts'
