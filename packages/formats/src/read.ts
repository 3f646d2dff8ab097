import { posix } from 'node:path'
import type { Schema } from '#core'
import { fail, ProblemError, problem } from '#messages'
import { ANNOTATION_EXTENSIONS, readBrat } from './brat/read.ts'
import { readCec } from './cec.ts'
import { readConll } from './conll.ts'
import { doccanoReader } from './doccano.ts'
import { readDocx } from './docx.ts'
import { readDuee } from './duee.ts'
import { readDuie } from './duie.ts'
import { readDygie } from './dygie.ts'
import { readJsonl } from './jsonl.ts'
import { readLabelStudio } from './label-studio.ts'
import { LIMITS, type ReadOptions } from './options.ts'
import { extensionOf, withoutExtension } from './paths.ts'
import { note, type Reader, refusal } from './reader.ts'
import { CONLL_EXTENSIONS, recognise, type TextFormat } from './recognise.ts'
import type { ReadItem } from './record.ts'
import { parseSchemaFile } from './schema-file.ts'
import { mayBeSchema, schemaIn } from './schemas.ts'
import { checkSize, firstBytes, openText, placed, type Source, wholeText } from './source.ts'
import { readCsv } from './tables/csv.ts'
import { readXlsx } from './tables/xlsx.ts'
import { readText } from './text.ts'
import { readTextee } from './textee.ts'
import { isZip, zipEntries } from './zip.ts'

const readers: Record<TextFormat, Reader> = {
  jsonl: readJsonl,
  text: readText,
  doccano: doccanoReader(false),
  uie: doccanoReader(true),
  brat: readBrat,
  cec: readCec,
  csv: readCsv,
  'label-studio': readLabelStudio,
  duee: readDuee,
  duie: readDuie,
  conll: readConll,
  dygie: readDygie,
  textee: readTextee,
}

const officeReaders = { xlsx: readXlsx, docx: readDocx }

const isOffice = (format: string | undefined) => format === 'xlsx' || format === 'docx'

/** What is read in a folder or a zip. Any other file must be named by itself. */
const CORPUS_EXTENSIONS = [
  'txt',
  'text',
  'md',
  'json',
  'jsonl',
  'ndjson',
  'xml',
  'csv',
  'tsv',
  'xlsx',
  'docx',
  'zip',
  ...ANNOTATION_EXTENSIONS,
  ...CONLL_EXTENSIONS,
]

const isAboutCorpus = (name: string) =>
  /^(~\$|(readme|licen[cs]e)(\.|$)|(visual|tools|kb_shortcuts)\.conf$)/i.test(posix.basename(name))

const isCorpusFile = ({ name, incidental }: Source) =>
  !incidental ||
  posix.basename(name) === 'annotation.conf' ||
  (CORPUS_EXTENSIONS.includes(extensionOf(name)) && !isAboutCorpus(name))

async function* readSource(
  source: Source,
  all: ReadonlyMap<string, Source>,
  options: ReadOptions,
): AsyncGenerator<ReadItem> {
  const { name } = source
  const beside = (extension: string) => all.has(`${withoutExtension(name)}.${extension}`)
  if (ANNOTATION_EXTENSIONS.includes(extensionOf(name))) return beside('txt') ? undefined : fail('brat.noText')
  checkSize(source.size, LIMITS.fileBytes)
  const wanted = options.format
  const office = isOffice(wanted) && extensionOf(name) !== 'zip' ? wanted : extensionOf(name)
  if (isOffice(office)) {
    yield { kind: 'file', file: name, format: office }
    return yield* officeReaders[office](source, options)
  }
  const start = Buffer.from(await firstBytes(source, 8))
  if (start.toString('hex') === 'd0cf11e0a1b11ae1') fail('office.notZip')
  if (start.toString('latin1').startsWith('%PDF-')) fail('file.pdf')
  if (isZip(start)) {
    if (source.archive) fail('zip.nested')
    return yield* readCorpus(await zipEntries(source), options)
  }

  const file = await openText(source, options.encoding)
  if (file.head.includes('\0')) fail('file.notText')
  const isBrat = extensionOf(name) === 'txt' && ANNOTATION_EXTENSIONS.some(beside)
  const schema = isBrat || options.format === 'text' ? undefined : await schemaIn(file)
  if (schema) return yield { kind: 'schema', schema }
  const format = wanted && !isOffice(wanted) ? wanted : isBrat ? 'brat' : await recognise(file)
  yield { kind: 'file', file: name, format, encoding: file.encoding }
  if (!options.encoding && !file.encoding.startsWith('utf'))
    yield note(problem('encoding.guessed', { encoding: file.encoding }), { file: name })
  yield* readers[format](file, options, other => all.get(other) && openText(all.get(other)!, options.encoding))
}

/** Reads files of any format that Spanloop knows, as a stream. Bad input is yielded as a problem, never thrown. */
export async function* readCorpus(sources: readonly Source[], options: ReadOptions = {}): AsyncGenerator<ReadItem> {
  const all = new Map(sources.map(source => [source.name, source]))
  for (const source of sources.toSorted((a, b) => Number(mayBeSchema(b.name)) - Number(mayBeSchema(a.name)))) {
    const place = { file: source.name }
    try {
      if (isCorpusFile(source)) yield* readSource(source, all, options)
      else if (!isAboutCorpus(source.name)) yield note(problem('file.passedOver'), place)
    } catch (error) {
      yield refusal(error, place)
    }
  }
}

/** The schema in Spanloop's schema file or another tool's. Its label ids are `nameId`s. Throws if it is neither. */
export async function readSchema(source: Source): Promise<Schema> {
  try {
    const file = await openText(source)
    return (await schemaIn(file)) ?? parseSchemaFile(await wholeText(file))
  } catch (error) {
    throw error instanceof ProblemError ? new ProblemError(placed(error.problem, { file: source.name })) : error
  }
}
