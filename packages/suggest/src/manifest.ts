import { z } from 'zod'
import type { Schema } from '#core'
import { fail } from '#messages'
import type { LayerTallies } from '#metrics'
import type { Calibration } from './calibration.ts'
import { modelNames, modelSettings } from './models.ts'

export const manifestVersion = 2

/** A file of a checkpoint, named by the SHA-256 of its content. */
const part = z.object({ hash: z.string().regex(/^[0-9a-f]{64}$/), bytes: z.int().nonnegative() })
export type Part = z.infer<typeof part>
export type ReadPart = (part: Part) => Promise<Uint8Array>

const probability = z.number().min(0).max(1)
const labelIds = z.array(z.string())
const isObject = (value: unknown) => typeof value === 'object' && value !== null

const curve = z.object({ slope: z.number(), shift: z.number(), threshold: z.number().gt(0).lt(1).nullable() })
const calibration: z.ZodType<Calibration> = z.object({
  stages: z.object({ span: curve, argument: curve, relation: curve }),
  labels: z.record(z.string(), curve),
})

export const manifestShape = z.object({
  /** Version 2 adds to version 1 only what is optional. */
  version: z.int().min(1).max(manifestVersion),
  model: z.enum(modelNames),
  settings: modelSettings.optional(),
  mode: z.enum(['quick', 'full']),
  /** The pretrained encoder that it descends from. */
  base: z.object({ name: z.string(), layers: z.int().positive(), width: z.int().positive(), fingerprint: z.string() }),
  parts: z.object({
    tokenizer: part,
    /** The encoder's weights. Joined to either of the next two graphs, they make an ONNX model. */
    encoder: part,
    encoderInt8: part,
    encoderFloat: part,
    /** Finds entities and triggers. */
    spanHead: part,
    /** Finds the arguments and relations of given spans. */
    linkHead: part,
    /** The same two halves of a paper's model, which answer for the layers that it covers. */
    paperRead: part.exactOptional(),
    paperLink: part.exactOptional(),
    /** The tagger and parser. */
    syntax: part.exactOptional(),
    /** The dictionaries that a paper's model consults, as JSON. */
    dictionaries: part.exactOptional(),
  }),
  /** The hash of the encoder whose features the heads were trained on. */
  headsFor: z.string(),
  /** How text is cut for the encoder, in tokens. A text of at most `whole` is not cut. */
  window: z.object({ target: z.int().positive(), max: z.int().positive(), whole: z.int().positive().optional() }),
  schema: z.custom<Schema>(value => isObject(value) && 'labels' in value && Array.isArray(value.labels)),
  /** The label of each output of the heads. */
  outputs: z.object({ spans: labelIds, roles: labelIds, relations: labelIds }),
  /** The pairs of labels whose spans overlapped in training. Where this is absent, any may. */
  overlaps: z.array(z.tuple([z.string(), z.string()])).optional(),
  /** The share of the training documents that had no span. */
  emptyShare: probability.optional(),
  /** The confidence above which something is predicted, chosen for the best F1. */
  thresholds: z.object({ span: probability, argument: probability, relation: probability }),
  /** What annotators are shown, chosen for the least work. */
  calibration: calibration.optional(),
  /** The ids of the documents that it and its ancestors were trained on. */
  trainedOn: z.array(z.string()),
  /** Absent when there were too few held-out documents to mean anything. */
  scores: z.object({ documents: z.int(), layers: z.custom<LayerTallies>(isObject) }).optional(),
})

/** An immutable description of a trained model. */
export type Manifest = z.infer<typeof manifestShape>
export type Thresholds = Manifest['thresholds']

export function checkManifest({ headsFor, parts }: Manifest): void {
  if (headsFor !== parts.encoder.hash) fail('checkpoint.encoderMismatch')
}

export function parseManifest(json: unknown): Manifest {
  const version = z.object({ version: z.number() }).safeParse(json).data?.version ?? 0
  if (version > manifestVersion) fail('checkpoint.newer', { version })
  const { data, error } = manifestShape.safeParse(json)
  if (!data) fail('checkpoint.malformed', { reason: z.prettifyError(error) })
  checkManifest(data)
  return data
}
