import * as z from 'zod'
import type { Adjudication } from '#metrics'
import { count, described, id, sheetShape } from '../shapes.ts'
import { annotator, workDocument } from './documents.ts'
import { inDocument, inProject, pageOf, paging, route } from './route.ts'

/** `disputed` and `agreed` documents have no finished gold yet. Where all agree, none is needed. */
const state = z.enum(['disputed', 'agreed', 'gold'])

const entry = z.object({
  id,
  name: z.string(),
  number: count,
  excerpt: z.string(),
  annotators: z.array(annotator),
  disputes: count,
  state,
})
export type AdjudicationEntry = z.infer<typeof entry>

export const adjudication = {
  list: route(
    'reviewer',
    'GET',
    '/projects/{projectId}/adjudication',
    'List the documents that several people finished',
  )
    .input(inProject.extend({ ...paging, state: state.default('disputed') }))
    .output(pageOf(entry).extend({ counts: z.record(state, count) })),

  /**
   * `document.set` is the gold. To write it, send `editsBetween(schema, gold, settle(adjudication, choices).marks)` as
   * a change with `gold: true`. Disputes name annotators by their place in `versions`, which never change.
   */
  open: route('reviewer', 'GET', '/projects/{projectId}/documents/{documentId}/adjudication', 'Line up the versions')
    .input(inDocument)
    .output(
      z.object({
        document: workDocument,
        versions: z.array(z.object({ annotator, marks: sheetShape })),
        adjudication: described<Adjudication>('Everything that anyone marked, and the disputes over it'),
      }),
    ),

  /** Touches only documents whose gold nobody has begun. One with a tie gets unfinished gold, without what is tied. */
  majority: route('reviewer', 'POST', '/projects/{projectId}/majority', 'Make gold by majority vote')
    .input(inProject.extend({ documentIds: z.array(id).max(10_000).optional() }))
    .output(z.object({ settled: count, open: count })),
}
