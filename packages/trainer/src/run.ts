import { type EncoderParts, type Manifest, openEncoder, type TextEncoder } from '#suggest'
import type { Device } from './device.ts'
import { withFeatureCache } from './feature-cache.ts'
import type { TrainingJob, TrainingProgress } from './job.ts'
import type { DraftParts } from './parts.ts'

/** What every stage of a training run works with. */
export interface Run {
  readonly job: TrainingJob
  readonly device: Device
  readonly parts: DraftParts
  readonly cacheDir: string
  readonly signal?: AbortSignal
  report(progress: TrainingProgress): void
}

/** The half of a checkpoint that its heads stand on. */
export interface Footing extends Pick<Manifest, 'base' | 'window'> {
  readonly parts: EncoderParts
}

/** Lends `use` a checkpoint's encoder, with its features cached. */
export async function withEncoder<Result>(run: Run, footing: Footing, use: (encoder: TextEncoder) => Promise<Result>) {
  const encoder = await openEncoder(run.device, footing.parts, run.parts.read)
  try {
    return await use(withFeatureCache(encoder, footing.base.width, run.cacheDir))
  } finally {
    await encoder.release()
  }
}
