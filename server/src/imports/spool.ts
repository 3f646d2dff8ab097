import { createReadStream } from 'node:fs'
import { appendFile, writeFile } from 'node:fs/promises'
import { batchSize } from '../database/batches.ts'
import type { NewRow } from '../database/tables.ts'
import { linesOf } from '../lines.ts'

/** Rows that are ready to be inserted together. */
export interface Batch {
  readonly documents: NewRow<'documents'>[]
  readonly texts: NewRow<'texts'>[]
  readonly search: { number: number; terms: string }[]
  readonly sets: NewRow<'sets'>[]
  readonly stagedSets: NewRow<'sets'>[]
  readonly suggestions: NewRow<'suggestions'>[]
  readonly parses: NewRow<'parses'>[]
  readonly comments: NewRow<'comments'>[]
}

const emptyBatch = (): Batch => ({
  documents: [],
  texts: [],
  search: [],
  sets: [],
  stagedSets: [],
  suggestions: [],
  parses: [],
  comments: [],
})

const batchCharacters = 100_000

/** Holds an import on disk, a batch to a line, until all of it is known to be sound. */
export class Spool {
  batch = emptyBatch()
  private characters = 0

  private constructor(private readonly path: string) {}

  static async create(path: string) {
    await writeFile(path, '')
    return new Spool(path)
  }

  /** Call after adding a record's rows, with a measure of their size. */
  async added(characters: number) {
    this.characters += characters
    const isFull = Object.values(this.batch).some(rows => rows.length >= batchSize)
    if (isFull || this.characters >= batchCharacters) await this.flush()
  }

  async flush() {
    await appendFile(this.path, `${JSON.stringify(this.batch)}\n`)
    this.batch = emptyBatch()
    this.characters = 0
  }
}

export async function* readSpool(path: string): AsyncGenerator<Batch> {
  for await (const line of linesOf(createReadStream(path))) yield JSON.parse(line)
}
