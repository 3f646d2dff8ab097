import { posix } from 'node:path'
import type { Schema } from '#core'
import { fail, ProblemError, problem } from '#messages'
import { ANNOTATION_EXTENSIONS, annotatorFolders, readBrat } from './brat/read.ts'
import { readCec } from './cec.ts'
import { readConll } from './conll.ts'
import { parsesBeside, withParses } from './conllu/beside.ts'
import { readConllu } from './conllu/read.ts'
import { doccanoReader } from './doccano.ts'
import { readDocx } from './docx.ts'
import { readDuee } from './duee.ts'
import { readDuie } from './duie.ts'
import { readDygie } from './dygie.ts'
import { readHtml } from './html.ts'
import { firstObject, isObject } from './json.ts'
import { readJsonl } from './jsonl.ts'
import { readLabelStudio } from './label-studio.ts'
import { LIMITS, type ReadOptions } from './options.ts'
import { extensionOf, withoutExtension } from './paths.ts'
import { readPdf } from './pdf.ts'
import { type BinaryReader, note, type ReadContext, type Reader, refusal } from './reader.ts'
import {
  type BinaryFormat,
  EXTENSIONS,
  isBinary,
  isJson,
  recognise,
  recogniseBinary,
  type TextFormat,
} from './recognise.ts'
import type { ReadItem } from './record.ts'
import { parseSchemaFile } from './schema-file.ts'
import { mayBeSchema, schemaIn } from './schemas.ts'
import { checkSize, heldIfSmall, openText, placed, type Source, wholeText } from './source.ts'
import { readCsv } from './tables/csv.ts'
import { readXlsx } from './tables/xlsx.ts'
import { readText } from './text.ts'
import { readTextee } from './textee.ts'
import { zipEntries } from './zip.ts'

const textReaders: Record<TextFormat, Reader> = {
  jsonl: readJsonl,
  text: readText,
  csv: readCsv,
  html: readHtml,
  doccano: doccanoReader(false),
  uie: doccanoReader(true),
  'label-studio': readLabelStudio,
  brat: readBrat,
  duee: readDuee,
  duie: readDuie,
  conll: readConll,
  dygie: readDygie,
  textee: readTextee,
  cec: readCec,
  conllu: readConllu,
}

const binaryReaders: Record<BinaryFormat, BinaryReader> = { xlsx: readXlsx, docx: readDocx, pdf: readPdf }

/** What comes along with a corpus: its description, brat's display settings, Office's locks, a saved page's pictures. */
const COMPANION = /(^|\/)(~\$[^/]*|(readme|licen[cs]e)(\.\w+)?|(visual|tools|kb_shortcuts)\.conf)$/i

function isCompanion({ name }: Source, all: ReadonlyMap<string, Source>): boolean {
  const page = /^(.+?)[_.]files\//.exec(name)?.[1]
  return COMPANION.test(name) || (page !== undefined && (all.has(`${page}.html`) || all.has(`${page}.htm`)))
}

const hasKnownName = ({ name }: Source) =>
  posix.basename(name) === 'annotation.conf' || [...EXTENSIONS, ...ANNOTATION_EXTENSIONS].includes(extensionOf(name))

const holdsDocuments = (source: Source) =>
  (!source.incidental || hasKnownName(source)) && !['zip', ...ANNOTATION_EXTENSIONS].includes(extensionOf(source.name))

type Heading = Extract<ReadItem, { kind: 'file' }>

/** A reader's items under their heading, which waits for the first of them so that it can list the columns. */
async function* headed(
  heading: Heading,
  read: (sawColumns: ReadContext['sawColumns']) => AsyncIterable<ReadItem>,
): AsyncGenerator<ReadItem> {
  let waiting: Heading | undefined = heading
  const sawColumns = (columns: readonly string[]) => {
    waiting &&= { ...waiting, columns }
  }
  try {
    for await (const item of read(sawColumns)) {
      if (waiting) yield waiting
      waiting = undefined
      yield item
    }
  } catch (error) {
    if (waiting) yield waiting
    throw error
  }
  if (waiting) yield waiting
}

async function* readSource(
  given: Source,
  { all, folders }: { all: ReadonlyMap<string, Source>; folders: ReadonlySet<string> },
  options: ReadOptions,
): AsyncGenerator<ReadItem> {
  const { name } = given
  const beside = (extension: string) => all.has(`${withoutExtension(name)}.${extension}`)
  if (ANNOTATION_EXTENSIONS.includes(extensionOf(name))) return beside('txt') ? undefined : fail('brat.noText')
  checkSize(given.size, LIMITS.fileBytes)
  const source = await heldIfSmall(given)
  const wanted = options.format
  const binary = await recogniseBinary(source, wanted)
  if (binary === 'zip')
    return yield* readCorpus(source.archive ? fail('zip.nested') : await zipEntries(source), options)
  if (binary)
    return yield* headed({ kind: 'file', file: name, format: binary }, sawColumns =>
      binaryReaders[binary](source, options, { sawColumns }),
    )

  const file = await openText(source, options.encoding)
  const { encoding } = file
  if (file.head.includes('\0')) fail('file.notText')
  const isBrat = extensionOf(name) === 'txt' && ANNOTATION_EXTENSIONS.some(beside)
  const first = isBrat || wanted === 'text' || !isJson(file) ? undefined : await firstObject(file)
  const schema = await schemaIn(file, first)
  if (schema) return yield { kind: 'schema', schema }
  const format = wanted && !isBinary(wanted) ? wanted : isBrat ? 'brat' : await recognise(file)
  const fields = first && format === 'label-studio' && isObject(first.data) ? first.data : first
  const columns = fields && Object.keys(fields).filter(key => typeof fields[key] === 'string')
  const annotator = folders.has(posix.dirname(name)) ? posix.basename(posix.dirname(name)) : undefined
  const sibling = (other: string) =>
    all.get(other) && heldIfSmall(all.get(other)!).then(held => openText(held, options.encoding))
  yield* headed({ kind: 'file', file: name, format, encoding, columns }, sawColumns =>
    textReaders[format](file, options, { sibling, annotator, sawColumns }),
  )
  if (!options.encoding && !encoding.startsWith('utf'))
    yield note(problem('encoding.guessed', { encoding }), { file: name })
}

/** Reads files of any format that Spanloop knows, as a stream. Bad input is yielded as a problem, never thrown. */
export async function* readCorpus(sources: readonly Source[], options: ReadOptions = {}): AsyncGenerator<ReadItem> {
  const all = new Map(sources.map(source => [source.name, source]))
  const folders = annotatorFolders(sources)
  const parses = parsesBeside(sources, holdsDocuments)
  const paired = new Set(parses.values())
  for (const source of sources.toSorted((a, b) => Number(mayBeSchema(b.name)) - Number(mayBeSchema(a.name)))) {
    const place = { file: source.name }
    if (paired.has(source) || (source.incidental && isCompanion(source, all))) continue
    try {
      const items = readSource(source, { all, folders }, options)
      if (parses.has(source)) yield* withParses(items, parses.get(source)!, options)
      else if (!source.incidental || hasKnownName(source)) yield* items
      else yield note(problem('file.passedOver'), place)
    } catch (error) {
      yield refusal(error, place)
    }
  }
}

/** The schema in Spanloop's schema file or another tool's. Its label ids are `nameId`s. Throws if it is neither. */
export async function readSchema(source: Source): Promise<Schema> {
  try {
    const file = await openText(source)
    return (await schemaIn(file, await firstObject(file))) ?? parseSchemaFile(await wholeText(file))
  } catch (error) {
    throw error instanceof ProblemError ? new ProblemError(placed(error.problem, { file: source.name })) : error
  }
}
