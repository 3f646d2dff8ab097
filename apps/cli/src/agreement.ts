import { posix } from 'node:path'
import { Command, Option } from 'commander'
import { groupBy } from '#core'
import type { DocumentRecord } from '#formats'
import { groupDocuments } from '#formats'
import { fail, type Language, problem } from '#messages'
import {
  type AgreementDocument,
  type AgreementReport,
  agreementReport,
  agreementTable,
  agreementWording,
  BREAKDOWNS,
  type Breakdown,
  MEASURES,
  methodsParagraph,
  TABLE_FORMATS,
  type TableFormat,
} from '#metrics'
import { loadCorpus, type ReadFlags, withReadOptions } from './input.ts'
import { printJson, language as systemLanguage, warn } from './terminal.ts'

interface AgreementFlags extends ReadFlags {
  readonly json?: boolean
  readonly by?: Breakdown
  readonly table?: TableFormat
  readonly methods?: boolean
  readonly language?: Language
}

/** Names each file's annotator: after its input where several were given, and else after the part where paths differ. */
function annotatorsOfFiles(files: readonly string[], inputs: readonly string[]): Map<string, string> {
  const parts = files.map(file => file.split('/'))
  let shared = 0
  while (parts.every(each => shared < each.length - 1 && each[shared] === parts[0]![shared])) shared++
  const roots = inputs.map(input => input.replaceAll('\\', '/').replace(/\/+$/, ''))
  const owners = files.map((file, i) => {
    const root = roots.length > 1 ? roots.find(each => `${file}/`.startsWith(`${each}/`)) : undefined
    return root ?? parts[i]!.slice(0, shared + 1).join('/')
  })
  const shortName = (owner: string) => (files.includes(owner) ? posix.parse(owner).name : posix.basename(owner))
  const namesakes = groupBy(new Set(owners), shortName)
  return new Map(
    owners.map((owner, i) => [files[i]!, namesakes.get(shortName(owner))!.length > 1 ? owner : shortName(owner)]),
  )
}

/** Documents are matched by their text, since each annotator's own project numbers them differently. */
export function documentsOf(records: readonly DocumentRecord[], inputs: readonly string[]): AgreementDocument[] {
  const finished = records.filter(record => record.status === 'finished' && !record.gold)
  const files = [...new Set(finished.filter(record => record.annotator === undefined).map(record => record.file!))]
  const names = files.length > 0 ? annotatorsOfFiles(files, inputs) : undefined
  const named = finished.map(record => ({ ...record, annotator: record.annotator ?? names!.get(record.file!) }))
  // Where one person has a text more than once, only the ids can tell which copy is which.
  const repeated = new Set(
    [...groupBy(named, record => record.text)].flatMap(([text, all]) => {
      const repeats = all.length > new Set(all.map(record => record.annotator)).size
      return repeats && all.length > new Set(all.map(record => record.id)).size ? text : []
    }),
  )
  return groupDocuments(named, ({ id, text }) => (repeated.has(text) ? JSON.stringify([id, text]) : text)).map(
    ({ id, text, records }) => ({
      id,
      text,
      versions: records.map(record => ({ ...record, annotator: record.annotator! })),
    }),
  )
}

/** What the figures of each layer count, and why any is undefined. */
function basisOf(report: AgreementReport, language: Language): string[] {
  const words = agreementWording[language]
  const [colon, semicolon] = language === 'zh' ? ['：', '；'] : [': ', '; ']
  const basis = ({ unit, misses }: { unit: keyof typeof words.unit; misses: keyof typeof words.misses }) =>
    words.unit[unit] + semicolon + words.misses[misses]
  const lines = report.layers.flatMap(({ layer, figures }) => [
    `${words.layer[layer]}, κ, α${colon}${basis(figures.cohen!)}`,
    ...Array.from(
      groupBy(MEASURES, measure => figures[measure]?.reason),
      ([reason, measures]) =>
        reason
          ? `  ${measures.map(each => words.measure[each]).join(', ')}${colon}${words.undefined} (${words.reason[reason]})`
          : [],
    ).flat(),
  ])
  return [...lines, `F1${colon}${basis({ unit: 'annotation', misses: 'disagreement' })}`]
}

function printOverview(report: AgreementReport, breakdowns: readonly Breakdown[], language: Language) {
  const people = report.annotators.map(({ name, documents }) => `${name} (${documents})`).join(', ')
  const heading =
    language === 'zh'
      ? `${report.documents} 篇文档，标注者：${people}。计数在全部文档上合并；方括号内为 95% 置信区间；多于两人时 Cohen κ 与 F1 为各对的平均值。`
      : `${report.documents} documents, by ${people}. Counts are pooled; brackets hold 95% intervals.${report.annotators.length > 2 ? " Overall, Cohen's κ and F1 are means over pairs." : ''}`
  const tables = breakdowns.map(by => agreementTable(report, by, 'text', language))
  console.log([`${heading}\n`, ...tables, ...basisOf(report, language)].join('\n'))
}

async function agreement(paths: string[], flags: AgreementFlags) {
  const { schema, records } = await loadCorpus(paths, flags)
  const documents = documentsOf(records, paths)
  const report = agreementReport(schema, documents)
  if (report.documents === 0) fail('agreement.nothingShared')
  if (report.documents < documents.length)
    warn(problem('agreement.single', { count: documents.length - report.documents }))
  const { by, table, language = systemLanguage } = flags
  if (flags.json) return printJson(report)
  if (table) process.stdout.write(agreementTable(report, by ?? 'layers', table, language))
  if (flags.methods) console.log(`${table ? '\n' : ''}${methodsParagraph(report, language)}`)
  if (table || flags.methods) return
  printOverview(report, by ? [by] : report.annotators.length > 2 ? ['layers', 'pairs'] : ['layers'], language)
}

export const agreementCommand = withReadOptions(
  new Command('agreement')
    .description('Measure agreement between annotators: kappa, alpha and F1')
    .argument('<input...>', 'a file that names its annotators, a doccano zip, or one file or folder for each annotator')
    .option('--json', 'print the whole report as JSON')
    .addOption(new Option('--by <rows>', 'what the rows of the table are').choices(BREAKDOWNS.slice(0, 3)))
    .addOption(new Option('--table <format>', 'print only the table').choices(TABLE_FORMATS))
    .option('--methods', 'print a methods paragraph for a paper')
    .addOption(new Option('--language <code>', 'of the table and the paragraph').choices(['en', 'zh'])),
).action(agreement)
