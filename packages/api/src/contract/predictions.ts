import * as z from 'zod'
import { count, described, id, name, problemShape, share, sheetShape, spanShape, time } from '../shapes.ts'
import { inDocument, inProject, nothing, pageOf, paging, route } from './route.ts'

/** Work with a model that goes on in the background, and after a restart. A project has one of each kind. */
export const modelJob = z.object({
  state: z.enum(['running', 'done', 'cancelled', 'failed']),
  done: count,
  total: count,
  startedAt: time,
  failure: problemShape.nullable(),
})
export type ModelJob = z.infer<typeof modelJob>

/** An entity's or a trigger's span, an argument's trigger and filler, or a relation's two ends. */
export const quotedSpans = z.array(z.intersection(spanShape, z.object({ text: z.string() })))

/** An annotation or a prediction, with the stretch of text around it. */
export const quote = z.object({
  documentId: id,
  documentNumber: count,
  markId: id,
  label: id,
  spans: quotedSpans,
  excerpt: z.object({ start: count, text: z.string() }),
})
export type Quote = z.infer<typeof quote>

const predictionFilter = z.object({
  label: id.optional(),
  /** Part of the predicted words, in any case. */
  phrase: name.optional(),
  /** Only predictions with a lower score. 0.5 is the model's threshold. */
  below: share.optional(),
})
export type PredictionFilter = z.infer<typeof predictionFilter>

const predictionAction = z.discriminatedUnion('kind', [
  /** An entity or an event takes its arguments and relations along. */
  z.object({ kind: z.literal('delete') }),
  /** Moves the edges of triggers, entities and arguments to those of a match that they touch. */
  z.object({
    kind: z.literal('fit'),
    complete: z.boolean().default(true),
    trim: z.boolean().default(true),
    /** The names of dictionaries of the project. */
    dictionaries: z.array(name).max(100).default([]),
    /** Phrases, or a regular expression, for this once. */
    phrases: z.array(z.string().max(100)).max(10_000).default([]),
    pattern: z.string().min(1).max(2000).optional(),
  }),
])

const edit = inProject.extend({
  selection: z.union([z.array(z.object({ documentId: id, markId: id })).max(10_000), predictionFilter.strict()]),
  action: predictionAction,
})
export type PredictionEdit = z.infer<typeof edit>

const path = '/projects/{projectId}/predictions'
const chosenModel = { runId: id.optional().describe("The run whose checkpoint to use; by default the project's") }

/** A document has predictions for as long as no one has finished it and its text is unchanged. */
export const predictions = {
  job: route('reviewer', 'GET', `${path}/job`, 'How far the model is with the unlabelled documents')
    .input(inProject)
    .output(modelJob.nullable()),

  count: route('reviewer', 'GET', `${path}/count`, 'Count the unlabelled documents, and those with predictions')
    .input(inProject)
    .output(z.object({ unlabelled: count, predicted: count })),

  /** Documents that have predictions keep them, with any corrections, unless `replace` is set. */
  start: route('manager', 'POST', `${path}/job`, 'Run a checkpoint over the unlabelled documents')
    .input(inProject.extend({ ...chosenModel, replace: z.boolean().default(false) }))
    .output(nothing),

  cancel: route('manager', 'POST', `${path}/cancel`, 'Stop predicting, and keep what is done')
    .input(inProject)
    .output(nothing),

  list: route('reviewer', 'POST', `${path}/search`, 'List predictions')
    .input(inProject.extend({ ...predictionFilter.shape, ...paging, weakestFirst: z.boolean().default(false) }))
    .output(pageOf(quote.extend({ score: share, edited: z.boolean() }))),

  get: route(
    'reviewer',
    'GET',
    '/projects/{projectId}/documents/{documentId}/prediction',
    "Read a document's predictions",
  )
    .input(inDocument)
    .output(z.object({ text: z.string(), marks: sheetShape })),

  preview: route('manager', 'POST', `${path}/preview`, 'What an edit would change')
    .input(edit)
    .output(
      z.object({
        changed: count,
        /** The commonest changes. `after` is `null` for a prediction that goes. */
        changes: z.array(z.object({ label: id, before: z.string(), after: z.string().nullable(), count })),
      }),
    ),

  edit: route('manager', 'POST', `${path}/edits`, 'Delete, complete or trim many predictions')
    .input(edit)
    .output(z.object({ editId: id, changed: count })),

  /** A document that has been edited or predicted again since stays as it is. */
  undo: route('manager', 'POST', `${path}/edits/{editId}/undo`, 'Take an edit back')
    .input(inProject.extend({ editId: id }))
    .output(nothing),

  /** Nothing is stored. */
  predict: route('reviewer', 'POST', '/projects/{projectId}/predict', 'Predict for texts of your own')
    .input(inProject.extend({ ...chosenModel, texts: z.array(z.string()).min(1).max(200) }))
    .output(
      z.object({
        model: count.describe('The number of the run'),
        documents: z.array(described<object>('A line of Spanloop JSONL')),
      }),
    ),
}
