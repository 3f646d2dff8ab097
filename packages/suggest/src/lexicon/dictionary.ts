import type { LabelId } from '#core'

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
  dictionaries: 100,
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
