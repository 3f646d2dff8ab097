import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const main = fileURLToPath(new URL('../src/main.ts', import.meta.url))
const loader = new URL('../../../node_modules/tsx/dist/loader.mjs', import.meta.url).href
const dist = process.env.SPANLOOP_DIST

/** Node's arguments for running the command: from the build that `SPANLOOP_DIST` names, or else from source. */
export const spanloopCommand = dist ? [join(dist, 'spanloop.js')] : ['--import', loader, main]

/** Runs a command line in `folder`. Its words are parted by single spaces. */
export const runSpanloop = (folder: string, line: string, env: NodeJS.ProcessEnv = {}) =>
  spawnSync(process.execPath, [...spanloopCommand, ...line.split(' ')], {
    cwd: folder,
    encoding: 'utf8',
    env: { ...process.env, LC_ALL: 'C', ...env },
  })
