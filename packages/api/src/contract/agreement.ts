import * as z from 'zod'
import { AGREEMENT_LAYERS, type AgreementReport, type AnnotatorScore, type Disagreement } from '#metrics'
import { described, id, name } from '../shapes.ts'
import { inProject, pageOf, paging, route } from './route.ts'

/** Practice documents have their own figures, and stay out of the final ones. */
const scope = inProject.extend({ practice: z.boolean().default(false) })

export const agreement = {
  report: route('reviewer', 'GET', '/projects/{projectId}/agreement', 'How far the annotators agree')
    .input(scope)
    .output(described<AgreementReport>('Kappa, alpha and F1 by layer, label, pair and period')),

  /** Leaves out the documents that the caller is labelling. Each item's `document` is a document id. */
  disagreements: route('reviewer', 'POST', '/projects/{projectId}/disagreements', 'The disagreements behind a figure')
    .input(
      scope.extend({
        ...paging,
        layer: z.enum(AGREEMENT_LAYERS).optional(),
        annotators: z.tuple([name, name]).optional(),
        cell: z.tuple([id, id.nullable()]).optional(),
        label: id.optional(),
      }),
    )
    .output(pageOf(described<Disagreement>('What each of two annotators marked at one place'))),

  againstGold: route('reviewer', 'GET', '/projects/{projectId}/against-gold', "Each annotator's score against the gold")
    .input(scope)
    .output(z.array(described<AnnotatorScore>('Tallies by layer, and typical errors'))),
}
