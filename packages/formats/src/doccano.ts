import { z } from 'zod'
import { groupBy, hashText, type IndexedText, indexText } from '#core'
import { fail, type Problem, ProblemError, problem } from '#messages'
import { type FlatLink, flatOfMarks, marksOfFlat, UIE_TRIGGERS } from './flat.ts'
import { isObject, type JsonObject, jsonPieces, otherKeys, parseObject, shaped, withTextKey } from './json.ts'
import { fitMarks } from './losses.ts'
import { possibleUnits, type RawSpan, UnitEvidence, type UsualUnit, unitMatters, unitScale } from './offset-units.ts'
import { OFFSET_UNITS, type OffsetUnit, type ReadOptions } from './options.ts'
import { stemOf } from './paths.ts'
import { defined, note, type Reader, readObjects } from './reader.ts'
import type { DocumentRecord } from './record.ts'
import { idShape, metaShape, optional } from './shapes.ts'
import { quotedSpan } from './sheet.ts'
import type { TextFile } from './source.ts'
import { jsonLinesWriter } from './writer.ts'

const spanShape = z.preprocess(
  item => (Array.isArray(item) ? { start_offset: item[0], end_offset: item[1], label: item[2] } : item),
  z.object({
    id: optional(idShape),
    label: idShape,
    start_offset: optional(z.number()),
    end_offset: optional(z.number()),
    text: optional(z.string()),
    offset_unit: optional(z.enum(OFFSET_UNITS)),
    user: optional(idShape),
  }),
)
/** Spans, or the names of document classes. */
const items = optional(z.array(z.preprocess(item => (typeof item === 'string' ? { label: item } : item), spanShape)))

const lineShape = z.object({
  id: optional(idShape),
  text: z.string(),
  meta: metaShape,
  annotator: optional(idShape),
  gold: optional(z.boolean()),
  label: items,
  labels: items,
  entities: items,
  annotations: items,
  cats: items,
  relations: optional(z.array(z.object({ from_id: idShape, to_id: idShape, type: idShape, user: optional(idShape) }))),
  Comments: optional(z.array(z.union([z.string(), z.object({ comment: z.string() }).transform(each => each.comment)]))),
})

interface DoccanoSpan extends RawSpan {
  readonly id: string | undefined
  readonly label: string
  readonly user: string | undefined
}

/** A line of any of doccano's versions, brought into one shape. */
function parseLine(object: JsonObject, textColumn: string | undefined) {
  const { label, ...rest } = withTextKey(object, textColumn)
  const current = isObject(label)
    ? { ...rest, ...label }
    : { ...rest, label: typeof label === 'string' ? [label] : label }
  const line = shaped(lineShape, current)
  const all = [line.label, line.labels, line.entities, line.annotations, line.cats].flatMap(list => list ?? [])
  const isClass = (item: (typeof all)[number]) => item.start_offset === undefined && item.end_offset === undefined
  const spans = all
    .filter(item => !isClass(item))
    .map(({ id, label, start_offset, end_offset, text, user }): DoccanoSpan => {
      const start = start_offset ?? fail('json.missingField', { field: 'start_offset' })
      const end = end_offset ?? fail('json.missingField', { field: 'end_offset' })
      return { id, label, start, end, quote: text, user }
    })
  const statedUnit = all.find(item => item.offset_unit)?.offset_unit
  return {
    line,
    spans,
    statedUnit,
    classes: all.filter(isClass),
    meta: { ...otherKeys(current, lineShape.shape), ...line.meta },
  }
}

/** Reads the file once more, and only if some line has a character outside the basic plane. */
async function unitOfFile(file: TextFile, { textColumn }: ReadOptions): Promise<UsualUnit | undefined> {
  let tail = ''
  let astral = false
  for await (const chunk of file.chunks()) {
    astral = /[\ud800-\udbff]|\\ud[89ab]/i.test(tail + chunk)
    if (astral) break
    tail = chunk.slice(-3)
  }
  if (!astral) return undefined
  const evidence = new UnitEvidence()
  for await (const piece of jsonPieces(file)) {
    try {
      const { line, spans } = parseLine(parseObject(piece.text), textColumn)
      evidence.add(indexText(line.text), spans)
    } catch (error) {
      // The reading proper reports it.
      if (!(error instanceof ProblemError)) throw error
    }
  }
  return evidence.verdict()
}

function unitOfLine(text: IndexedText, spans: readonly RawSpan[], usual: UsualUnit | undefined): UsualUnit {
  const units = possibleUnits(text, spans)
  if (units.length < 2) return units[0] ?? usual ?? 'code-points'
  if (usual) return usual
  const { start, end } = spans.find(span => unitMatters(text, span))!
  return fail('offsets.ambiguous', { codePoints: text.slice({ start, end }), utf16: text.text.slice(start, end) })
}

function spansIn(text: IndexedText, spans: readonly DoccanoSpan[], unit: OffsetUnit, uie: boolean) {
  const { read } = unitScale(text, unit)
  return spans.map(({ id, label, start, end, quote }, i) => {
    const range = { start: read(start), end: read(end) }
    if (Number.isNaN(range.start + range.end)) fail('offsets.notInUnit', { start, end, unit })
    const [name = '', subclass] = uie ? label.split('##') : [label]
    return {
      id: id ?? `t${i + 1}`,
      label: name,
      span: quotedSpan(text, range, quote),
      attributes: subclass ? { class: subclass } : undefined,
    }
  })
}

/** In doccano's export zip, each member's work is a file under their name, unless the project was shared. */
const memberOf = (file: TextFile) =>
  file.archive && !['all', 'unknown'].includes(stemOf(file.name)) ? stemOf(file.name) : undefined

/** doccano's ids are row numbers, which repeat where exports were joined. Another text under one gets an id of its own. */
function distinctIds() {
  const texts = new Map<string | number, number>()
  return (id: string, text: string) => {
    // Small integers are not boxed, which matters at a million lines.
    const [key, hash] = [/^[1-9]\d{0,8}$/.test(id) ? Number(id) : id, hashText(text) >>> 2]
    if (!texts.has(key)) texts.set(key, hash)
    return texts.get(key) === hash ? id : `${id}-${hash.toString(36)}`
  }
}

export const doccanoReader = (uie: boolean): Reader =>
  async function* (file, options) {
    const usual = options.offsets ? undefined : await unitOfFile(file, options)
    const triggers = options.triggers ?? (uie ? UIE_TRIGGERS : [])
    const settled = new Map<OffsetUnit, number>()
    const idFor = distinctIds()
    let empty = 0

    function recordsOf(object: JsonObject, tell: (found: Problem) => void): DocumentRecord[] {
      const { line, spans, statedUnit, classes, meta } = parseLine(object, options.textColumn)
      const text = indexText(line.text)
      const id = line.id === undefined ? undefined : idFor(line.id, line.text)
      const known = statedUnit ?? options.offsets
      const inDoubt = !known && spans.some(span => unitMatters(text, span))
      const unit = known ?? (inDoubt ? unitOfLine(text, spans, usual) : 'code-points')
      const users = [...groupBy([...spans, ...classes], item => item.user).keys()]
      const records = (users.length > 0 ? users : [undefined]).map((user): DocumentRecord => {
        const isTheirs = (item: { user?: string }) => item.user === user || users.length < 2
        const links = (line.relations ?? []).filter(isTheirs)
        const flat = {
          spans: spansIn(text, spans.filter(isTheirs), unit, uie),
          links: links.map(({ type, from_id, to_id }): FlatLink => ({ label: type, from: from_id, to: to_id })),
          classes: classes.filter(isTheirs).map(item => item.label),
        }
        const marks = marksOfFlat(text, flat, { ...options, triggers }, tell)
        const status = marks.length > 0 ? 'finished' : (options.empty ?? 'unlabelled')
        const comments = line.Comments?.length ? line.Comments.map(comment => ({ text: comment })) : undefined
        const by = status === 'finished' && {
          annotator: user ?? memberOf(file) ?? (line.annotator || undefined),
          gold: line.gold || undefined,
        }
        return defined({ id, text: line.text, meta, ...by, status, marks, comments })
      })
      if (inDoubt) settled.set(unit, (settled.get(unit) ?? 0) + 1)
      if (records[0]!.marks.length === 0) empty++
      return records
    }

    yield* readObjects(file, recordsOf)
    for (const [unit, count] of settled) yield note(problem('offsets.settled', { unit, count }), { file: file.name })
    if (empty > 0 && !options.empty) yield note(problem('doccano.emptyLines', { count: empty }), { file: file.name })
  }

/** The JSONL of a doccano relation project. doccano imports nothing from a file whose lines have different keys. */
export const doccanoWriter = jsonLinesWriter((record, { losses, offsets = 'code-points' }, position) => {
  const lacks = ['eventArguments', 'fragments', 'attributes', 'provenance', 'status'] as const
  const { spans, links, classes } = flatOfMarks(fitMarks(record, lacks, losses), losses)
  const text = indexText(record.text)
  const { write } = unitScale(text, offsets)
  const inDoubt = spans.some(({ span }) => unitMatters(text, span))
  if (inDoubt && offsets === 'code-points') losses.add('loss.codePoints')
  if (record.status === 'finished' && record.marks.length === 0) losses.add('loss.emptyFinished')
  losses.add('loss.commentDetails', record.comments?.filter(comment => comment.author ?? comment.mark).length ?? 0)
  const line = {
    id: record.id ?? String(position),
    text: record.text,
    meta: record.meta,
    annotator: record.annotator ?? '',
    gold: record.gold === true,
    entities: spans.map(({ id, label, span }) => ({
      id: Number(id),
      label,
      start_offset: write(span.start),
      end_offset: write(span.end),
      // doccano drops it on import, so it cannot outlive the offsets that it describes.
      offset_unit: inDoubt || offsets === 'graphemes' ? offsets : undefined,
    })),
    relations: links.map(({ label, from, to }, i) => ({
      id: i + 1,
      from_id: Number(from),
      to_id: Number(to),
      type: label,
    })),
    cats: classes,
    Comments: (record.comments ?? []).map((comment, i) => ({ id: i + 1, comment: comment.text })),
  }
  return `${JSON.stringify(line)}\n`
})
