import * as z from 'zod'
import { limits } from '../limits.ts'
import { count, id, name, problemShape } from '../shapes.ts'
import { annotator } from './documents.ts'
import { inProject, pageOf, paging, route } from './route.ts'

const filter = inProject.extend({
  /** Found whatever its case, from the beginning of a word. */
  phrase: name.optional(),
  label: id.optional(),
  /** Only the uses of `phrase` that have no annotation. */
  unlabelled: z.boolean().default(false),
})
export type ConcordanceFilter = z.infer<typeof filter>

/** One annotation, in the set of `owner`: an annotator's id, or `gold`. */
const markAddress = z.object({ documentId: id, owner: z.string().min(1).max(1000), markId: id, label: id })
export type MarkAddress = z.infer<typeof markAddress>

const line = z.object({
  documentId: id,
  documentNumber: count,
  before: z.string(),
  /** The annotation's own text (a relation's start), or else the phrase as the document has it. */
  text: z.string(),
  after: z.string(),
  mark: z
    .object({
      id,
      label: id,
      annotator,
      /** The text at a relation's other end, or the trigger of an argument's event. */
      linked: z.string().nullable(),
      changeable: z.boolean(),
    })
    .nullable(),
})
export type ConcordanceLine = z.infer<typeof line>

const path = '/projects/{projectId}/concordance'

/** An annotator sees their own annotations. A reviewer sees everyone's, except in documents that they are labelling. */
export const concordance = {
  search: route('annotator', 'POST', path, 'Every use of a label or a phrase, in context')
    .input(filter.extend(paging))
    .output(
      pageOf(line).extend({
        /** Of all the uses of `phrase`, whatever the rest of the filter. `null` counts those without an annotation. */
        labels: z.array(z.object({ label: id.nullable(), count })),
      }),
    ),

  changeable: route('annotator', 'POST', `${path}/changeable`, 'All matching annotations that you may relabel')
    .input(filter)
    .output(z.array(markAddress)),

  /**
   * Anyone may change their own work and a reviewer the gold. A manager may change another person's, unless the
   * document has several annotators, whose agreement that would falsify. Each annotation must still have its `label`.
   */
  relabel: route('annotator', 'POST', `${path}/relabel`, 'Give annotations another label')
    .input(inProject.extend({ marks: z.array(markAddress.extend({ to: id })).max(limits.changesPerRequest) }))
    .output(z.array(problemShape.nullable()).describe('For each annotation, why it was left as it was')),
}
