import { once } from 'node:events'
import { mkdir, rm } from 'node:fs/promises'
import { createServer, type Server } from 'node:http'
import { type AddressInfo, isIPv6 } from 'node:net'
import { join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import pino from 'pino'
import { fail } from '#messages'
import { createAuth } from './accounts/auth.ts'
import { Throttle } from './accounts/throttle.ts'
import { hasAccounts } from './accounts/users.ts'
import type { App, ServerOptions } from './app.ts'
import { backUpBeforeUpgrade, dailyBackups } from './backups/automatic.ts'
import { migrate } from './database/migrations.ts'
import { lockFolder, openDatabase } from './database/open.ts'
import { Lexicons } from './dictionaries/lexicons.ts'
import { stepDisputes } from './disputes/check.ts'
import { day, hour, second } from './durations.ts'
import { Preparations } from './exports/preparations.ts'
import { createHandler } from './http/handler.ts'
import { ImportRunner } from './imports/runner.ts'
import { Drafter } from './llm/drafter.ts'
import { stepPredictions } from './predictions/step.ts'
import { deleteHiddenProjects } from './projects/lifecycle.ts'
import { finishReassigning } from './queue/reassign.ts'
import { newToken } from './secrets.ts'
import { loadSecret, saveAddress } from './settings/store.ts'
import { TaskPool } from './tasks/pool.ts'
import { PartFiles } from './training/parts.ts'
import { Scheduler } from './training/scheduler.ts'
import { sendDueMessages } from './webhooks/sender.ts'
import { LocalTrainer } from './workers/local-trainer.ts'

export interface RunningServer {
  /** The origin that people open. */
  readonly url: string
  /** The one-time link that creates the admin, if there is no account yet. */
  readonly setupUrl?: string
  close(): Promise<void>
}

type Defer = (undo: () => unknown) => void

const tickInterval = second / 2
const uploadLife = 7 * day

/** Gives the origin at which this machine reaches the server. */
async function listen(server: Server, { port, host = '127.0.0.1' }: ServerOptions): Promise<string> {
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) =>
    error.code === 'EADDRINUSE'
      ? fail('server.portInUse', { port })
      : fail('server.cannotListen', { host, port, reason: error.message }),
  )
  const bound = server.address() as AddressInfo
  const address = bound.address === '0.0.0.0' || bound.address === '::' ? '127.0.0.1' : bound.address
  return `http://${isIPv6(address) ? `[${address}]` : address}:${bound.port}`
}

/** Runs a step again and again until the server closes. */
function repeat({ log }: App, defer: Defer, step: (stop: AbortSignal) => Promise<void>) {
  const stop = new AbortController()
  async function loop() {
    while (!stop.signal.aborted) {
      await step(stop.signal).catch(error => log.error({ err: error }, 'A background step failed'))
      await sleep(tickInterval, undefined, { signal: stop.signal }).catch(() => undefined)
    }
  }
  const ended = loop()
  defer(() => {
    stop.abort()
    return ended
  })
}

async function start(options: ServerOptions, defer: Defer) {
  const { now = Date.now, logLevel = 'warn' } = options
  const folder = resolve(options.dataDir)
  defer(lockFolder(folder))
  const db = openDatabase(folder, 'write')
  defer(() => db.destroy())
  await backUpBeforeUpgrade(db, folder, options)
  await migrate(db)
  const scratchDir = join(folder, 'scratch')
  await rm(scratchDir, { recursive: true, force: true })
  await mkdir(scratchDir)

  const log = pino({ level: logLevel, base: null }, process.stderr)
  const tasks = new TaskPool(folder, 'reads', options.taskCommand)
  const modelTasks = new TaskPool(folder, 'models', options.taskCommand)
  defer(() => Promise.all([tasks.close(), modelTasks.close()]))
  const drafter = new Drafter()
  defer(() => drafter.close())
  const imports = new ImportRunner(db, tasks, join(folder, 'uploads'), log)
  defer(() => imports.close())
  await imports.recover(now() - uploadLife)
  const parts = new PartFiles(db, join(folder, 'parts'))
  await deleteHiddenProjects({ db, imports, parts })
  const secret = await loadSecret(db)

  // Uploads of large corpora and encoders may take long. An idle connection outlasts a page's polling.
  const server = createServer({ requestTimeout: 2 * hour, keepAliveTimeout: 65 * second })
  const localUrl = await listen(server, options)
  defer(() => new Promise(resolve => server.close(resolve).closeAllConnections()))
  const url = options.url ? new URL(options.url).origin : localUrl
  const setupToken = newToken('setup').token
  const auth = createAuth(db, secret, url, log, options.oidc)
  const app: App = {
    options,
    db,
    auth,
    throttle: new Throttle(),
    tasks,
    modelTasks,
    imports,
    preparations: new Preparations(),
    parts,
    lexicons: new Lexicons(),
    drafter,
    scratchDir,
    setupToken,
    log,
    now,
  }
  server.on('request', createHandler(app))

  await saveAddress(db, url)
  const trainer = await LocalTrainer.create(app, localUrl)
  defer(() => trainer.close())
  const scheduler = new Scheduler(app)
  repeat(app, defer, async () => {
    for (const mode of await scheduler.tick()) trainer.ensure(mode)
  })
  repeat(app, defer, stop => finishReassigning(db, stop))
  repeat(app, defer, stop => sendDueMessages(app, stop))
  repeat(app, defer, stop => stepPredictions(app, stop))
  repeat(app, defer, stop => stepDisputes(app, stop))
  repeat(app, defer, dailyBackups(app, folder))
  return { url, setupUrl: (await hasAccounts(db)) ? undefined : `${url}/setup?token=${setupToken}` }
}

/** Starts the studio and its API on a data folder, which is created if need be. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const undos: (() => unknown)[] = []
  async function close() {
    while (undos.length > 0) await undos.pop()!()
  }
  try {
    return { ...(await start(options, undo => undos.push(undo))), close }
  } catch (error) {
    await close()
    throw error
  }
}
