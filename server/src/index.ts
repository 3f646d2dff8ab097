export { resetLinkFor } from './accounts/reset.ts'
export type { ServerOptions } from './app.ts'
export { restoreBackup, writeBackup } from './backups/folder.ts'
export { type RunningServer, startServer } from './start.ts'
