import * as z from 'zod'
import { count, id, ruleShape, share, spanShape } from '../shapes.ts'
import { annotator } from './documents.ts'
import { inProject, pageOf, paging, route } from './route.ts'

const ruleUsage = z.object({
  /** In today's labels. */
  rule: ruleShape,
  /** The pairs or chains that it is about. */
  cases: count,
  broken: count,
  /** Those in which it is broken. */
  documents: count,
})

const ruleBreach = z.object({
  documentId: id,
  number: count,
  /** Whose work it is, which may be the gold. */
  annotator,
  /** A and B, or A, B and C. */
  nodes: z.array(z.object({ id, label: id, span: spanShape, text: z.string() })),
  /** The ties from the first node to the last. */
  found: z.array(z.string()),
  excerpt: z.object({ start: count, text: z.string() }),
})
export type RuleBreach = z.infer<typeof ruleBreach>

/**
 * The rules themselves are part of the schema. Counts and breaches are of finished work: a document's gold, or else each
 * annotator's version. They leave out the documents that the caller has still to label.
 */
export const rules = {
  counts: route('reviewer', 'GET', '/projects/{projectId}/rules/counts', 'How often each rule is broken')
    .input(inProject)
    .output(z.array(ruleUsage)),

  /** The rule need not be in the schema. */
  breaches: route('reviewer', 'POST', '/projects/{projectId}/rules/breaches', 'The places that break a rule')
    .input(inProject.extend({ ...paging, rule: ruleShape }))
    .output(pageOf(ruleBreach)),

  /** From the documents that a model may learn from, so never from held-out ones. */
  proposals: route('reviewer', 'GET', '/projects/{projectId}/rules/proposals', 'Rules that the labelled data supports')
    .input(inProject)
    .output(
      z.object({
        documents: count,
        proposals: z.array(z.object({ rule: ruleShape, support: count, confidence: share })),
      }),
    ),
}
