import { setTimeout as sleep } from 'node:timers/promises'
import { type Connection, createClient, type RunKind } from '#api'
import { groupBy } from '#core'
import { describe, problemOf } from '#messages'
import { openDevice } from '../device.ts'
import type { DeviceChoice } from '../job.ts'
import { isOutage, type Workplace, workOn } from './run.ts'

export interface WorkerOptions {
  readonly connection: Connection
  readonly device: DeviceChoice
  /** The kinds of run that it takes. */
  readonly modes: readonly RunKind[]
  readonly cacheDir?: string
  readonly signal: AbortSignal
  log(line: string): void
}

const pollInterval = 400

/**
 * Takes runs from a server until it is stopped: one at a time, and beside it one of an experiment, so that a long grid
 * keeps no annotator waiting. It waits out an outage, and throws on a refusal.
 */
export async function runWorker({ connection, modes, cacheDir, signal, log, ...options }: WorkerOptions) {
  const { name: device } = await openDevice(options.device)
  const api = createClient(connection)
  const ownMirror = process.env.HF_ENDPOINT ?? ''
  let lastNews = ''
  function announce(news: string) {
    if (news !== lastNews) log(news)
    lastNews = news
  }

  async function serve(lane: RunKind[]) {
    const workplace: Workplace = { api, connection, device, cacheDir, parts: new Map() }
    while (!signal.aborted) {
      try {
        const lease = await api.work.claim({ device, modes: lane }, { signal })
        announce(`Connected to ${connection.url}, training on ${device}.`)
        if (lease) {
          log(`Started a ${lease.mode} run.`)
          process.env.HF_ENDPOINT = lease.hubMirror ?? ownMirror
          const failure = await workOn(workplace, lease, signal)
          log(failure ? describe(failure) : 'Handed in the result.')
          continue
        }
      } catch (error) {
        if (signal.aborted) return
        if (!isOutage(error)) throw error
        announce(describe(problemOf(error)))
      }
      await sleep(pollInterval, undefined, { signal }).catch(() => undefined)
    }
  }
  await Promise.all([...groupBy(modes, mode => mode === 'lab').values()].map(serve))
}
