/** An experiment's files, which are kept among the checkpoints' parts. For tasks: they may be large. */
import { readFile, writeFile } from 'node:fs/promises'
import type { Schema, Sheet } from '#core'
import type { DataSplit, DatasetDocument } from '#formats'
import { fail } from '#messages'
import type { Dictionary } from '#suggest'
import { sha256 } from '../secrets.ts'

const version = 1

/** All that an experiment needs, as it was when the experiment was made. A document's id is its name in the project. */
export interface Dataset {
  readonly schema: Schema
  readonly dictionaries: readonly Dictionary[]
  readonly documents: readonly DatasetDocument[]
  readonly splits: readonly DataSplit[]
}

export interface Predictions {
  /** One for each test document of the trial's fold, in order. */
  readonly sheets: readonly Sheet[]
  /** For imported predictions: the dataset's, with whatever else they use. */
  readonly schema?: Schema
}

export async function readLabFile<Content extends Dataset | Predictions>(path: string): Promise<Content> {
  const content = JSON.parse(await readFile(path, 'utf8'))
  return content.version > version ? fail('lab.newer') : content
}

/** Gives the file's hash. */
export async function writeLabFile(path: string, content: Dataset | Predictions): Promise<string> {
  const text = JSON.stringify({ version, ...content })
  await writeFile(path, text)
  return sha256(text)
}
