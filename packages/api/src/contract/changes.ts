import * as z from 'zod'
import { limits } from '../limits.ts'
import { changeShape, count, id, problemShape, setShape } from '../shapes.ts'
import { inProject, route } from './route.ts'

const addressed = z.object({
  documentId: id,
  /** The revision of the text that the change's offsets count in. */
  textRevision: count.default(0),
  /** A reviewer's change to the adjudicated answer, rather than to their own set. */
  gold: z.boolean().default(false),
  change: changeShape,
})
export type AddressedChange = z.input<typeof addressed>

const result = z.discriminatedUnion('outcome', [
  /** Now or by an earlier request. `revision` is the set's, just after this change. */
  z.object({ id, outcome: z.literal('applied'), revision: count }),
  z.object({ id, outcome: z.literal('refused'), problem: problemShape }),
  /** Not tried, because an earlier change to the same document was refused. */
  z.object({ id, outcome: z.literal('held') }),
])
export type ChangeResult = z.infer<typeof result>

export const changes = {
  send: route('annotator', 'POST', '/projects/{projectId}/changes', 'Apply changes in order, each id once')
    .input(
      inProject.extend({
        /** Who made them. If someone else is signed in, the call fails with `change.otherUser` and applies none. */
        userId: id.optional(),
        changes: z.array(addressed).max(limits.changesPerRequest),
      }),
    )
    .output(
      z.object({
        /** One for each change, in order. */
        results: z.array(result),
        /** The set as it now is, wherever the sender's copy may differ: after a refusal, retry or stale revision. */
        sets: z.array(z.object({ documentId: id, gold: z.boolean(), textRevision: count, set: setShape })),
      }),
    ),
}
