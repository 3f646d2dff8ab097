/** One run of an experiment: train, set thresholds on the dev documents, and only then read the test texts. */
import type { Sheet } from '#core'
import { batchesOf, loadModel, type Manifest, type SuggestOptions, type SuggestRequest } from '#suggest'
import { openDevice } from './device.ts'
import type { TrainingJob } from './job.ts'
import { type JobSurroundings, runJob } from './run-job.ts'

/** `trialData` in the formats package gives its documents. */
export interface Trial extends Omit<TrainingJob, 'current' | 'pool'> {
  readonly test: readonly SuggestRequest[]
  readonly find: SuggestOptions['find']
}

/** As a server hands it to a worker. */
export interface LeasedTrial extends Trial {
  readonly keepCheckpoint: boolean
}

export interface TrialResult {
  readonly manifest: Manifest
  /** One for each of `test`, in order. They are what `spanloop predict` gives with the checkpoint. */
  readonly predictions: readonly Sheet[]
}

const charactersAtOnce = 8000

/** Without `parts`, the checkpoint's files are not kept. */
export async function runTrial(
  { test, find, ...job }: Trial,
  { parts, ...surroundings }: Omit<JobSurroundings, 'parts'> & Partial<Pick<JobSurroundings, 'parts'>>,
): Promise<TrialResult> {
  const made = new Map<string, Uint8Array>()
  const store = parts ?? {
    read: async ({ hash }) => made.get(hash)!,
    write: async ({ hash }, bytes) => void made.set(hash, bytes),
  }
  const { manifest } = await runJob(job, { ...surroundings, parts: store })
  const model = await loadModel(await openDevice(surroundings.device, surroundings.threads), manifest, store.read)
  const predictions: Sheet[] = []
  try {
    for (const requests of batchesOf(test, ({ text }) => text.length, charactersAtOnce)) {
      surroundings.signal?.throwIfAborted()
      surroundings.onProgress?.({ stage: 'score', done: predictions.length, total: test.length })
      predictions.push(...(await model.suggestAll(requests, { find })))
    }
  } finally {
    await model.release()
  }
  return { manifest, predictions }
}
