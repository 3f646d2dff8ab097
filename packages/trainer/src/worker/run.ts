import { setTimeout as sleep } from 'node:timers/promises'
import { ApiError, type Client, type Connection, type Lease, type LossPoint, leasedFiles, type RunKind } from '#api'
import { fail, type Problem, ProblemError, problem, problemOf } from '#messages'
import type { DeviceChoice, PartStore, TrainingJob, TrainingProgress } from '../job.ts'
import { hashOf } from '../parts.ts'
import { type JobSurroundings, rankPool, runJob } from '../run-job.ts'
import { type LeasedTrial, runTrial } from '../trial.ts'

export interface Workplace {
  readonly api: Client
  readonly connection: Connection
  readonly device: DeviceChoice
  readonly cacheDir?: string
  /** The last checkpoint's parts by hash, which the next run most likely starts from. */
  readonly parts: Map<string, Uint8Array>
}

const renewInterval = 1000
const retryDelays = [1000, 2000, 5000, 10_000, 20_000, 30_000]

/** The server, or a proxy in front of it, is away, and may come back. */
export const isOutage = (error: unknown) => error instanceof ApiError && (error.status === 0 || error.status > 500)

/** Outlasts a restart of the server, so that a long run is not lost at its last step. */
async function patiently<Result>(call: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
  for (const delay of retryDelays) {
    try {
      return await call()
    } catch (error) {
      if (!isOutage(error)) throw error
      await sleep(delay, undefined, { signal })
    }
  }
  return call()
}

function serverParts({ api, connection, parts }: Workplace, lease: Lease, signal: AbortSignal): PartStore {
  const files = leasedFiles(connection, lease, signal)
  return {
    async read({ hash }) {
      if (!parts.has(hash)) {
        const bytes = await patiently(() => files.read(hash), signal)
        parts.set(hash, hashOf(bytes) === hash ? bytes : fail('run.partDamaged'))
      }
      return parts.get(hash)!
    },
    async write({ hash }, bytes) {
      parts.set(hash, bytes)
      const missing = await patiently(() => api.work.missingParts({ ...lease, hashes: [hash] }, { signal }), signal)
      if (missing.length > 0) await patiently(() => files.write(hash, bytes), signal)
    },
  }
}

/** Renews a lease with the latest progress until it is stopped. Calls `onLost` if the server has taken the run back. */
function keepLease(api: Client, lease: Lease, onLost: (error: unknown) => void) {
  let progress: TrainingProgress | undefined
  const losses: LossPoint[] = []
  const stop = new AbortController()
  async function loop() {
    while (!stop.signal.aborted) {
      await sleep(renewInterval, undefined, { signal: stop.signal }).catch(() => undefined)
      const sent = losses.slice(0, 1000)
      await api.work.renew({ ...lease, progress, losses: sent }, { signal: AbortSignal.timeout(30_000) }).then(
        () => losses.splice(0, sent.length),
        error => error instanceof ApiError && !isOutage(error) && onLost(error),
      )
    }
  }
  const ended = loop()
  return {
    report(latest: TrainingProgress) {
      progress = latest
      if (latest.loss !== undefined && Number.isFinite(latest.loss))
        losses.push({ step: latest.done, loss: latest.loss })
    },
    /** Sends what is left. */
    stop() {
      stop.abort()
      return ended
    },
  }
}

interface Shift {
  readonly api: Client
  readonly lease: Lease
  readonly surroundings: JobSurroundings & { readonly signal: AbortSignal }
  /** Sends the last of the progress, and then makes the call that ends the run. */
  handIn(call: (options: { signal: AbortSignal }) => Promise<void>): Promise<void>
}

/** Gives the parts of the new checkpoint. */
async function trainForLoop(job: TrainingJob, { api, lease, surroundings, handIn }: Shift) {
  const result = await runJob(job, surroundings)
  await handIn(options => api.work.complete({ ...lease, ...result }, options))
  const pool = job.pool?.map(({ id }) => id)
  // The run has ended well whatever happens now: without a ranking, the queue falls back by itself.
  if (pool)
    await rankPool(job, result.manifest, surroundings)
      .then(ranked => api.learning.rank({ ...lease, pool, ranked }, { signal: surroundings.signal }))
      .catch(() => undefined)
  return Object.values(result.manifest.parts)
}

async function trainForLab({ keepCheckpoint, ...trial }: LeasedTrial, { api, lease, surroundings, handIn }: Shift) {
  const { parts } = surroundings
  const result = await runTrial(trial, { ...surroundings, parts: keepCheckpoint ? parts : undefined })
  const bytes = new TextEncoder().encode(JSON.stringify({ sheets: result.predictions }))
  const predictions = hashOf(bytes)
  await parts.write({ hash: predictions, bytes: bytes.length }, bytes)
  const manifest = keepCheckpoint ? result.manifest : undefined
  await handIn(options => api.work.completeTrial({ ...lease, manifest, predictions }, options))
}

/** Carries out a leased run and tells the server how it ended. Gives the reason if it failed. */
export async function workOn(
  workplace: Workplace,
  { runId, lease: number, mode }: Lease & { readonly mode: RunKind },
  stopped: AbortSignal,
): Promise<Problem | undefined> {
  const { api, connection, device, cacheDir, parts } = workplace
  const lease = { runId, lease: number }
  const halt = new AbortController()
  const { signal } = halt
  const onStop = () => halt.abort(new ProblemError(problem('run.workerStopped')))
  stopped.addEventListener('abort', onStop)
  const heartbeat = keepLease(api, lease, error => halt.abort(error))
  let kept: readonly { hash: string }[] = []
  try {
    const job = await patiently(leasedFiles(connection, lease, signal).job, signal)
    const store = serverParts(workplace, lease, signal)
    const shift: Shift = {
      api,
      lease,
      surroundings: { parts: store, device, cacheDir, signal, onProgress: heartbeat.report },
      handIn: call => heartbeat.stop().then(() => patiently(() => call({ signal }), signal)),
    }
    if (mode === 'lab') await trainForLab(job as LeasedTrial, shift)
    else kept = await trainForLoop(job as TrainingJob, shift)
    return undefined
  } catch (error) {
    const failure = problemOf(signal.aborted ? signal.reason : error)
    await heartbeat.stop()
    // If the server cannot be told, the lease lapses, and that ends the run just as well.
    await api.work.fail({ ...lease, problem: failure }, { signal: AbortSignal.timeout(5000) }).catch(() => undefined)
    return failure
  } finally {
    stopped.removeEventListener('abort', onStop)
    for (const hash of parts.keys()) if (!kept.some(part => part.hash === hash)) parts.delete(hash)
  }
}
