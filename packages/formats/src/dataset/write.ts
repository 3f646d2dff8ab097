import type { WriteFormat } from '../options.ts'
import { schemaFileText } from '../schema-file.ts'
import { fileTypeOf, writeCorpus, writeFolder } from '../write.ts'
import { batched, Losses, type OutputFile, type Records, type WriteOptions } from '../writer.ts'
import { type CardFacts, dataCard, PartCounts } from './card.ts'
import { uniformLine } from './features.ts'
import { assignParts, partsOf } from './parts.ts'

export type DatasetOptions = CardFacts & Omit<WriteOptions, 'schema'>

/**
 * The files of a dataset: one for each part, `schema.json`, and a data card with which Hugging Face `datasets` loads the
 * `jsonl` format. `open` is called once for each part and once before, and must give the same records in the same order.
 * Each file must be read to its end before the next is asked for.
 */
export async function* datasetFiles(
  format: WriteFormat,
  open: () => Records,
  options: DatasetOptions,
): AsyncGenerator<OutputFile> {
  const partOf = await assignParts(open, options)
  const writing = { ...options, losses: options.losses ?? new Losses() }
  const parts: PartCounts[] = []
  for (const [part, { name }] of partsOf(options).entries()) {
    async function* records() {
      let position = 0
      for await (const record of open()) {
        if (partOf(position++) !== part) continue
        parts[part]!.add(record)
        yield record
      }
    }
    const folder = writeFolder(format, records(), writing)
    const path = folder ? `${name}/` : `${name}.${fileTypeOf(format).extension}`
    parts.push(new PartCounts(name, path))
    if (folder) for await (const file of folder) yield { ...file, name: path + file.name }
    else
      yield {
        name: path,
        content: format === 'jsonl' ? batched(records(), uniformLine) : writeCorpus(format, records(), writing),
      }
  }
  yield { name: 'schema.json', content: schemaFileText(options.schema) }
  yield { name: 'README.md', content: dataCard(options, format, parts, writing.losses.list()) }
}
