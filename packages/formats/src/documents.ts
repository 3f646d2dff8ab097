import { type Example, groupBy, type Schema } from '#core'
import { maskDisputes } from '#metrics'
import type { DocumentRecord } from './record.ts'

/** A text with every record about it. */
export interface CorpusDocument {
  /** The records' own id if they have one that no other text has, and otherwise one made from the position. */
  readonly id: string
  readonly text: string
  readonly records: readonly DocumentRecord[]
}

/** Gathers the records that have the same key. One person's second record with a key starts a second document. */
export function groupDocuments(
  records: readonly DocumentRecord[],
  keyOf = (record: DocumentRecord) => JSON.stringify([record.id, record.text]),
): CorpusDocument[] {
  const authorOf = ({ gold, annotator, status }: DocumentRecord) =>
    JSON.stringify([gold, annotator, status === 'finished'])
  const groups = [...groupBy(records, keyOf).values()].flatMap(alike => {
    const copies: DocumentRecord[][] = []
    for (const own of groupBy(alike, authorOf).values()) {
      own.forEach((record, n) => {
        copies[n] ??= []
        copies[n].push(record)
      })
    }
    return copies
  })
  const taken = new Set<string>()
  return groups.map((group, i) => {
    let id = group[0]!.id ?? `#${i + 1}`
    while (taken.has(id)) id += `#${i + 1}`
    taken.add(id)
    return { id, text: group[0]!.text, records: group }
  })
}

/** What a document teaches: its gold, or else its finished sets with their disputes masked. Undefined if it has neither. */
export function exampleOf(schema: Schema, { id, text, records }: CorpusDocument): Example | undefined {
  const finished = records.filter(record => record.status === 'finished')
  const gold = finished.filter(record => record.gold)
  if (finished.length === 0) return undefined
  const parse = records.find(record => record.parse)?.parse
  return { id, text, ...maskDisputes(schema, gold.length > 0 ? gold : finished), ...(parse && { parse }) }
}

export const examplesOf = (schema: Schema, records: readonly DocumentRecord[]): Example[] =>
  groupDocuments(records).flatMap(document => exampleOf(schema, document) ?? [])
