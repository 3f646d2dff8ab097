import { type ChildProcess, spawn } from 'node:child_process'
import { constants, setPriority } from 'node:os'
import type { RunKind } from '#api'
import { problem } from '#messages'
import type { App } from '../app.ts'
import { second } from '../durations.ts'
import { newToken } from '../secrets.ts'
import { failRuns, requeueRuns } from '../training/runs.ts'

const workerId = 'local'
const restartDelay = 5 * second

/**
 * Runs `spanloop worker` beside the server, at a low priority. Each kind of run has its own process, started when a run
 * first needs it, so that neither a long full run nor an experiment holds up the quick ones.
 */
export class LocalTrainer {
  private readonly children = new Map<RunKind, ChildProcess>()
  private readonly diedAt = new Map<RunKind, number>()
  private closed = false

  private constructor(
    private readonly app: App,
    private readonly url: string,
    private readonly token: string,
  ) {}

  /** Runs that the last server's trainer had are queued again. */
  static async create(app: App, url: string) {
    const { token, hash } = newToken('worker')
    await app.db.transaction().execute(async tx => {
      await requeueRuns(tx).where('workerId', '=', workerId).execute()
      await tx.deleteFrom('workers').where('id', '=', workerId).execute()
      if (app.options.trainerCommand)
        await tx.insertInto('workers').values({ id: workerId, hash, name: 'local', local: 1 }).execute()
    })
    return new LocalTrainer(app, url, token)
  }

  /** Starts the mode's process unless it is running or has only just died. */
  ensure(mode: RunKind) {
    const { options, scratchDir, log } = this.app
    const resting = Date.now() - (this.diedAt.get(mode) ?? 0) < restartDelay
    if (!options.trainerCommand || this.closed || this.children.has(mode) || resting) return
    const child = spawn(
      process.execPath,
      [...options.trainerCommand, 'worker', '--server', this.url, '--mode', mode, '--quiet'],
      {
        // In a folder without subfolders, a Hugging Face name can never be taken for a local path.
        cwd: scratchDir,
        env: { ...process.env, SPANLOOP_TOKEN: this.token },
        // The worker exits when this channel closes, which the system does for us even if the server is killed.
        stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
      },
    )
    const died = (reason: unknown) =>
      this.died(mode, String(reason)).catch(error => log.error({ err: error }, 'Could not end a run'))
    this.children.set(
      mode,
      child.on('error', died).on('exit', (code, signal) => died(signal ?? code)),
    )
    const { PRIORITY_BELOW_NORMAL, PRIORITY_LOW } = constants.priority
    if (child.pid) setPriority(child.pid, mode === 'quick' ? PRIORITY_BELOW_NORMAL : PRIORITY_LOW)
  }

  async close() {
    this.closed = true
    await Promise.all(
      [...this.children.values()].map(child => new Promise(resolve => child.once('exit', resolve).kill('SIGKILL'))),
    )
  }

  /** A waiting run fails too if the process died without taking one, or it would be started again for ever. */
  private async died(mode: RunKind, reason: string) {
    this.children.delete(mode)
    this.diedAt.set(mode, Date.now())
    if (this.closed) return
    const { db, log, now } = this.app
    log.warn(`The trainer stopped (${reason})`)
    const failing = failRuns(db, problem('run.trainerDied', { reason }), now()).where('mode', '=', mode)
    const { numUpdatedRows } = await failing.where('workerId', '=', workerId).executeTakeFirst()
    if (numUpdatedRows === 0n && !reason.startsWith('SIG')) await failing.where('state', '=', 'queued').execute()
  }
}
