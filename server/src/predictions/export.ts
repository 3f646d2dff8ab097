import { createWriteStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import type { Schema, Sheet } from '#core'
import { type DocumentRecord, fileTypeOf, namedMarks, writeCorpus } from '#formats'
import { fromJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { metaColumns } from '../exports/corpus.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject } from '../projects/store.ts'
import { scanPredictions } from './store.ts'

/** Those that can say that a line is the model's and no person's. */
export const predictionFormats = ['jsonl', 'xlsx', 'csv'] as const

type Predicted = Pick<DocumentRecord, 'id' | 'text' | 'meta'> & { marks: Sheet; model: number }

export function modelRecord(schema: Schema, { model, marks, ...document }: Predicted): DocumentRecord {
  const source = `model ${model}`
  return {
    ...document,
    annotator: source,
    status: 'suggested',
    marks: namedMarks(schema, marks).map(mark => ({ ...mark, origin: { ...mark.origin, kind: 'model', source } })),
  }
}

export async function writePredictions(
  db: Database,
  { projectId, format, path }: { projectId: string; format: (typeof predictionFormats)[number]; path: string },
) {
  const project = await loadProject(db, projectId)
  const schema = await loadSchema(db, project)
  const scan = () => scanPredictions(db, project, schema)
  async function* records() {
    for await (const { name, text, meta, marks, model } of scan())
      yield modelRecord(schema, { id: name, text, meta: fromJson(meta), marks, model })
  }
  const metaKeys = fileTypeOf(format).hasColumns ? await metaColumns(scan()) : []
  await pipeline(writeCorpus(format, records(), { schema, metaKeys }), createWriteStream(path))
}
