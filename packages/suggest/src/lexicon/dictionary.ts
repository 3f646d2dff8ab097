import type { LabelId } from '#core'
import { fail, ProblemError, problem } from '#messages'

interface DictionaryBase {
  /** Unique in its project. */
  readonly name: string
  /** The entity type, event type or role that its matches are suggested as. Without one it is a plain word list. */
  readonly label?: LabelId
}

export interface PhraseList extends DictionaryBase {
  readonly kind: 'phrases'
  readonly phrases: readonly string[]
}

export interface Pattern extends DictionaryBase {
  readonly kind: 'pattern'
  /** A regular expression. If it has a group named `span`, only that part is the match. */
  readonly pattern: string
}

export type Dictionary = PhraseList | Pattern

/** Lengths are in UTF-16 units. `phrases` and `characters` count all of a project's dictionaries together. */
export const dictionaryLimits = {
  dictionaries: 200,
  phrases: 200_000,
  characters: 2_000_000,
  phraseLength: 100,
  patternLength: 2000,
} as const

/** Without blank lines, repeats, invisible characters and the spacing that a spreadsheet or a PDF leaves. */
export function cleanPhrases(phrases: Iterable<string>): string[] {
  const clean = new Set<string>()
  for (const phrase of phrases)
    clean.add(
      phrase
        .replace(/[\0\u200b\u2060\ufeff]/g, '')
        .replace(/\s+/g, ' ')
        .trim(),
    )
  clean.delete('')
  return [...clean]
}

/** Makes dictionaries of the lists that a file holds. Fails if it has no phrase, or one that is too long. */
export function phraseListsOf(
  file: string,
  lists: readonly (Pick<PhraseList, 'name' | 'label'> & { phrases: readonly { line: number; text: string }[] })[],
): PhraseList[] {
  const limit = dictionaryLimits.phraseLength
  const long = lists.flatMap(list => list.phrases).find(({ text }) => text.trim().length > limit)
  if (long) throw new ProblemError({ ...problem('dictionary.longPhrase', { limit }), file, line: long.line })
  const read = lists
    .map(list => ({ ...list, kind: 'phrases' as const, phrases: cleanPhrases(list.phrases.map(({ text }) => text)) }))
    .filter(list => list.phrases.length > 0)
  if (read.length === 0) throw new ProblemError({ ...problem('dictionary.empty'), file })
  return read
}

export function dictionarySize(dictionary: Dictionary): { phrases: number; characters: number } {
  if (dictionary.kind === 'pattern') return { phrases: 0, characters: dictionary.pattern.length }
  const { phrases } = dictionary
  return { phrases: phrases.length, characters: phrases.reduce((sum, phrase) => sum + phrase.length, 0) }
}

/** Fails if dictionaries of these sizes are more than a project may have. */
export function checkDictionarySizes(sizes: readonly ReturnType<typeof dictionarySize>[]): void {
  const { dictionaries, phrases, characters } = dictionaryLimits
  const total = (key: 'phrases' | 'characters') => sizes.reduce((sum, size) => sum + size[key], 0)
  if (sizes.length > dictionaries) fail('dictionary.tooMany', { limit: dictionaries })
  if (total('phrases') > phrases || total('characters') > characters)
    fail('dictionary.tooLarge', { phrases: phrases.toLocaleString('en'), characters: characters.toLocaleString('en') })
}
