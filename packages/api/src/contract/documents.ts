import * as z from 'zod'
import { parseShape } from '../parse-shape.ts'
import { count, id, note, setShape, setStatus, sheetShape } from '../shapes.ts'
import { inDocument, inProject, nothing, pageOf, paging, route } from './route.ts'
import { bulk, documentFilter } from './selection.ts'

/** A person, or a name that imported work came with. A person's `id` is their user id. */
export const annotator = z.object({ id: z.string(), name: z.string() })
export type Annotator = z.infer<typeof annotator>

const identity = {
  id,
  /** The id that it has in files. */
  name: z.string(),
  /** Its place in the project, from 1. */
  number: count,
}

const summary = z.object({
  ...identity,
  /** From the first match of the query, or else from the beginning. */
  excerpt: z.string(),
  length: count,
  gold: z.boolean(),
  excluded: z.boolean(),
  practice: z.boolean(),
  /** `null` if the caller has not worked on it. */
  myStatus: setStatus.nullable(),
  /** How many people should label it, and how many have finished. */
  wanted: count,
  finished: count,
  /** Who has worked on it or holds it. Empty for an annotator. */
  work: z.array(z.object({ annotator, status: setStatus })),
})
export type DocumentSummary = z.infer<typeof summary>

/** All that the editor needs to work on a document. */
export const workDocument = z.object({
  ...identity,
  text: z.string(),
  textRevision: count,
  meta: z.record(z.string(), z.unknown()),
  excluded: z.boolean(),
  /** For a sentence that was cut from a longer text, those around it, in reading order. */
  neighbours: z.object({ before: z.array(z.string()), after: z.array(z.string()) }).optional(),
  /** The caller's own, as stored: show `currentSheet(schema, set.marks)`. */
  set: setShape,
  /** False if the caller is an annotator and the document has gone to as many people as were asked. */
  editable: z.boolean(),
  /** False if the caller must label it without any suggestion, so that agreement stays honest. */
  assisted: z.boolean(),
  /** Imported pre-labels, one sheet for each import. */
  suggestions: z.array(z.object({ source: id, marks: sheetShape })),
  /** The one that was imported with it, for models that use syntax. */
  parse: parseShape.optional(),
})
export type WorkDocument = z.infer<typeof workDocument>

const documentPath = '/projects/{projectId}/documents/{documentId}'

export const documents = {
  list: route('annotator', 'GET', '/projects/{projectId}/documents', 'List documents')
    .input(
      inProject.extend({
        ...paging,
        ...documentFilter.shape,
        sort: z.enum(['number', 'name', 'length', 'updated', 'uncertainty']).default('number'),
        descending: z.boolean().default(false),
      }),
    )
    .output(pageOf(summary)),

  bulk,

  /** For an annotator, this also reserves a free place, as the queue does. With `gold`, a reviewer opens the gold. */
  open: route('annotator', 'POST', `${documentPath}/open`, 'Open a document with your own annotations')
    .input(inDocument.extend({ gold: z.boolean().default(false) }))
    .output(workDocument),

  /** For an annotator, only a document that they were handed. */
  exclude: route('annotator', 'PUT', `${documentPath}/excluded`, 'Exclude an irrelevant document, or take that back')
    .input(inDocument.extend({ excluded: z.boolean() }))
    .output(nothing),

  /**
   * Everyone's spans follow (see `correctSpan`), and so do changes that are still on their way. A sender learns of it
   * from the `textRevision` in the answer to its changes, and then opens the document again.
   */
  correctText: route('manager', 'POST', `${documentPath}/corrections`, 'Replace a range of the text')
    .input(inDocument.extend({ textRevision: count, start: count, end: count, insert: note }))
    .output(z.object({ textRevision: count })),

  /** Fails with `document.blind` while the caller is labelling the document. */
  sets: route('reviewer', 'GET', `${documentPath}/sets`, "Read everyone's annotations of a document")
    .input(inDocument)
    .output(z.array(z.object({ annotator, set: setShape }))),
}
