import * as z from 'zod'
import { count, id, share } from '../shapes.ts'
import { annotator } from './documents.ts'
import { modelJob, quote, quotedSpans } from './predictions.ts'
import { inDocument, inProject, nothing, pageOf, paging, route } from './route.ts'

const alternative = z.object({
  label: id,
  spans: quotedSpans,
  /** The confidence of a model that has not seen the document. */
  score: share,
  /** How often these words stand in other documents, and how often they have this label there. */
  occurrences: count,
  uses: count,
})

export const disputeFinding = z.object({
  own: alternative,
  /** `null` stands for no annotation at all. */
  rival: alternative.nullable(),
  excerpt: quote.shape.excerpt,
})

const dispute = disputeFinding.extend({ documentId: id, documentNumber: count, markId: id, key: z.string(), annotator })
export type DisputedAnnotation = z.infer<typeof dispute>

const path = '/projects/{projectId}/disputes'

export const disputes = {
  job: route('reviewer', 'GET', `${path}/job`, 'How far the check of finished annotations is')
    .input(inProject)
    .output(modelJob.nullable()),

  start: route('reviewer', 'POST', `${path}/job`, 'Check the finished annotations with models that have not seen them')
    .input(inProject)
    .output(nothing),

  cancel: route('reviewer', 'POST', `${path}/cancel`, 'Stop the check').input(inProject).output(nothing),

  /** An annotation that has been changed since the check is no longer listed. */
  list: route('reviewer', 'GET', path, 'List doubtful annotations, the most doubtful first')
    .input(inProject.extend({ ...paging, label: id.optional(), confirmed: z.boolean().default(false) }))
    .output(pageOf(dispute)),

  /** Later checks respect it. */
  confirm: route(
    'reviewer',
    'PUT',
    `${path}/{documentId}`,
    'Say that a doubtful annotation is right, or take that back',
  )
    .input(inDocument.extend({ key: z.string().max(4000), confirmed: z.boolean() }))
    .output(nothing),
}
