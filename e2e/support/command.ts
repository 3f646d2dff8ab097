import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const dist = process.env.SPANLOOP_DIST ?? fileURLToPath(new URL('../../dist', import.meta.url))

/** A `spanloop` command of the built product, running in the background. */
export interface Command {
  readonly pid: number
  /** Both streams so far. */
  output(): string
  /** The first match in the output. Rejects if the command ends without printing one. */
  prints(pattern: RegExp): Promise<string>
  /** Resolves once it has ended. */
  stop(signal?: NodeJS.Signals): Promise<void>
}

export function startCommand(args: readonly string[], env: NodeJS.ProcessEnv = {}): Command {
  const child = spawn(process.execPath, [join(dist, 'spanloop.js'), ...args], { env: { ...process.env, ...env } })
  const ended = once(child, 'exit')
  let output = ''
  const record = (text: string) => {
    output += text
    child.emit('output')
  }
  child.stdout.setEncoding('utf8').on('data', record)
  child.stderr.setEncoding('utf8').on('data', record)
  return {
    pid: child.pid!,
    output: () => output,
    async prints(pattern) {
      while (!pattern.test(output)) {
        const over = await Promise.race([ended.then(() => true), once(child, 'output').then(() => false)])
        if (over) throw new Error(`spanloop ${args[0]} ended without printing ${pattern}:\n${output}`)
      }
      return pattern.exec(output)![0]
    },
    async stop(signal = 'SIGTERM') {
      child.kill(signal)
      await ended
    },
  }
}
