/** One training run, from a job to a checkpoint with its scores. */
import { isNode, type Sheet } from '#core'
import { defaultCacheDir } from '#encoders'
import { minScoredDocuments } from '#learning'
import { fail } from '#messages'
import { sumLayerTallies } from '#metrics'
import { batchesOf, type Manifest, mapThresholds, openHeads } from '#suggest'
import { assess, lowestThreshold, uncertaintyOf } from './assess.ts'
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

/** Every suggestion that some threshold would let through, with the model's own scores. */
function suggestWeakly(run: Run, manifest: Manifest, documents: readonly { text: string }[]): Promise<Sheet[]> {
  const floors = mapThresholds(manifest.thresholds, () => lowestThreshold)
  const options = { schema: run.job.schema, floors, find: ['entity', 'event'] } as const
  return withEncoder(run, manifest, async encoder => {
    const heads = await openHeads(run.device, manifest, run.parts.read)
    const sheets: Sheet[] = []
    try {
      for (const texts of batchesOf(
        documents.map(({ text }) => text),
        text => text.length,
        8000,
      )) {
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

/** Writes the new checkpoint's parts to `parts` at the very end. Throws a `ProblemError` for what a user can mend. */
export async function runJob(job: TrainingJob, surroundings: JobSurroundings): Promise<TrainingResult> {
  const { schema, heldOut, current, pool = [] } = job
  const hasSpans = job.train.some(({ text, marks }) => text.trim() && marks.some(isNode))
  if (!hasSpans) fail('training.nothingToLearn')
  const run: Run = {
    job,
    device: await openDevice(surroundings.device, surroundings.threads),
    parts: new DraftParts(surroundings.parts),
    cacheDir: surroundings.cacheDir ?? defaultCacheDir(),
    signal: surroundings.signal,
    report: progress => surroundings.onProgress?.(progress),
  }

  const candidate = await trainCheckpoint(run)
  const suggested = await suggestWeakly(run, candidate, [...heldOut, ...pool])
  const { thresholds, tallies } = assess(schema, heldOut, suggested)
  const rival = current && assess(schema, heldOut, await suggestWeakly(run, current, heldOut))
  const scores =
    heldOut.length < minScoredDocuments ? undefined : { documents: heldOut.length, layers: sumLayerTallies(tallies) }
  await run.parts.publish()
  pruneFeatureCache(run.cacheDir)
  return {
    manifest: { ...candidate, thresholds, scores },
    heldOut: { candidate: tallies, current: rival?.tallies },
    uncertainty: Object.fromEntries(pool.map(({ id }, i) => [id, uncertaintyOf(suggested[heldOut.length + i]!)])),
  }
}
