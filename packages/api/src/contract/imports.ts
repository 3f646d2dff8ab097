import * as z from 'zod'
import { limits } from '../limits.ts'
import { count, id, name, problemShape, schemaShape, sheetShape, time } from '../shapes.ts'
import { inProject, nothing, route } from './route.ts'

const options = z.object({
  /** One of the catalogue's `importFormats`. Recognised if absent. */
  format: name.optional(),
  /** Detected if absent. */
  encoding: name.optional(),
  /** What one document of a plain text file is. The whole file if absent. */
  split: z.enum(['file', 'paragraph', 'line']).optional(),

  /** What offsets count, in formats that do not say. Recognised if absent. */
  offsets: z.enum(['code-points', 'utf-16', 'graphemes']).optional(),
  /** The column or key that holds the text. Recognised if absent. */
  textColumn: name.optional(),
  /** What a doccano or brat document without annotations means. */
  empty: z.enum(['unlabelled', 'finished']).optional(),
  /** For tools that can only imitate events: the span labels that mark triggers. A `*` stands for the event type. */
  triggers: z.array(name).max(limits.labels).optional(),
  /** Whether an argument's role is then the type of its relation to the trigger, or its own span label. */
  roles: z.enum(['relations', 'labels']).optional(),
  /** `finished` and `gold` keep each line's own status; `suggestions` offers its labels to every annotator. */
  labelsAs: z.enum(['finished', 'gold', 'suggestions']).default('finished'),
  /** Whose work the lines without an annotator are. The caller's if absent. */
  annotator: name.optional(),
  // The steps of the clean-up, in the order in which they run. Each is off unless it is given.
  /** Keep only the first of identical texts, or with `near` also of reposts that differ a little. */
  duplicates: z.enum(['exact', 'near']).optional(),
  /** Keep only texts with one of these, and with none of those. */
  keywords: z.array(name).max(1000).optional(),
  excludeKeywords: z.array(name).max(1000).optional(),
  /** Cut each unlabelled document into sentences, which the editor shows with their neighbours. */
  sentences: z.boolean().default(false),
  minLength: count.optional(),
  maxLength: count.optional(),
  /** Leave out the reported lines and import the rest. */
  skipBroken: z.boolean().default(false),
  /** Only read the files and report what an import would do. */
  preview: z.boolean().default(false),
})
export type ImportOptions = z.infer<typeof options>

const report = z.object({
  /** New documents. */
  documents: count,
  /** Documents that the project has already. They are not added again, though new annotators' labels on them are. */
  duplicates: count,
  /** Annotation sets, or sheets of suggestions, that were added. */
  sets: count,
  /** Documents that got a dependency parse. */
  parses: count.optional(),
  marks: count,
  annotators: z.array(z.string()),
  newLabels: z.array(z.string()),
  /** How many lines each step of the clean-up left out; for `cut`, how many it cut, into how many `sentences`. */
  cleanUp: z.record(
    z.enum([
      'exactDuplicates',
      'nearDuplicates',
      'withoutKeyword',
      'withExcludedKeyword',
      'cut',
      'sentences',
      'tooShort',
      'tooLong',
    ]),
    count,
  ),
  /** The beginnings of the first new documents, whose marks have the labels of `schema`. */
  sample: z.array(
    z.object({ name: z.string(), text: z.string(), meta: z.record(z.string(), z.unknown()), marks: sheetShape }),
  ),
  /** The project's, as the import makes it. */
  schema: schemaShape,
  /** The files' entity and event types, for the choice of `triggers`. */
  spanLabels: z.array(z.string()),
  /** The columns or keys that became metadata, for the choice of another `textColumn`. */
  columns: z.array(z.string()),
  /** What stops the import unless it is skipped. The list may be shorter than the count. */
  problemCount: count,
  problems: z.array(problemShape),
  /** What is worth knowing but needs no decision. */
  noteCount: count,
  notes: z.array(problemShape),
  /** What the files were read as. */
  formats: z.array(z.string()),
  encodings: z.array(z.string()),
})
export type ImportReport = z.infer<typeof report>

const importShape = z.object({
  id,
  /**
   * `blocked`: the report has problems and nothing was imported. A `previewed`, `blocked` or `failed` import keeps its
   * files, and can be started again with other options.
   */
  state: z.enum(['uploading', 'running', 'previewed', 'blocked', 'failed', 'done']),
  createdAt: time,
  files: count,
  bytes: count,
  firstFile: z.string().nullable(),
  /** While running. `read` counts bytes and `write` documents. */
  progress: z.object({ stage: z.enum(['read', 'write']), done: count, total: count }).nullable(),
  report: report.nullable(),
  failure: problemShape.nullable(),
})
export type Import = z.infer<typeof importShape>

const inImport = inProject.extend({ importId: id })

/** `create`, then `uploadFile` for each file, then `start`, then poll `get`. */
export const imports = {
  create: route('manager', 'POST', '/projects/{projectId}/imports', 'Begin an import')
    .input(inProject)
    .output(importShape),

  start: route('manager', 'POST', '/projects/{projectId}/imports/{importId}/start', 'Import the uploaded files')
    .input(inImport.extend(options.shape))
    .output(importShape),

  get: route('manager', 'GET', '/projects/{projectId}/imports/{importId}', "Read an import's progress and report")
    .input(inImport)
    .output(importShape),

  list: route('manager', 'GET', '/projects/{projectId}/imports', 'List the latest imports, newest first')
    .input(inProject)
    .output(z.array(importShape)),

  discard: route('manager', 'DELETE', '/projects/{projectId}/imports/{importId}', 'Stop and drop an unfinished import')
    .input(inImport)
    .output(nothing),
}
