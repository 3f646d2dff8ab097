import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { type MockHub, startMockHub } from '../../packages/trainer/test/mock-hub.ts'
import { writeTinyEncoder } from '../../packages/trainer/test/tiny-encoder.ts'
import { type Command, startCommand } from './command.ts'
import { labelledReports } from './reports.ts'

/** A built server with its own data and cache, whose download mirror has a tiny encoder under every name. */
export interface Studio {
  readonly url: string
  /** The one-time link that the server printed. */
  readonly setupLink: string
  readonly hub: MockHub
  /** Another command, such as a worker, with a cache of its own. It is stopped with the studio. */
  run(args: readonly string[]): Command
  /** What the server and the other commands have printed. */
  output(): string
  stopServer(signal?: NodeJS.Signals): Promise<void>
  /** Starts a stopped server again, at the same address and on the same data. */
  startServer(): Promise<void>
  /** Kills the server's own training processes, as the system does when memory runs out. Needs `pgrep`. */
  killTrainers(): void
  close(): Promise<void>
}

export interface StudioOptions {
  readonly serveArgs?: readonly string[]
  /** Texts that the tiny encoder must know, besides the made-up reports. */
  readonly vocabulary?: readonly string[]
}

export async function startStudio(
  folder: string,
  { serveArgs = [], vocabulary = [] }: StudioOptions = {},
): Promise<Studio> {
  const texts = [...labelledReports(200).map(report => report.text), ...vocabulary]
  // The Chinese default is the first four layers of its encoder.
  const hub = await startMockHub(await writeTinyEncoder(join(folder, 'hub'), texts, { layers: 4 }))
  const commands: Command[] = []
  function run(args: readonly string[], cache = `cache-${commands.length}`) {
    const command = startCommand(args, { HF_ENDPOINT: hub.url, SPANLOOP_CACHE: join(folder, cache) })
    commands.push(command)
    return command
  }
  const serve = (port: string) => run(['serve', '--port', port, '--data', join(folder, 'data'), ...serveArgs], 'cache')
  async function close() {
    await Promise.all(commands.map(command => command.stop()))
    await hub.close()
  }

  let server = serve('0')
  const setupLink = await server.prints(/http:\S+\/setup\?token=\S+(?=\s)/).catch(async error => {
    await close()
    throw error
  })
  const { origin, port } = new URL(setupLink)
  return {
    url: origin,
    setupLink,
    hub,
    run,
    output: () => commands.map(command => command.output()).join('\n'),
    stopServer: signal => server.stop(signal),
    async startServer() {
      server = serve(port)
      await server.prints(new RegExp(origin))
    },
    killTrainers() {
      const children = execFileSync('pgrep', ['-P', String(server.pid)], { encoding: 'utf8' })
      for (const pid of children.trim().split('\n')) process.kill(Number(pid), 'SIGKILL')
    },
    close,
  }
}
