import * as z from 'zod'
import { count, name, problemShape } from '../shapes.ts'
import { inProject, route } from './route.ts'

export const exportOptions = inProject.extend({
  /** One of the catalogue's `exportFormats`, such as `jsonl`, `doccano` and `schema`. */
  format: name.default('jsonl'),
  /**
   * `final`: one line for each finished document: its gold, or else what its annotators all agree on; a disputed one is
   * left out. `finished`: a line for each annotator who finished. `everything`: unfinished work and unlabelled text too.
   */
  content: z.enum(['final', 'finished', 'everything']).default('final'),
})
export type ExportOptions = z.input<typeof exportOptions>

const summary = z.object({
  documents: count,
  lines: count,
  marks: count,
  /** Each says what will not be in the file, and how much of it there is. */
  leftOut: z.array(problemShape),
})
export type ExportSummary = z.infer<typeof summary>

export const exporting = {
  /** The file itself is at `exportAddress(options)`. */
  summary: route('manager', 'GET', '/projects/{projectId}/export/summary', 'What an export will hold and leave out')
    .input(exportOptions)
    .output(summary),
}
