import { spawnSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'

const main = fileURLToPath(new URL('../src/main.ts', import.meta.url))
const loader = new URL('../../../node_modules/tsx/dist/loader.mjs', import.meta.url).href

/** Runs a command line from source, in `folder`. Its words are parted by single spaces. */
export const runSpanloop = (folder: string, line: string, env: NodeJS.ProcessEnv = {}) =>
  spawnSync(process.execPath, ['--import', loader, main, ...line.split(' ')], {
    cwd: folder,
    encoding: 'utf8',
    env: { ...process.env, LC_ALL: 'C', ...env },
  })
