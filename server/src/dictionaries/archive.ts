import * as z from 'zod'
import { checkPattern, dictionaryLimits } from '#suggest'
import { int, json, text } from '../archives/columns.ts'

const phrases = json(z.array(text.min(1).max(dictionaryLimits.phraseLength)).max(dictionaryLimits.phrases))
const pattern = json(z.tuple([text.refine(source => !checkPattern(source))]))

export const dictionaryRows = {
  dictionaries: z
    .object({
      id: text,
      projectId: text,
      name: text,
      kind: z.enum(['phrases', 'pattern']),
      label: text.nullable(),
      revision: int,
      phrases: int,
      characters: int,
      preview: text,
      entries: text,
    })
    .refine(({ kind, entries }) => (kind === 'pattern' ? pattern : phrases).safeParse(entries).success),
}
