import { parse } from 'node:path'
import { Command, InvalidArgumentError, Option } from 'commander'
import {
  Cleaner,
  type CleanUp,
  type CleanUpCounts,
  type DocumentRecord,
  datasetFiles,
  fileTypeOf,
  Losses,
  OFFSET_UNITS,
  type OffsetUnit,
  type OutputFile,
  type Partition,
  schemaFileText,
  WRITE_FORMATS,
  type WriteFormat,
  writeCorpus,
  writeFolder,
  zipped,
} from '#formats'
import { fail } from '#messages'
import { type AgreementReport, agreementReport } from '#metrics'
import { documentsOf } from './agreement.ts'
import { commaList, Input, type ReadFlags, wholeNumber, withReadOptions } from './input.ts'
import { checkNotInput, writeOutput, writeOutputFolder } from './output.ts'
import { counted, tell, warn } from './terminal.ts'

interface ConvertFlags extends ReadFlags, CleanUp, Omit<Partition, 'stratify'> {
  readonly output: string
  readonly to: WriteFormat
  readonly outOffsets?: OffsetUnit
  readonly outSchema?: string
  readonly only?: string
  readonly labelsAs?: 'gold' | 'suggestions'
  readonly stratify?: string
  readonly name?: string
}

const MAX_META_COLUMNS = 200

const STEPS: Record<keyof CleanUpCounts, string> = {
  exactDuplicates: 'Exact duplicates left out',
  nearDuplicates: 'Near-duplicates left out',
  withoutKeyword: 'Left out for having no keyword',
  withExcludedKeyword: 'Left out for having an excluded keyword',
  cut: 'Texts cut into sentences',
  sentences: 'Sentences made',
  tooShort: 'Left out as too short',
  tooLong: 'Left out as too long',
}

function relabelled(record: DocumentRecord, as: ConvertFlags['labelsAs']): DocumentRecord {
  if (!as || record.status !== 'finished') return record
  return { ...record, annotator: undefined, gold: as === 'gold', status: as === 'gold' ? 'finished' : 'suggested' }
}

/** The cleaned records, which can be read several times. Only the first reading prints problems and is counted. */
class Cleaned {
  readonly input: Input
  readonly metaKeys = new Set<string>()
  readonly annotators = new Set<string>()
  private readonly counts = { record: 0, entity: 0, event: 0, argument: 0, relation: 0, class: 0 }
  private first: Cleaner | undefined

  constructor(
    paths: readonly string[],
    private readonly flags: ConvertFlags,
  ) {
    this.input = new Input(paths, flags)
  }

  async *records(): AsyncGenerator<DocumentRecord> {
    const cleaner = new Cleaner(this.flags)
    this.first ??= cleaner
    const isFirst = this.first === cleaner
    const { only, labelsAs } = this.flags
    for await (const whole of this.input.records({ quietly: !isFirst })) {
      if (whole.annotator !== undefined) this.annotators.add(whole.annotator)
      if (only !== undefined && only !== (whole.gold ? 'gold' : whole.annotator)) continue
      for (const record of cleaner.clean(relabelled(whole, labelsAs))) {
        if (isFirst) this.count(record)
        yield record
      }
    }
    if (only !== undefined && this.counts.record === 0)
      fail('input.noSuchAnnotator', { name: only, names: [...this.annotators].join(', ') })
  }

  private count({ marks, meta }: DocumentRecord) {
    this.counts.record++
    for (const mark of marks) this.counts[mark.kind]++
    for (const key in meta) if (this.metaKeys.size < MAX_META_COLUMNS) this.metaKeys.add(key)
  }

  /** The records, read as far as the first, so that what the input declares about its labels is in the schema. */
  async begun(): Promise<AsyncIterable<DocumentRecord>> {
    const rest = this.records()
    const first = await rest.next()
    return (async function* () {
      if (!first.done) yield first.value
      yield* rest
    })()
  }

  /** Of the whole input, whichever sets are written. */
  async agreement(): Promise<AgreementReport | undefined> {
    if (this.annotators.size < 2) return undefined
    const named: DocumentRecord[] = []
    for await (const record of this.input.records({ quietly: true }))
      if (record.annotator !== undefined) named.push(record)
    return agreementReport(this.input.schema, documentsOf(named, []))
  }

  report(output: string) {
    const { counts } = this
    for (const [step, count] of Object.entries(this.first!.counts))
      if (count > 0) tell(`${STEPS[step as keyof CleanUpCounts]}: ${count.toLocaleString('en')}.`)
    const marks = [
      counted(counts.entity, 'entity', 'entities'),
      ...(['event', 'argument', 'relation'] as const).map(kind => counted(counts[kind], kind)),
      ...(counts.class > 0 ? [counted(counts.class, 'class', 'classes')] : []),
    ]
    tell(
      `Converted ${counted(counts.record, 'document')} with ${marks.join(', ')}${output === '-' ? '' : ` to ${output}`}.`,
    )
  }
}

const writeFiles = (output: string, files: AsyncIterable<OutputFile>) =>
  output === '-' || /\.zip$/i.test(output) ? writeOutput(output, zipped(files)) : writeOutputFolder(output, files)

async function convert(paths: string[], flags: ConvertFlags) {
  const { output, to, outSchema, ratios, folds, seed, name } = flags
  const isDataset = (ratios ?? folds ?? name) !== undefined
  if (flags.stratify !== undefined && !ratios && !folds) fail('dataset.nothingToStratify')
  await checkNotInput(output, paths)
  if (outSchema !== undefined) await checkNotInput(outSchema, [...paths, output])
  const cleaned = new Cleaned(paths, flags)
  const { input, metaKeys } = cleaned
  // A table's header and a data card need every label and key before the first record is written.
  if (isDataset || fileTypeOf(to).hasColumns) for await (const _record of cleaned.records());
  const losses = new Losses()
  const options = () => ({ schema: input.schema, metaKeys: [...metaKeys], offsets: flags.outOffsets, losses })

  if (isDataset) {
    const stratify =
      flags.stratify === 'label' ? 'label' : flags.stratify === undefined ? undefined : { meta: flags.stratify }
    if (typeof stratify === 'object' && !metaKeys.has(stratify.meta))
      fail('dataset.noField', { field: stratify.meta, fields: [...metaKeys].join(', ') })
    const facts = {
      name: name ?? parse(output).name,
      ratios,
      folds,
      seed,
      stratify,
      agreement: await cleaned.agreement(),
    } as const
    await writeFiles(
      output,
      datasetFiles(to, () => cleaned.records(), { ...options(), ...facts }),
    )
  } else {
    const records = await cleaned.begun()
    const files = writeFolder(to, records, options())
    await (files ? writeFiles(output, files) : writeOutput(output, writeCorpus(to, records, options())))
  }
  if (outSchema !== undefined) await writeOutput(outSchema, [schemaFileText(input.schema)])
  losses.list().forEach(warn)
  cleaned.report(output)
}

function ratiosIn(text: string): Partition['ratios'] {
  const sizes = text.split(/[:：,/]/).map(Number)
  const [train = 0, dev = 0, test = 0] = sizes
  if (sizes.length === 3 && sizes.every(size => size >= 0 && Number.isFinite(size)) && train > 0)
    return [train, dev, test]
  throw new InvalidArgumentError('Give the sizes of train, dev and test, such as 8:1:1.')
}

export const convertCommand = withReadOptions(
  new Command('convert')
    .description('Convert files or folders from one format to another, and clean up or split them')
    .argument('<input...>', 'files, folders or zips; the format is recognised')
    .requiredOption('-o, --output <path>', 'a file, or - for standard output; for brat and datasets a folder or a .zip')
    .addOption(new Option('--to <format>', 'the format to write').choices(WRITE_FORMATS).default('jsonl'))
    .addOption(
      new Option('--out-offsets <unit>', 'what offsets count in a doccano file (default: code-points)').choices(
        OFFSET_UNITS,
      ),
    )
    .option('--out-schema <file>', 'also write the schema file')
    .option('--only <whose>', 'write only the sets of one annotator, or "gold"')
    .addOption(
      new Option('--labels-as <kind>', 'write finished work as gold or as suggestions').choices([
        'gold',
        'suggestions',
      ]),
    ),
)
  .optionsGroup('Cleaning up:')
  .addOption(new Option('--duplicates <kind>', 'leave out repeated texts').choices(['exact', 'near']))
  .option('--keywords <words>', 'keep only texts with one of these, with commas between', commaList)
  .option('--exclude-keywords <words>', 'leave out texts with one of these', commaList)
  .option('--sentences', 'cut unlabelled texts into sentences')
  .option('--min-length <n>', 'leave out texts with fewer characters', wholeNumber(0))
  .option('--max-length <n>', 'leave out texts with more characters', wholeNumber(1))
  .optionsGroup('Making a dataset, with a schema file and a data card:')
  .option('--ratios <sizes>', 'split into train, dev and test, such as 8:1:1', ratiosIn)
  .addOption(new Option('--folds <k>', 'split into k equal parts').argParser(wholeNumber(2, 100)).conflicts('ratios'))
  .option('--stratify <by>', '"label", or the name of a metadata field')
  .option('--seed <n>', 'of the split (default: 0)', wholeNumber(0))
  .option('--name <name>', 'the title of the data card')
  .action(convert)
