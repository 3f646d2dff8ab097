import { groupBy, indexText, isNode, marksOf, rangesOf, type Sheet } from '#core'
import { fillerId, fitMarks, withEntityFillers } from '../losses.ts'
import { type DocumentRecord, nameOf } from '../record.ts'
import { SchemaMapper } from '../schema-mapper.ts'
import type { Losses, OutputFile, Records, Writer, WriterOptions } from '../writer.ts'
import { zipped } from '../zip.ts'
import { annotationConfig, visualConfig } from './config.ts'
import { bratName } from './names.ts'

function standoffOf(record: DocumentRecord, marks: Sheet, losses: Losses): string {
  const text = indexText(record.text)
  const lines: string[] = []
  const counts = new Map<string, number>()
  const nextId = (letter: string) => letter + counts.set(letter, (counts.get(letter) ?? 0) + 1).get(letter)
  const typeOf = (label: string) => bratName(nameOf(label))
  const ids = new Map<string, string>()
  const bounds = new Map<string, string>()
  const triggers = new Map<string, string>()
  for (const { id, kind, label, span } of marks.filter(isNode)) {
    const ranges = rangesOf(span)
    const body = `${typeOf(label)} ${ranges.map(({ start, end }) => `${start} ${end}`).join(';')}`
    if (!bounds.has(kind + body)) {
      bounds.set(kind + body, nextId('T'))
      lines.push(
        `${bounds.get(kind + body)}\t${body}\t${ranges
          .map(range => text.slice(range))
          .join(' ')
          .replace(/[\r\n]/g, ' ')}`,
      )
    }
    triggers.set(id, bounds.get(kind + body)!)
    ids.set(id, kind === 'event' ? nextId('E') : triggers.get(id)!)
  }
  const roles = groupBy(marksOf(marks, 'argument'), argument => argument.event)
  for (const { id, label } of marksOf(marks, 'event')) {
    const filled = [...groupBy(roles.get(id) ?? [], argument => argument.label)].flatMap(([role, all]) =>
      all.map((argument, i) => `${bratName(nameOf(role), true)}${i > 0 ? i + 1 : ''}:${ids.get(fillerId(argument))}`),
    )
    lines.push(`${ids.get(id)}\t${[`${typeOf(label)}:${triggers.get(id)}`, ...filled].join(' ')}`)
  }
  for (const { id, label, from, to } of marksOf(marks, 'relation')) {
    ids.set(id, nextId('R'))
    lines.push(`${ids.get(id)}\t${typeOf(label)} Arg1:${ids.get(from)} Arg2:${ids.get(to)}`)
  }
  for (const { id, attributes = {} } of marks.filter(isNode))
    for (const [name, value] of Object.entries(attributes))
      lines.push(`${nextId('A')}\t${bratName(name)} ${ids.get(id)}${value === true ? '' : ` ${bratName(value)}`}`)
  for (const { text: comment, mark, author } of record.comments ?? []) {
    const target = ids.get(mark!)
    if (target) lines.push(`${nextId('#')}\tAnnotatorNotes ${target}\t${comment.replace(/[\r\n]+/g, ' ')}`)
    if (!target || author) losses.add(target ? 'loss.commentDetails' : 'loss.comments')
  }
  return lines.map(line => `${line}\n`).join('')
}

/** A name that every file system accepts and that cannot leave its folder. */
const safeName = (name: string) =>
  Array.from(name.replace(/[\p{Cc}\p{Cs}<>:"/\\|?*]|^\.|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/giu, '_'))
    .slice(0, 60)
    .join('') || '_'

async function* bratFiles(records: Records, { losses, schema }: WriterOptions): AsyncGenerator<OutputFile> {
  const mapper = new SchemaMapper(schema)
  const taken = new Map<string, number>()
  let count = 0
  for await (const record of records) {
    // A standoff line cannot hold a line break, so a span that crosses one is cut into fragments there.
    const lacks = ['classes', 'lineBreaks', 'provenance', 'meta', 'status'] as const
    const marks = withEntityFillers(fitMarks(record, lacks, losses), losses)
    if (record.gold && record.annotator !== undefined) losses.add('loss.annotator')
    mapper.adopt(marks)
    const owner = record.gold ? 'gold' : record.annotator
    const wanted = `${owner === undefined ? '' : `${safeName(owner)}/`}${safeName(record.id ?? String(++count))}`
    let name = wanted
    for (
      let n = taken.get(wanted.toLowerCase()) ?? 1;
      taken.has(name.toLowerCase());
      taken.set(wanted.toLowerCase(), n)
    )
      name = `${wanted}-${++n}`
    taken.set(name.toLowerCase(), 1)
    if (record.id !== undefined && name.slice(name.indexOf('/') + 1) !== record.id) losses.add('loss.fileNames')
    yield { name: `${name}.txt`, content: record.text }
    if (record.status !== 'unlabelled') yield { name: `${name}.ann`, content: standoffOf(record, marks, losses) }
  }
  yield { name: 'annotation.conf', content: annotationConfig(mapper.schema) }
  yield { name: 'visual.conf', content: visualConfig(mapper.schema) }
}

/** A folder of standoff files, with a folder inside it for each annotator. */
export const bratWriter: Writer = {
  extension: 'zip',
  mediaType: 'application/zip',
  files: bratFiles,
  write: (records, options) => zipped(bratFiles(records, options)),
}
