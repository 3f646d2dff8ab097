import * as z from 'zod'
import { rankReasons } from '#learning'
import { limits } from '../limits.ts'
import { count, id } from '../shapes.ts'
import { workDocument } from './documents.ts'
import { inDocument, inProject, route } from './route.ts'

/**
 * - `resumed`: the caller began it.
 * - `assigned`: a manager gave it to them.
 * - `practice`: everyone labels it.
 * - `recheck`: they finished it before a label was added. Finishing it again says that they have looked.
 * - `overlap`: someone else has it too, for agreement.
 * - `uncertain`: the model is unsure of it.
 * - `rare`: it may hold a label that has few examples.
 * - `diverse`: its wording is common in the project, and not yet in what has been labelled.
 * - `similar`: the caller asked for more like another document.
 * - `ordered`: it is next in the order of import.
 * - `sample`: drawn at random: to score the model, by the project's strategy, or because nothing has ranked it.
 */
const reason = z.enum([
  'resumed',
  'assigned',
  'practice',
  'recheck',
  'overlap',
  ...rankReasons,
  'similar',
  'ordered',
  'sample',
])
export type QueueReason = z.infer<typeof reason>

const item = z.object({ document: workDocument, reason })
export type QueueItem = z.infer<typeof item>

export const queue = {
  /**
   * Gives the caller's unfinished documents first, in a stable order, then reserves new ones. To prefetch, pass in
   * `except` those already in hand, and any whose finish is not yet sent. Empty when nothing is left.
   */
  next: route('annotator', 'POST', '/projects/{projectId}/queue', 'Take the next documents to label')
    .input(
      inProject.extend({
        count: z.int().min(1).max(limits.queueLength).default(1),
        except: z.array(id).max(1000).default([]),
      }),
    )
    .output(z.array(item)),

  /** Reserves them for the caller. Held-out documents and near-duplicates are not among them. */
  similar: route('annotator', 'POST', '/projects/{projectId}/documents/{documentId}/similar', 'Take more like this one')
    .input(inDocument.extend({ count: z.int().min(1).max(limits.queueLength).default(3) }))
    .output(z.array(item)),

  secondPass: route(
    'manager',
    'POST',
    '/projects/{projectId}/second-pass',
    'Queue finished documents for one more person',
  )
    .input(
      inProject.extend({ count: z.int().positive().describe('How many to draw from those finished by one person') }),
    )
    .output(z.object({ documents: count })),
}
