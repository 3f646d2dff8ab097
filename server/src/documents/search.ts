import { sql } from 'kysely'
import type { Database } from '../database/tables.ts'

// The index holds terms that we make, since a database's own tokenizers cannot find a two-character Chinese word.

const unspaced =
  '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}'
const runs = new RegExp(`([${unspaced}]+)|(?:(?![${unspaced}])[\\p{L}\\p{M}\\p{N}])+`, 'gu')

/**
 * A word is one term. In a script without spaces each character is one, joined to the next if there is any: a bigram,
 * whose first character the index's prefixes hold as a unigram.
 */
function termsOf(text: string): string[] {
  const terms: string[] = []
  for (const [run, unspacedRun] of text.normalize('NFKC').toLowerCase().matchAll(runs)) {
    const characters = unspacedRun ? [...unspacedRun] : [run]
    for (let i = 0; i < characters.length; i++) terms.push(characters[i]! + (characters[i + 1] ?? ''))
  }
  return terms
}

export const indexEntry = (text: string) => termsOf(text).join(' ')

interface Indexed {
  readonly serial: number
}

const projectSpan = 2 ** 32
const keyOf = (project: Indexed, number: number) => sql`cast(${project.serial * projectSpan + number} as integer)`

export async function addToIndex(
  tx: Database,
  project: Indexed,
  entries: readonly { number: number; terms: string }[],
) {
  const rows = entries.map(({ number, terms }) => sql`(${keyOf(project, number)}, ${terms})`)
  if (rows.length > 0) await sql`insert or replace into search (rowid, terms) values ${sql.join(rows)}`.execute(tx)
}

export async function dropFromIndex(tx: Database, project: Indexed, numbers: readonly number[]) {
  const keys = numbers.map(number => keyOf(project, number))
  if (keys.length > 0) await sql`delete from search where rowid in (${sql.join(keys)})`.execute(tx)
}

export const phrasesOf = (query: string) =>
  (query.match(/["“][^"“”]*["”]|\S+/g) ?? []).map(phrase => phrase.replace(/["“”]/g, ''))

/** Documents that hold every word or "quoted phrase" of the query. The end of each may be the beginning of a word. */
export function matchesQuery(project: Indexed, query: string) {
  const phrases = phrasesOf(query).map(indexEntry).filter(Boolean)
  if (phrases.length === 0) return sql<boolean>`false`
  return sql<boolean>`documents.number in (
    select rowid - ${keyOf(project, 0)} from search
    where search match ${phrases.map(phrase => `"${phrase}" *`).join(' AND ')}
      and rowid > ${keyOf(project, 0)} and rowid < ${keyOf(project, projectSpan)})`
}
