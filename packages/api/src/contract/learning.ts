import * as z from 'zod'
import { maxPoolSize, rankReasons } from '#learning'
import { count, id, share } from '../shapes.ts'
import { inProject, nothing, route } from './route.ts'

const interval = z.object({ low: z.number(), high: z.number() })

const curvePoint = z.object({
  /** How many documents the model had learned from, and on how many others it was scored. */
  documents: count,
  heldOutDocuments: count,
  /** The mean over the layers. */
  f1: share,
  /** 95%, over resampled held-out documents. `null` for runs that did not record one. */
  interval: interval.nullable(),
})

const outlook = z.discriminatedUnion('is', [
  z.object({ is: z.literal('tooEarly') }),
  /** What F1 would gain if `documents` more were labelled. */
  z.object({ is: z.literal('estimate'), documents: count, gain: z.number(), interval }),
])

const labelAcceptance = z.object({
  label: id,
  accepted: count,
  corrected: count,
  rejected: count,
  /** The chance of being right above which the model in use suggests it. Absent without a model. */
  threshold: z.union([share, z.literal('off')]).optional(),
})
export type LabelAcceptance = z.infer<typeof labelAcceptance>

const report = z.object({ curve: z.array(curvePoint), outlook, labels: z.array(labelAcceptance) })
export type LearningReport = z.infer<typeof report>

export const learning = {
  /** Answers are counted on the documents that everyone who was asked has finished. */
  report: route('reviewer', 'GET', '/projects/{projectId}/learning', 'The learning curve, and acceptance by label')
    .input(inProject)
    .output(report),

  /** Within ten minutes of `complete`. Documents of the job's `pool` that are not `ranked` are not worth labelling. */
  rank: route('worker', 'POST', '/worker/runs/{runId}/{lease}/rank', 'Hand in the order in which to label the pool')
    .input(
      z.object({
        runId: id,
        lease: count,
        pool: z.array(id).max(maxPoolSize),
        ranked: z.array(z.object({ id, reason: z.enum(rankReasons) })).max(maxPoolSize),
      }),
    )
    .output(nothing),
}
