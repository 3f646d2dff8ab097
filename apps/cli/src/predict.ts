import { statSync } from 'node:fs'
import { Command, Option } from 'commander'
import { marksOf } from '#core'
import { type DocumentRecord, jsonlLine, namedMarks, openCheckpointFile } from '#formats'
import type { DeviceChoice } from '#trainer'
import { deviceOption } from './device-option.ts'
import { dictionaryOption, readDictionaries } from './dictionary-option.ts'
import { Input, type ReadFlags, withReadOptions } from './input.ts'
import { checkNotInput, writeOutput } from './output.ts'
import { counted, progress, tell } from './terminal.ts'

interface Flags extends ReadFlags {
  readonly output: string
  readonly given?: 'entities' | 'triggers'
  readonly dictionary?: readonly string[]
  readonly device: DeviceChoice
}

/** Enough text to fill the model's batches with windows of like length. */
const CHARACTERS_AT_ONCE = 20_000

/** A document that several annotators have a line for is predicted once, from the first. */
async function* batchesOfDocuments(records: AsyncIterable<DocumentRecord>) {
  const { hashOf } = await import('#trainer')
  const seen = new Set<string>()
  let batch: DocumentRecord[] = []
  let characters = 0
  for await (const record of records) {
    if (record.id !== undefined) {
      const key = hashOf(Buffer.from(JSON.stringify([record.id, record.text])))
      if (seen.has(key)) continue
      seen.add(key)
    }
    batch.push(record)
    characters += record.text.length
    if (characters < CHARACTERS_AT_ONCE) continue
    yield batch
    batch = []
    characters = 0
  }
  yield batch
}

async function openCheckpoint(path: string) {
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) return openCheckpointFile(path)
  const { folderParts, readManifest } = await import('#trainer')
  return { manifest: await readManifest(path), read: folderParts(path).read }
}

async function predict(checkpoint: string, path: string, flags: Flags) {
  const [{ openDevice }, { compileDictionaries, fitSheet, loadModel, withShortIds }] = await Promise.all([
    import('#trainer'),
    import('#suggest'),
  ])
  await checkNotInput(flags.output, [path, checkpoint])
  const { manifest, read } = await openCheckpoint(checkpoint)
  const model = await loadModel(await openDevice(flags.device), manifest, read)
  const match = compileDictionaries(await readDictionaries(flags.dictionary, manifest.schema, flags.encoding))
  const input = new Input([path], flags, manifest.schema)
  const givenKind = flags.given && ({ entities: 'entity', triggers: 'event' } as const)[flags.given]
  const find = (['entity', 'event'] as const).filter(kind => kind !== givenKind)
  let done = 0

  async function* lines() {
    for await (const batch of batchesOfDocuments(input.records())) {
      const requests = batch.map(({ text, parse, marks }) => ({
        text,
        parse,
        given: givenKind && marksOf(marks, givenKind),
      }))
      for (const [i, sheet] of (await model.suggestAll(requests, { find })).entries()) {
        const { id, text, meta, parse } = batch[i]!
        const fitted = flags.dictionary
          ? fitSheet(manifest.schema, sheet, match(text), { only: mark => mark.score !== undefined })
          : sheet
        const marks = namedMarks(input.schema, withShortIds(fitted))
        yield jsonlLine({ id, text, meta, parse, status: 'suggested', marks })
      }
      done += batch.length
      progress(() => `Predicted ${counted(done, 'document')}`)
    }
  }
  await writeOutput(flags.output, lines())
  tell(`Predicted ${counted(done, 'document')}.`)
}

export const predictCommand = withReadOptions(
  new Command('predict')
    .description('Label documents with a checkpoint')
    .argument('<checkpoint>', 'the folder that "train" wrote, or a model downloaded from the studio')
    .argument('<input>', 'a file or folder of documents; their labels are ignored unless --given')
    .requiredOption('-o, --output <file>', 'where to write Spanloop JSONL; - is standard output')
    .addOption(new Option('--given <spans>', "keep the input's spans and link them").choices(['entities', 'triggers']))
    .addOption(dictionaryOption())
    .addOption(deviceOption()),
).action(predict)
