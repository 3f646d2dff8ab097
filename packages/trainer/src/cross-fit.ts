/** A second opinion on every finished document, from heads that never saw it, over an encoder that saw none. */
import { type Example, isNode } from '#core'
import { defaultCacheDir } from '#encoders'
import { foldsOf, type PhraseSearch, rankDisputes, type SecondOpinion } from '#learning'
import { fail } from '#messages'
import { batchesOf, compileDictionaries, lowestConfidence, mapThresholds, openEncoder, openHeads } from '#suggest'
import { openDevice } from './device.ts'
import { pruneFeatureCache, withFeatureCache } from './feature-cache.ts'
import type { PartStore, TrainingJob, TrainingProgress } from './job.ts'
import { type JobSurroundings, runJob } from './run-job.ts'

interface CrossFitJob extends Pick<TrainingJob, 'encoder' | 'seed' | 'schema'> {
  readonly examples: readonly Example[]
}

interface Surroundings extends Omit<JobSurroundings, 'parts' | 'onProgress'> {
  /** How much of the work is done, from 0 to 1. */
  onProgress?(share: number): void
}

const foldCount = 2
const charactersAtOnce = 8000

/** Where each stage begins and ends within the work on one fold. */
const stages: Record<TrainingProgress['stage'], readonly [number, number]> = {
  download: [0, 0],
  encode: [0, 0.2],
  train: [0.2, 0.8],
  score: [0.8, 1],
}

function memoryParts(): PartStore {
  const parts = new Map<string, Uint8Array>()
  return { read: async ({ hash }) => parts.get(hash)!, write: async ({ hash }, bytes) => void parts.set(hash, bytes) }
}

/** By the id of each example. */
async function crossFit({ examples, ...job }: CrossFitJob, { onProgress, ...surroundings }: Surroundings) {
  const { schema, seed } = job
  const { cacheDir = defaultCacheDir() } = surroundings
  const folds = foldsOf(examples, foldCount, seed)
  if (!folds.every(fold => fold.some(({ marks }) => marks.some(isNode)))) fail('disputes.tooFew')
  const device = await openDevice(surroundings.device, surroundings.threads)
  const opinions = new Map<string, SecondOpinion>()

  for (const [number, fold] of folds.entries()) {
    function report({ stage, done, total }: TrainingProgress) {
      const [from, to] = stages[stage]
      onProgress?.((number + from + ((to - from) * done) / (total || 1)) / foldCount)
    }
    const parts = memoryParts()
    const train = folds.filter(other => other !== fold).flat()
    const { manifest } = await runJob(
      { ...job, mode: 'quick', train, heldOut: [] },
      { ...surroundings, parts, onProgress: report },
    )
    const encoder = await openEncoder(device, manifest.parts, parts.read)
    const cached = withFeatureCache(encoder, manifest.base.width, cacheDir)
    const heads = await openHeads(device, manifest, parts.read)
    const floors = mapThresholds(manifest.thresholds, () => lowestConfidence)
    try {
      let done = 0
      for (const batch of batchesOf(fold, ({ text }) => text.length, charactersAtOnce)) {
        const readings = await heads.read(cached, batch)
        // With no floor that a link can pass, only spans come back.
        const found = await heads.link(
          readings.map(reading => ({ reading })),
          { schema, floors: { ...floors, argument: 1, relation: 1 }, find: ['entity', 'event'] },
        )
        const linked = await heads.link(
          readings.map((reading, i) => ({ reading, given: batch[i]!.marks })),
          { schema, floors, find: [] },
        )
        for (const [i, { id }] of batch.entries())
          opinions.set(id, [...found[i]!.filter(isNode), ...linked[i]!.filter(mark => !isNode(mark))])
        done += batch.length
        report({ stage: 'score', done, total: fold.length })
      }
    } finally {
      await heads.release()
      await encoder.release()
    }
  }
  pruneFeatureCache(cacheDir)
  return opinions
}

const searchPhrases: PhraseSearch = phrases => compileDictionaries([{ kind: 'phrases', name: '', phrases }])

/** The annotations of `job.examples` that are most likely wrong, in that order. */
export const findDisputes = async (job: CrossFitJob, surroundings: Surroundings) =>
  rankDisputes(job.schema, job.examples, await crossFit(job, surroundings), searchPhrases)
