import * as z from 'zod'
import type { Dictionary, LexiconData } from '#suggest'
import { count, described, id, name } from '../shapes.ts'
import { inProject, nothing, route } from './route.ts'

const tied = { name, label: id.optional().describe('The entity type, event type or role that it suggests') }

export const dictionaryShape: z.ZodType<Dictionary, Dictionary> = z.discriminatedUnion('kind', [
  z.object({ ...tied, kind: z.literal('phrases'), phrases: z.array(z.string()).readonly() }),
  z.object({ ...tied, kind: z.literal('pattern'), pattern: z.string().describe('A regular expression') }),
])

const summary = z.object({
  id,
  ...tied,
  kind: z.enum(['phrases', 'pattern']),
  phrases: count,
  /** Its first phrases, or the start of its pattern. */
  preview: z.string(),
})
export type DictionarySummary = z.infer<typeof summary>

const stored = z.object({ id, revision: count, dictionary: dictionaryShape })
export type StoredDictionary = z.infer<typeof stored>

const trial = z.object({
  /** How many documents were searched, from the first on, and how many of them had a match. */
  searched: count,
  matchedDocuments: count,
  matches: count,
  frequent: z.array(z.object({ text: z.string(), count })),
  lines: z.array(z.object({ documentId: id, before: z.string(), text: z.string(), after: z.string() })),
})
export type DictionaryTrial = z.infer<typeof trial>

const versions = z.object({ lexicon: z.string(), dictionaries: z.string() })

const lexicon = z.object({
  versions,
  /** Each is absent if the caller has that version already. */
  lexicon: described<LexiconData>('Each phrase with its label, and how often it was right and was seen').optional(),
  dictionaries: z.array(dictionaryShape).optional().describe('Those that suggest a label'),
})
export type LexiconUpdate = z.infer<typeof lexicon>

const inDictionary = inProject.extend({ dictionaryId: id })
const all = '/projects/{projectId}/dictionaries'
const one = `${all}/{dictionaryId}` as const

export const dictionaries = {
  list: route('annotator', 'GET', all, "List a project's dictionaries and patterns")
    .input(inProject)
    .output(z.array(summary)),

  get: route('annotator', 'GET', one, 'Read a dictionary').input(inDictionary).output(stored),

  create: route('manager', 'POST', all, 'Add dictionaries, all or none')
    .input(inProject.extend({ dictionaries: z.array(dictionaryShape).min(1) }))
    .output(z.array(id)),

  /** Refused if `revision` is not the latest. */
  update: route('manager', 'PUT', one, 'Replace a dictionary')
    .input(inDictionary.extend({ revision: count, dictionary: dictionaryShape }))
    .output(nothing),

  delete: route('manager', 'DELETE', one, 'Delete a dictionary').input(inDictionary).output(nothing),

  /** Stores nothing. */
  readFile: route('manager', 'POST', '/projects/{projectId}/dictionary-file', 'Read the word lists in a file')
    .input(inProject.extend({ name, file: z.file(), encoding: name.optional() }))
    .output(z.array(dictionaryShape)),

  try: route('manager', 'POST', '/projects/{projectId}/dictionary-trial', 'See what a dictionary would match')
    .input(inProject.extend({ dictionary: dictionaryShape }))
    .output(trial),

  lexicon: route('annotator', 'POST', '/projects/{projectId}/lexicon', 'Read what the editor suggests from')
    .input(inProject.extend({ known: versions.optional() }))
    .output(lexicon),
}
