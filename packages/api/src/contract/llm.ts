import * as z from 'zod'
import { limits } from '../limits.ts'
import { count, id, name, problemShape, sheetShape } from '../shapes.ts'
import { inProject, nothing, route, webAddress } from './route.ts'

const choice = z.object({
  /** Such as `https://api.example.org/v1`. */
  url: webAddress,
  model: name,
  /** Only while this is on are annotators' documents sent. */
  enabled: z.boolean(),
})

const languageModel = choice.extend({
  hasKey: z.boolean(),
  /** Why the last request failed, if it did. */
  failure: problemShape.nullable(),
})
export type LanguageModel = z.infer<typeof languageModel>

const key = z
  .string()
  .trim()
  .max(4000)
  .regex(/^[!-~]*$/, 'A key has only Latin letters, digits and signs, and no spaces')

const draft = z.object({
  documentId: id,
  textRevision: count,
  /** `waiting`: ask again in a moment. */
  state: z.enum(['waiting', 'done']),
  marks: sheetShape,
  failure: problemShape.nullable(),
})
export type Draft = z.infer<typeof draft>

const drafts = z.object({ model: z.string().nullable().describe('null while it is off'), drafts: z.array(draft) })
export type Drafts = z.infer<typeof drafts>

const trial = z.object({
  text: z.string(),
  marks: sheetShape,
  /** How many of its answers were not in the text, or not allowed by the schema. */
  dropped: count,
  /** How many finished passages the prompt held. */
  examples: count,
  milliseconds: count,
})
export type LanguageModelTrial = z.infer<typeof trial>

const path = '/projects/{projectId}/language-model'

export const llm = {
  get: route('manager', 'GET', path, "Read the project's language model, without its key")
    .input(inProject)
    .output(languageModel.nullable()),

  /** Without `key`, the stored one is kept as long as the address stays on the same host. An empty one removes it. */
  set: route('manager', 'PUT', path, 'Set an OpenAI-compatible endpoint to ask for suggestions')
    .input(inProject.extend({ ...choice.shape, key: key.optional() }))
    .output(languageModel),

  delete: route('manager', 'DELETE', path, 'Forget the endpoint, its key and its suggestions')
    .input(inProject)
    .output(nothing),

  /** Works while it is off, too. */
  try: route('manager', 'POST', `${path}/trial`, 'Send the start of one document now, and show the answer')
    .input(inProject)
    .output(trial),

  /** Never waits for the endpoint. Only documents that the caller is labelling with suggestions are answered. */
  drafts: route('annotator', 'POST', `${path}/drafts`, "Read the language model's suggestions, and order missing ones")
    .input(inProject.extend({ documentIds: z.array(id).max(limits.queueLength) }))
    .output(drafts),
}
