import * as z from 'zod'
import { count, id, note, time } from '../shapes.ts'
import { annotator } from './documents.ts'
import { inDocument, inProject, nothing, pageOf, paging, route } from './route.ts'

const mark = z.object({ id, owner: z.string().max(300).describe("An annotator's id, or `gold`") })

const comment = z.object({
  id,
  documentId: id,
  /** The id of the comment that began the thread. */
  threadId: id,
  author: annotator,
  at: time,
  text: z.string(),
  mark: mark.nullable(),
  /** The thread asks for a reviewer. */
  flagged: z.boolean(),
  resolved: z.boolean(),
})
export type Comment = z.infer<typeof comment>

const inComment = inDocument.extend({ commentId: id })
const commentsPath = '/projects/{projectId}/documents/{documentId}/comments'

export const comments = {
  /** Until you and the other annotators have finished, you see only threads that you began or that are about your marks. */
  list: route('annotator', 'GET', commentsPath, "Read a document's comments, oldest first")
    .input(inDocument)
    .output(z.array(comment)),

  /** `mark.owner` is the caller unless given. `flagged` and `mark` count only on a thread's first comment. */
  add: route('annotator', 'POST', commentsPath, 'Comment on a document or an annotation, or reply')
    .input(
      inDocument.extend({
        text: note.trim().min(1),
        threadId: id.optional(),
        mark: mark.partial({ owner: true }).optional(),
        flagged: z.boolean().default(false),
      }),
    )
    .output(comment),

  /** For a reviewer, or whoever began the thread. */
  resolve: route('annotator', 'PUT', `${commentsPath}/{commentId}/resolved`, 'Close or reopen a thread')
    .input(inComment.extend({ resolved: z.boolean() }))
    .output(nothing),

  /** For a manager, or its author. Deleting the first comment deletes its thread. */
  delete: route('annotator', 'DELETE', `${commentsPath}/{commentId}`, 'Delete a comment')
    .input(inComment)
    .output(nothing),

  flagged: route('reviewer', 'GET', '/projects/{projectId}/flags', 'List the open questions for a reviewer')
    .input(inProject.extend(paging))
    .output(pageOf(comment.extend({ documentName: z.string(), documentNumber: count }))),
}
