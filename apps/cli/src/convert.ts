import { Command, Option } from 'commander'
import {
  type DocumentRecord,
  fileTypeOf,
  Losses,
  OFFSET_UNITS,
  type OffsetUnit,
  schemaFileText,
  WRITE_FORMATS,
  type WriteFormat,
  writeCorpus,
  writeFolder,
} from '#formats'
import { Input, type ReadFlags, withReadOptions } from './input.ts'
import { checkNotInput, writeOutput, writeOutputFolder } from './output.ts'
import { counted, tell, warn } from './terminal.ts'

interface ConvertFlags extends ReadFlags {
  readonly output: string
  readonly to: WriteFormat
  readonly outOffsets?: OffsetUnit
  readonly outSchema?: string
}

const MAX_META_COLUMNS = 200

/** Reads the input once to learn its roles and the keys of its metadata, which a table's header lists. */
async function surveyed(input: Input): Promise<string[]> {
  const keys = new Set<string>()
  for await (const { meta } of input.records()) for (const key in meta) if (keys.size < MAX_META_COLUMNS) keys.add(key)
  return [...keys]
}

async function convert(paths: string[], flags: ConvertFlags) {
  const { output, to, outSchema } = flags
  await checkNotInput(output, paths)
  if (outSchema !== undefined) await checkNotInput(outSchema, [...paths, output])
  const input = new Input(paths, flags)
  const metaKeys = fileTypeOf(to).hasColumns ? await surveyed(input) : undefined
  const read = input.records({ quietly: metaKeys !== undefined })
  // What the input declares about its labels comes before its first record, and a writer may need it.
  const first = await read.next()
  const counts = { record: 0, entity: 0, event: 0, argument: 0, relation: 0, class: 0 }
  async function* records(): AsyncGenerator<DocumentRecord> {
    for (let next = first; !next.done; next = await read.next()) {
      counts.record++
      for (const mark of next.value.marks) counts[mark.kind]++
      yield next.value
    }
  }

  const options = { schema: input.schema, metaKeys, offsets: flags.outOffsets, losses: new Losses() }
  const files = output === '-' || /\.zip$/i.test(output) ? undefined : writeFolder(to, records(), options)
  await (files ? writeOutputFolder(output, files) : writeOutput(output, writeCorpus(to, records(), options)))
  if (outSchema !== undefined) await writeOutput(outSchema, [schemaFileText(input.schema)])
  options.losses.list().forEach(warn)
  const marks = [
    counted(counts.entity, 'entity', 'entities'),
    counted(counts.event, 'event'),
    counted(counts.argument, 'argument'),
    counted(counts.relation, 'relation'),
    ...(counts.class > 0 ? [counted(counts.class, 'class', 'classes')] : []),
  ]
  tell(
    `Converted ${counted(counts.record, 'document')} with ${marks.join(', ')}${output === '-' ? '' : ` to ${output}`}.`,
  )
}

export const convertCommand = withReadOptions(
  new Command('convert')
    .description('Convert files or folders from one format to another')
    .argument('<input...>', 'files, folders or zips; the format is recognised')
    .requiredOption('-o, --output <path>', 'the file to write, a folder for brat, or - for standard output')
    .addOption(new Option('--to <format>', 'the format to write').choices(WRITE_FORMATS).default('jsonl'))
    .addOption(
      new Option('--out-offsets <unit>', 'what offsets count in a doccano file (default: code-points)').choices(
        OFFSET_UNITS,
      ),
    )
    .option('--out-schema <file>', 'also write the schema file'),
).action(convert)
