import * as z from 'zod'
import { count, id, setShape, setStatus, sheetShape } from '../shapes.ts'
import { inDocument, inProject, pageOf, paging, route } from './route.ts'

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
  excerpt: z.string(),
  /** `null` if the caller has not worked on it. */
  myStatus: setStatus.nullable(),
  /** How many people should label it, and how many have finished. */
  wanted: count,
  finished: count,
  /** Who has worked on it. Empty for an annotator. */
  work: z.array(z.object({ annotator, status: setStatus })),
})
export type DocumentSummary = z.infer<typeof summary>

/** All that the editor needs to work on a document. */
export const workDocument = z.object({
  ...identity,
  text: z.string(),
  textRevision: count,
  meta: z.record(z.string(), z.unknown()),
  /** The caller's own, as stored: show `currentSheet(schema, set.marks)`. */
  set: setShape,
  /** False if the caller is an annotator and the document has gone to as many people as were asked. */
  editable: z.boolean(),
  /** False if the caller must label it without any suggestion, so that agreement stays honest. */
  assisted: z.boolean(),
  /** Imported pre-labels, one sheet for each import. */
  suggestions: z.array(z.object({ source: id, marks: sheetShape })),
})
export type WorkDocument = z.infer<typeof workDocument>

const documentPath = '/projects/{projectId}/documents/{documentId}'

export const documents = {
  list: route('annotator', 'GET', '/projects/{projectId}/documents', 'List documents')
    .input(inProject.extend({ ...paging, myStatus: z.enum([...setStatus.options, 'none']).optional() }))
    .output(pageOf(summary)),

  /** For an annotator, this also reserves a free place on the document, as the queue does. */
  open: route('annotator', 'POST', `${documentPath}/open`, 'Open a document with your own annotations')
    .input(inDocument)
    .output(workDocument),

  /** Fails with `document.blind` while the caller is labelling the document. */
  sets: route('reviewer', 'GET', `${documentPath}/sets`, "Read everyone's annotations of a document")
    .input(inDocument)
    .output(z.array(z.object({ annotator, set: setShape }))),
}
