import { findLabel, type Schema } from '#core'
import { fail, ProblemError } from '#messages'
import { checkPattern, cleanPhrases, type Dictionary, dictionaryLimits, dictionarySize } from '#suggest'
import { fromJson, toJson } from '../database/columns.ts'
import type { Database, Row } from '../database/tables.ts'
import { sha256 } from '../secrets.ts'

export const dictionariesOf = (db: Database, projectId: string) =>
  db.selectFrom('dictionaries').where('projectId', '=', projectId).orderBy('name')

export function toDictionary({ name, kind, label, entries }: Row<'dictionaries'>): Dictionary {
  const tied = { name, ...(label !== null && { label }) }
  const phrases = fromJson(entries)
  return kind === 'pattern' ? { ...tied, kind, pattern: phrases[0]! } : { ...tied, kind, phrases }
}

export const projectDictionaries = async (db: Database, projectId: string): Promise<Dictionary[]> =>
  (await dictionariesOf(db, projectId).selectAll().execute()).map(toDictionary)

/** Those that suggest something. */
export const labelledDictionaries = async (db: Database, projectId: string): Promise<Dictionary[]> =>
  (await dictionariesOf(db, projectId).where('label', 'is not', null).selectAll().execute()).map(toDictionary)

/** Changes whenever any of the project's dictionaries does. */
export async function dictionariesVersion(db: Database, projectId: string): Promise<string> {
  const rows = await dictionariesOf(db, projectId).select(['id', 'revision']).execute()
  return sha256(JSON.stringify(rows.map(row => [row.id, row.revision]))).slice(0, 16)
}

/** The dictionary as it is stored and matched. Fails with what is wrong with it. */
export function tidyDictionary(dictionary: Dictionary): Dictionary {
  if (dictionary.kind === 'pattern') {
    const found = checkPattern(dictionary.pattern)
    if (found) throw new ProblemError(found)
    return dictionary
  }
  const limit = dictionaryLimits.phraseLength
  const phrases = cleanPhrases(dictionary.phrases)
  if (phrases.length === 0) fail('dictionary.empty')
  return phrases.some(phrase => phrase.length > limit)
    ? fail('dictionary.longPhrase', { limit })
    : { ...dictionary, phrases }
}

export function dictionaryColumns(schema: Schema, given: Dictionary) {
  const label = given.label === undefined ? undefined : findLabel(schema, given.label)
  const isSpanLabel = label && label.kind !== 'relation' && label.kind !== 'class'
  if (given.label !== undefined && !isSpanLabel) fail('dictionary.wrongLabel')
  const dictionary = tidyDictionary(given)
  const entries = dictionary.kind === 'pattern' ? [dictionary.pattern] : dictionary.phrases
  return {
    name: dictionary.name,
    kind: dictionary.kind,
    label: label?.id ?? null,
    ...dictionarySize(dictionary),
    preview: [...entries.slice(0, 30).join(' · ')].slice(0, 120).join(''),
    entries: toJson(entries),
  }
}
