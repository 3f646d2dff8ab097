import type { Schema } from '#core'
import type { Problem, ProblemCode } from '#messages'
import type { OffsetUnit } from './options.ts'
import type { DocumentRecord } from './record.ts'

export type LossCode = Extract<ProblemCode, `loss.${string}`>

/** Counts what a format cannot hold, as it is written. */
export class Losses {
  private readonly counts = new Map<LossCode, number>()

  add(code: LossCode, count = 1): void {
    if (count > 0) this.counts.set(code, (this.counts.get(code) ?? 0) + count)
  }

  /** One sentence for each kind of loss, with its `count`. */
  list(): Problem[] {
    return Array.from(this.counts, ([code, count]) => ({ code, values: { count } }))
  }
}

export interface WriteOptions {
  /** Any schema with the records' label names, for the formats that carry one. */
  readonly schema?: Schema
  /** What offsets count, in formats that leave it open. The default is code points. */
  readonly offsets?: OffsetUnit
  /** The keys of the metadata that get a column of their own in a table. The others share one. */
  readonly metaKeys?: readonly string[]
  readonly losses?: Losses
}

export type Records = AsyncIterable<DocumentRecord> | Iterable<DocumentRecord>

export type WriterOptions = WriteOptions & { readonly losses: Losses }

export interface OutputFile {
  readonly name: string
  readonly content: string | AsyncIterable<string | Uint8Array>
}

export interface Writer {
  readonly extension: string
  readonly mediaType: string
  /** Its columns come from `schema` and `metaKeys`, so these must be complete before the first record. */
  readonly hasColumns?: boolean
  write(records: Records, options: WriterOptions): AsyncIterable<string | Uint8Array>
  /** For a format that is a folder, the files that `write` packs into a zip. */
  files?(records: Records, options: WriterOptions): AsyncIterable<OutputFile>
}

const BATCH_LENGTH = 2 ** 16

/** Joins each record's text into pieces that are large enough to be worth a write. */
export async function* batched(records: Records, textOf: (record: DocumentRecord) => string): AsyncGenerator<string> {
  let batch = ''
  for await (const record of records) {
    batch += textOf(record)
    if (batch.length < BATCH_LENGTH) continue
    yield batch
    batch = ''
  }
  if (batch) yield batch
}

/** `position` counts the records from 1, for formats in which each needs an id. */
export const jsonLinesWriter = (
  lineOf: (record: DocumentRecord, options: WriterOptions, position: number) => string,
): Writer => ({
  extension: 'jsonl',
  mediaType: 'application/x-ndjson',
  write(records, options) {
    let position = 0
    return batched(records, record => lineOf(record, options, ++position))
  },
})

/** Undefined if it is empty, so that JSON leaves it out. */
export const metaOf = ({ meta }: Pick<DocumentRecord, 'meta'>) => (Object.keys(meta).length > 0 ? meta : undefined)
