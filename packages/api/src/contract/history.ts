import * as z from 'zod'
import { changeShape, count, setShape, time } from '../shapes.ts'
import { annotator } from './documents.ts'
import { inDocument, pageOf, paging, route } from './route.ts'

const owner = z.string().max(300).describe("An annotator's id, or `gold`")

const entry = z.object({
  /** Whose set changed, and who changed it. */
  owner: annotator,
  by: annotator,
  at: time,
  /** The set's, just after the change. */
  revision: count,
  /** In the offsets of today's text. */
  change: changeShape,
  /** Set where the entry is a correction of the text, which moved the set's spans. */
  correction: z.object({ start: count, end: count, insert: z.string() }).optional(),
})
export type HistoryEntry = z.infer<typeof entry>

const documentPath = '/projects/{projectId}/documents/{documentId}'

export const history = {
  /** An annotator, or a reviewer who is labelling the document, gets only their own set's. */
  list: route('annotator', 'GET', `${documentPath}/history`, 'Who changed what, newest first')
    .input(inDocument.extend({ ...paging, owner: owner.optional() }))
    .output(pageOf(entry)),

  /** A new change, which can be undone in the same way. Your own set; a reviewer's gold; a manager anyone's. */
  restore: route('annotator', 'POST', `${documentPath}/restore`, "Bring back a set's annotations as of a revision")
    .input(inDocument.extend({ owner: owner.optional(), revision: count }))
    .output(setShape),
}
