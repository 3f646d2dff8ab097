import * as z from 'zod'
import { count, name, problemShape } from '../shapes.ts'
import { inProject, nothing, route } from './route.ts'
import { documentFilter } from './selection.ts'

/** The filter is the document list's. Excluded and practice documents are left out unless its `state` asks for them. */
export const exportOptions = inProject.extend({
  ...documentFilter.shape,
  /** One of the catalogue's `exportFormats`, such as `jsonl`, `doccano` and `schema`. */
  format: name.default('jsonl'),
  /**
   * `final`: one line for each finished document: its gold, or else what its annotators all agree on; a disputed one is
   * left out. `finished`: a line for each annotator who finished. `everything`: unfinished work and unlabelled text too.
   */
  content: z.enum(['final', 'finished', 'everything']).default('final'),
  /** Only this annotator's lines, by their id, or only the `gold`. */
  by: z.string().max(300).optional(),
  /** Documents that the caller has still to label, and that have other people's annotations, are left out by default. */
  blind: z.enum(['omit', 'include']).optional(),
  /** What offsets count, in formats that leave it open. */
  offsets: z.enum(['code-points', 'utf-16']).optional(),
  /** The relative sizes of train, dev and test, such as `8,1,1`. The export is then a zip with a data card. */
  ratios: z
    .string()
    .regex(/^(?=.*[1-9])\d{1,6},\d{1,6},\d{1,6}$/)
    .optional(),
  /** Equal parts, in place of `ratios`. */
  folds: z.coerce.number<number>().int().min(2).max(100).optional(),
  /** `label`, or `meta:` and a key: what each part should have in the same proportions. */
  stratify: z
    .string()
    .max(300)
    .regex(/^(?:label$|meta:.)/)
    .optional(),
  seed: z.coerce.number<number>().int().nonnegative().optional(),
})
export type ExportOptions = z.input<typeof exportOptions>

export const exportSummary = z.object({
  documents: count,
  lines: count,
  marks: count,
  /** Each says what will not be in the file, and how much of it there is. */
  leftOut: z.array(problemShape),
})
export type ExportSummary = z.infer<typeof exportSummary>

export const exporting = {
  /** The file itself is at `exportAddress(options)`. */
  summary: route('manager', 'GET', '/projects/{projectId}/export/summary', 'What an export will hold and leave out')
    .input(exportOptions)
    .output(exportSummary),

  /** While there are any, a release or an archive downloads only with `blind=include`. */
  blind: route(
    'manager',
    'GET',
    '/projects/{projectId}/export/blind',
    "Count the documents that you have still to label and that have other people's annotations",
  )
    .input(inProject)
    .output(z.object({ documents: count })),

  /** A download begins once its file is complete. `bytes` is `null` while none is being written. */
  progress: route('manager', 'GET', '/projects/{projectId}/export/progress', 'How much of your export is written')
    .input(inProject)
    .output(z.object({ bytes: count.nullable() })),

  cancel: route('manager', 'POST', '/projects/{projectId}/export/cancel', 'Stop writing your export')
    .input(inProject)
    .output(nothing),
}
