import { fileURLToPath } from 'node:url'

const fromSource = import.meta.url.endsWith('.ts')

/** A file's place when the server runs from source, and when it runs bundled from `dist/`. */
const locate = (source: string, bundled: string) =>
  fileURLToPath(new URL(fromSource ? source : bundled, import.meta.url))

export const builtStudio = locate('../../dist/studio', './studio')

/** Node's arguments for running a task process. */
export const taskCommand = [
  ...(fromSource ? ['--import', locate('../../node_modules/tsx/dist/loader.mjs', '')] : []),
  locate('./tasks/process.ts', './server-tasks.js'),
]
