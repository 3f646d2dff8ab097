import type { Example, Schema } from '#core'
import type { LayerTallies } from '#metrics'
import type { Dictionary, Manifest, ModelName, ModelSettings, Part } from '#suggest'

export type DeviceChoice = 'auto' | 'cuda' | 'webgpu' | 'cpu'

/** Everything that one training run needs, as JSON. */
export interface TrainingJob {
  /** `quick` retrains the heads over cached features; `full` tunes the encoder too. */
  readonly mode: 'quick' | 'full'
  /** `joint` by default. */
  readonly model?: ModelName
  readonly settings?: ModelSettings
  /** For the models that consult them. */
  readonly dictionaries?: readonly Dictionary[]
  /** A Hugging Face name or a folder, optionally cut to its first layers. */
  readonly encoder: { readonly name: string; readonly layers?: number }
  readonly seed: number
  readonly schema: Schema
  readonly train: readonly Example[]
  /** Never trained on. They set the thresholds, and each is scored with thresholds set on the others. */
  readonly heldOut: readonly Example[]
  /** The checkpoint in use. It is scored beside the candidate, and a `quick` run keeps its encoder. */
  readonly current?: Manifest
  /** Unlabelled documents, for `rankPool`. */
  readonly pool?: readonly { readonly id: string; readonly text: string }[]
}

export interface TrainingProgress {
  readonly stage: 'download' | 'encode' | 'train' | 'score'
  /** Bytes when downloading, steps when training, and otherwise documents. */
  readonly done: number
  readonly total: number
  /** The mean loss since the last report. */
  readonly loss?: number
}

export interface TrainingResult {
  readonly manifest: Manifest
  /** One entry for each of the job's `heldOut`, in order. */
  readonly heldOut: { readonly candidate: readonly LayerTallies[]; readonly current?: readonly LayerTallies[] }
}

/** Where checkpoint parts are kept: a folder, or the server. */
export interface PartStore {
  read(part: Part): Promise<Uint8Array>
  write(part: Part, bytes: Uint8Array): Promise<void>
}
