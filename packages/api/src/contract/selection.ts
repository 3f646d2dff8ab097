import * as z from 'zod'
import { originKinds } from '#core'
import { limits } from '../limits.ts'
import { count, id, name, note, setStatus } from '../shapes.ts'
import { inProject, route } from './route.ts'

/** Each part narrows the selection. What is about annotations looks only at those that the caller may see. */
export const documentFilter = z.object({
  /** Words and "quoted phrases", all of which must occur. Chinese is found at any character. */
  query: name.optional(),
  /**
   * `pending`: more people should finish it. `complete`: it has gold, or all have finished. `flagged`: a question for
   * a reviewer is open. Excluded documents are listed only if asked for.
   */
  state: z.enum(['pending', 'complete', 'gold', 'flagged', 'practice', 'excluded']).optional(),
  myStatus: z.enum([...setStatus.options, 'none']).optional(),
  /** The id of an annotator who has worked on it or holds it. */
  annotator: z.string().max(300).optional(),
  label: id.optional(),
  /** It was finished before this label existed. */
  unknownLabel: id.optional(),
  /** It has an annotation that was accepted from this kind of suggestion, one that was corrected, or one made by hand. */
  origin: z.enum([...originKinds, 'edited', 'manual']).optional(),
  /** Without `metaValue`, any document that has the key. */
  metaKey: name.optional(),
  metaValue: note.optional(),
  importId: id.optional(),
})
export type DocumentFilter = z.infer<typeof documentFilter>

const action = z.discriminatedUnion('kind', [
  /** An excluded document is handed to no one, and counts in no model, figure or final corpus. */
  z.object({ kind: z.literal('exclude'), excluded: z.boolean() }),
  /** Everyone gets a practice document first. It has its own agreement, and counts nowhere else. */
  z.object({ kind: z.literal('practice'), practice: z.boolean() }),
  /** First in that person's queue, and held for them. A document with no free place gets one more. */
  z.object({ kind: z.literal('assign'), userId: id }),
  z.object({ kind: z.literal('unassign'), userId: id }),
  /** At least this many people label it. 0 goes back to the project's settings. */
  z.object({ kind: z.literal('annotators'), count: count.max(limits.annotatorsPerDocument) }),
  /** Gives finished work back, as unfinished, to the member who did it, or to each of them. */
  z.object({ kind: z.literal('reopen'), userId: id.optional() }),
  /** Puts work that was finished before today's schema in its annotator's queue. It stays finished meanwhile. */
  z.object({ kind: z.literal('recheck') }),
  /** For good. A document on which anyone has worked in the studio is kept: exclude it instead. */
  z.object({ kind: z.literal('delete') }),
])
export type BulkAction = z.infer<typeof action>

export const bulk = route('manager', 'POST', '/projects/{projectId}/bulk', 'Act on many documents')
  .input(inProject.extend({ selection: z.union([z.array(id).max(10_000), documentFilter.strict()]), action }))
  .output(z.object({ selected: count, changed: count }))
