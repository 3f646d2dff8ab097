import { type Command, InvalidArgumentError, Option } from 'commander'
import type { Schema } from '#core'
import {
  type DocumentRecord,
  OFFSET_UNITS,
  READ_FORMATS,
  type ReadFormat,
  type ReadOptions,
  readCorpus,
  readSchema,
  SchemaMapper,
  sourcesAt,
  TEXT_SPLITS,
} from '#formats'
import { describe, fail } from '#messages'
import { clearProgress, counted, language, progress, tell, warn } from './terminal.ts'

/** What `withReadOptions` adds to a command's options. */
export interface ReadFlags extends Omit<ReadOptions, 'format'> {
  readonly from?: ReadFormat
  readonly schema?: string
  readonly skipBad?: boolean
}

export const commaList = (text: string) => text.split(/[,，]/).map(each => each.trim())

export const wholeNumber =
  (least: number, most = 999_999_999) =>
  (text: string) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text)
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most.toLocaleString('en')}.`)
  }

export const withReadOptions = (command: Command) =>
  command
    .optionsGroup('Reading:')
    .option('--schema <file>', 'the schema file; without it, the schema is inferred')
    .addOption(new Option('--from <format>', 'the format, where it is not to be recognised').choices(READ_FORMATS))
    .option('--skip-bad', 'leave out the lines and files that are reported, instead of stopping')
    .option('--encoding <name>', 'such as utf-8, gb18030 or utf-16')
    .option('--text-column <name>', 'the column or JSON key that holds the text')
    .addOption(new Option('--split <by>', 'what one document of a plain text file is').choices(TEXT_SPLITS))
    .addOption(new Option('--offsets <unit>', "what doccano's offsets count").choices(OFFSET_UNITS))
    .addOption(
      new Option('--empty <status>', 'what a doccano or brat document without annotations is').choices([
        'unlabelled',
        'finished',
      ]),
    )
    .option('--triggers <labels>', 'span labels that mark triggers, with commas; * stands for the type', commaList)
    .addOption(
      new Option('--roles <source>', 'where the roles of such events come from').choices(['relations', 'labels']),
    )

/** Past this, problems are counted but not printed. */
const MAX_LISTED = 1000

/** Files and folders as a stream of records. Problems are printed as they come, and stop the command at the end. */
export class Input {
  private mapper: SchemaMapper | undefined

  /** `base` is a schema to extend, such as that of another input. It takes the place of `--schema`. */
  constructor(
    private readonly paths: readonly string[],
    private readonly flags: ReadFlags = {},
    private readonly base?: Schema,
  ) {}

  /** What was given, declared and used so far. Its label ids are made from names, as the records' are. */
  get schema(): Schema {
    return (this.mapper ?? new SchemaMapper()).schema
  }

  /** `quietly` is for a second reading, whose problems have been printed. */
  async *records({ quietly = false } = {}): AsyncGenerator<DocumentRecord> {
    const { flags } = this
    const extend = (schema?: Schema) => new SchemaMapper(schema, { revision: 0 })
    const given = this.base ?? (flags.schema === undefined ? undefined : await schemaAt(flags.schema))
    if (given) this.mapper ??= extend(given)
    const counts = { record: 0, problem: 0, note: 0 }
    for await (const item of readCorpus(await sourcesAt(this.paths), { ...flags, format: flags.from })) {
      if (item.kind === 'file') continue
      if (item.kind === 'schema') {
        if (this.mapper) this.mapper.declare(item.schema)
        else this.mapper = extend(item.schema)
        continue
      }
      counts[item.kind]++
      if (item.kind === 'record') {
        this.mapper ??= extend()
        yield { ...item.record, marks: this.mapper.adopt(item.record.marks) }
        progress(() => `Read ${counted(counts.record, 'document')}`)
      } else if (quietly || counts[item.kind] > MAX_LISTED) continue
      else if (item.kind === 'note') warn(item.problem)
      else tell(describe(item.problem, language))
    }
    clearProgress()
    if (quietly) return
    if (counts.note > MAX_LISTED) tell(`${counted(counts.note - MAX_LISTED, 'more warning')} not shown.`)
    if (counts.problem > 0 && !flags.skipBad) fail('input.blocked', { count: counts.problem })
    if (counts.problem > 0) tell(`Skipped what was reported: ${counted(counts.problem, 'problem')}.`)
    if (counts.record === 0) fail('input.empty', { path: this.paths.join(', ') })
  }
}

async function schemaAt(path: string): Promise<Schema> {
  const [source] = await sourcesAt([path])
  return readSchema(source && !source.incidental ? source : fail('file.isFolder', { path }))
}

/** Reads the whole of an input into memory. */
export async function loadCorpus(...given: ConstructorParameters<typeof Input>) {
  const input = new Input(...given)
  const records: DocumentRecord[] = []
  for await (const record of input.records()) records.push(record)
  return { schema: input.schema, records }
}
