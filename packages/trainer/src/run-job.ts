/** One training run, from a job to a checkpoint with its scores. */
import { isNode, type Sheet } from '#core'
import { defaultCacheDir } from '#encoders'
import { minScoredDocuments, type Ranked, rankDocuments } from '#learning'
import { fail } from '#messages'
import { sumLayerTallies } from '#metrics'
import { batchesOf, type Manifest, mapThresholds, openHeads, type ParsedText, weakestScore } from '#suggest'
import { assess } from './assess.ts'
import { calibrate, trialsOf } from './calibrate.ts'
import { openDevice } from './device.ts'
import { pruneFeatureCache } from './feature-cache.ts'
import type { DeviceChoice, PartStore, TrainingJob, TrainingProgress, TrainingResult } from './job.ts'
import { DraftParts } from './parts.ts'
import { type Run, withEncoder } from './run.ts'
import { trainCheckpoint } from './train-checkpoint.ts'

export interface JobSurroundings {
  readonly parts: PartStore
  readonly device: DeviceChoice
  /** For downloaded encoders and cached features. */
  readonly cacheDir?: string
  readonly threads?: number
  readonly signal?: AbortSignal
  onProgress?(progress: TrainingProgress): void
}

export const openRun = async (job: TrainingJob, surroundings: JobSurroundings): Promise<Run> => ({
  job,
  device: await openDevice(surroundings.device, surroundings.threads),
  parts: new DraftParts(surroundings.parts),
  cacheDir: surroundings.cacheDir ?? defaultCacheDir(),
  signal: surroundings.signal,
  report: progress => surroundings.onProgress?.(progress),
})

/** Every suggestion that some threshold would let through, with the model's own scores. */
function suggestWeakly(run: Run, manifest: Manifest, documents: readonly ParsedText[]): Promise<Sheet[]> {
  const floors = mapThresholds(manifest.thresholds, () => weakestScore)
  const options = { schema: run.job.schema, floors, find: ['entity', 'event'] } as const
  return withEncoder(run, manifest, async encoder => {
    const heads = await openHeads(run.device, manifest, run.parts.read)
    const sheets: Sheet[] = []
    try {
      for (const texts of batchesOf(documents, ({ text }) => text.length, 8000)) {
        run.signal?.throwIfAborted()
        run.report({ stage: 'score', done: sheets.length, total: documents.length })
        const requests = (await heads.read(encoder, texts)).map(reading => ({ reading }))
        sheets.push(...(await heads.link(requests, options)))
      }
      return sheets
    } finally {
      await heads.release()
    }
  })
}

export const canLearnFrom = (train: TrainingJob['train']) =>
  train.some(({ text, marks }) => text.trim() && marks.some(isNode))

/** Writes the new checkpoint's parts to `parts` at the very end. Throws a `ProblemError` for what a user can mend. */
export async function runJob(job: TrainingJob, surroundings: JobSurroundings): Promise<TrainingResult> {
  const { schema, heldOut, current } = job
  if (!canLearnFrom(job.train)) fail('training.nothingToLearn')
  const run = await openRun(job, surroundings)
  const candidate = await trainCheckpoint(run)
  const suggested = await suggestWeakly(run, candidate, heldOut)
  const { thresholds, tallies } = assess(schema, heldOut, suggested)
  const calibration = calibrate(heldOut.flatMap((document, i) => trialsOf(schema, document, suggested[i]!)))
  const rival = current && assess(schema, heldOut, await suggestWeakly(run, current, heldOut))
  const scores =
    heldOut.length < minScoredDocuments ? undefined : { documents: heldOut.length, layers: sumLayerTallies(tallies) }
  await run.parts.publish()
  // With a pool, that waits until the checkpoint has been handed in.
  if (!job.pool) pruneFeatureCache(run.cacheDir)
  return {
    manifest: { ...candidate, thresholds, calibration, scores },
    heldOut: { candidate: tallies, current: rival?.tallies },
  }
}

/** The order in which to label the job's pool, by the checkpoint that the job gave. No annotator waits for it. */
export async function rankPool(job: TrainingJob, manifest: Manifest, surroundings: JobSurroundings): Promise<Ranked[]> {
  const { pool = [], train } = job
  const run = await openRun(job, surroundings)
  const suggested = pool.length > 0 ? await suggestWeakly(run, manifest, pool) : []
  pruneFeatureCache(run.cacheDir)
  return rankDocuments(
    pool.map((document, i) => ({ ...document, suggested: suggested[i]! })),
    train,
  )
}
