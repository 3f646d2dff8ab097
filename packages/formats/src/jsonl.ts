import { z } from 'zod'
import {
  type ArgumentMark,
  brokenWord,
  fillerSpan,
  groupBy,
  type IndexedText,
  indexMarks,
  indexText,
  type Mark,
  marksOf,
  originKinds,
  partsOfSpeech,
  type Span,
  spanKey,
} from '#core'
import { fail } from '#messages'
import { isObject, type JsonObject, otherKeys, shaped, withTextKey } from './json.ts'
import { defined, type Reader, readObjects } from './reader.ts'
import { type DocumentRecord, nameId, nameOf } from './record.ts'
import { idShape, metaShape, optional, orItsJson } from './shapes.ts'
import { quotedSpan, SheetBuilder } from './sheet.ts'
import { metaOf } from './writer.ts'

const VERSION = 1

const range = { start: z.number(), end: z.number() }
const span = { ...range, fragments: optional(z.array(z.object(range))), text: optional(z.string()) }
const provenance = {
  score: optional(z.number().min(0).max(1)),
  origin: optional(
    z
      .object({
        kind: z.enum(originKinds),
        source: optional(z.string()),
        edited: optional(z.boolean()),
      })
      .transform(defined),
  ),
}
const identity = { id: optional(idShape), ...provenance }
const attributes = optional(orItsJson(z.record(z.string(), z.union([z.string(), z.literal(true)]))))

const argumentShape = z.object({
  ...identity,
  ...span,
  role: z.string(),
  start: optional(z.number()),
  end: optional(z.number()),
  ref: optional(idShape),
})

const wordShape = z.object({
  start: z.int(),
  end: z.int(),
  tag: z.enum(partsOfSpeech),
  head: z.int(),
  relation: z.string(),
})

const lineShape = z.object({
  spanloop: optional(z.number()),
  id: optional(idShape),
  text: z.string(),
  meta: metaShape,
  annotator: optional(idShape),
  gold: optional(z.boolean()),
  status: optional(z.enum(['finished', 'open', 'skipped', 'suggested', 'unlabelled'])),
  schemaRevision: optional(z.int().min(0)),
  entities: optional(z.array(z.object({ ...identity, ...span, label: z.string(), attributes }))),
  events: optional(
    z.array(
      z.object({
        ...identity,
        type: z.string(),
        trigger: z.object(span),
        arguments: optional(z.array(argumentShape)),
        attributes,
      }),
    ),
  ),
  relations: optional(z.array(z.object({ ...identity, type: z.string(), from: idShape, to: idShape }))),
  labels: optional(z.array(z.union([z.string(), z.object({ ...identity, label: z.string() })]))),
  comments: optional(
    z.array(z.object({ text: z.string(), author: optional(z.string()), mark: optional(idShape) }).transform(defined)),
  ),
})

const parseShape = z.object({ parse: z.array(wordShape) })

type Line = z.output<typeof lineShape>

function marksOfLine(line: Line) {
  const text = indexText(line.text)
  const sheet = new SheetBuilder(text)
  const spans = new Map<string, Span>()
  const nodeSpan = (id: string | undefined, given: Span & { text?: string }) => {
    const checked = quotedSpan(text, given, given.text)
    if (id !== undefined) spans.set(id, checked)
    return checked
  }
  for (const { id, label, attributes, score, origin, ...given } of line.entities ?? []) {
    const extras = defined({ attributes, score, origin })
    sheet.add({ kind: 'entity', label: nameId('entity', label), span: nodeSpan(id, given), ...extras }, id)
  }
  const named = new Set([...(line.entities ?? []), ...(line.events ?? [])].map(node => node.id))
  const events = (line.events ?? []).map((event, i) => {
    let id = event.id ?? `e${i + 1}`
    while (event.id === undefined && named.has(id)) id += '+'
    const { type, trigger, attributes, score, origin } = event
    const extras = defined({ attributes, score, origin })
    sheet.add({ kind: 'event', label: nameId('event', type), span: nodeSpan(id, trigger), ...extras }, id)
    return { id, roles: event.arguments ?? [] }
  })

  function fillerOf({ role, ref, start, end, fragments, text: quote }: z.output<typeof argumentShape>) {
    const own =
      start === undefined || end === undefined ? undefined : quotedSpan(text, { start, end, fragments }, quote)
    if (ref === undefined) return { span: own ?? fail('argument.noFiller', { role }) }
    const target = spans.get(ref)
    if (own && target && spanKey(own) !== spanKey(target)) fail('argument.refMismatch', { role, ref })
    return { ref }
  }
  for (const { id: event, roles } of events) {
    for (const argument of roles) {
      const { id, role, score, origin } = argument
      const filler = fillerOf(argument)
      sheet.add({ kind: 'argument', label: nameId('role', role), event, filler, ...defined({ score, origin }) }, id)
    }
  }
  for (const { id, type, from, to, score, origin } of line.relations ?? [])
    sheet.add({ kind: 'relation', label: nameId('relation', type), from, to, ...defined({ score, origin }) }, id)
  for (const each of line.labels ?? []) {
    const { id, label, score, origin }: Exclude<typeof each, string> = typeof each === 'string' ? { label: each } : each
    sheet.add({ kind: 'class', label: nameId('class', label), ...defined({ score, origin }) }, id)
  }
  return sheet.finish()
}

/** Any other value under `parse`, such as a bracketed tree, is the user's own metadata. */
function parseOfLine({ parse }: JsonObject, text: string) {
  if (!Array.isArray(parse) || !isObject(parse[0]) || !('head' in parse[0] && 'start' in parse[0])) return undefined
  const words = shaped(parseShape, { parse }).parse
  const broken = brokenWord(words, indexText(text).length)
  return broken < 0 ? words : fail('parse.broken', { place: broken })
}

function recordOfLine(object: JsonObject): DocumentRecord {
  if (typeof object.spanloop === 'number' && object.spanloop > VERSION) fail('file.newer', { version: object.spanloop })
  const line = shaped(lineShape, object)
  const { id, text, annotator, gold, schemaRevision, comments } = line
  const marks = marksOfLine(line)
  const labelled = line.entities ?? line.events ?? line.relations ?? line.labels
  const status = line.status ?? (labelled ? 'finished' : 'unlabelled')
  if (status === 'unlabelled' && marks.length > 0) fail('json.badField', { field: 'status', value: '"unlabelled"' })
  const parse = parseOfLine(object, text)
  const meta = {
    ...otherKeys(object, { ...lineShape.shape, ...((parse || object.parse === null) && parseShape.shape) }),
    ...line.meta,
  }
  return defined({ id, text, meta, annotator, gold: gold || undefined, status, marks, schemaRevision, comments, parse })
}

/** `ID` or `Entities` would otherwise become metadata without a word. `Status` and the like may well be metadata. */
function withUsualCase(object: JsonObject): JsonObject {
  const usual = (key: string) =>
    /^(id|entities|events|relations)$/i.test(key) && !(key.toLowerCase() in object) ? key.toLowerCase() : key
  return Object.keys(object).every(key => usual(key) === key)
    ? object
    : Object.fromEntries(Object.entries(object).map(([key, value]) => [usual(key), value]))
}

export const readJsonl: Reader = (file, { textColumn }) =>
  readObjects(file, object => recordOfLine(withUsualCase(withTextKey(object, textColumn))))

const spanJson = (text: IndexedText, span: Span) => ({
  start: span.start,
  end: span.end,
  fragments: span.fragments,
  text: text.slice(span),
})

export function jsonlObject(record: DocumentRecord) {
  const { id, annotator, gold, status, schemaRevision, marks, comments } = record
  const text = indexText(record.text)
  const index = indexMarks(marks)
  const roles = groupBy(marksOf(marks, 'argument'), argument => argument.event)
  const commented = new Set(comments?.map(comment => comment.mark))
  const idIfCommented = (mark: Mark) => (commented.has(mark.id) ? mark.id : undefined)
  const extras = ({ score, origin }: Mark) => ({ score, origin })
  const argumentJson = (mark: ArgumentMark) => ({
    id: idIfCommented(mark),
    role: nameOf(mark.label),
    ...spanJson(text, fillerSpan(mark, index)),
    ref: 'ref' in mark.filler ? mark.filler.ref : undefined,
    ...extras(mark),
  })
  const labels = marksOf(marks, 'class').map(mark => {
    const more = defined({ id: idIfCommented(mark), ...extras(mark) })
    return Object.keys(more).length > 0 ? { label: nameOf(mark.label), ...more } : nameOf(mark.label)
  })
  const annotations = status !== 'unlabelled' && {
    status: status === 'finished' ? undefined : status,
    schemaRevision,
    entities: marksOf(marks, 'entity').map(mark => ({
      id: mark.id,
      label: nameOf(mark.label),
      ...spanJson(text, mark.span),
      attributes: mark.attributes,
      ...extras(mark),
    })),
    events: marksOf(marks, 'event').map(mark => ({
      id: mark.id,
      type: nameOf(mark.label),
      trigger: spanJson(text, mark.span),
      arguments: (roles.get(mark.id) ?? []).map(argumentJson),
      attributes: mark.attributes,
      ...extras(mark),
    })),
    relations: marksOf(marks, 'relation').map(mark => ({
      id: mark.id,
      type: nameOf(mark.label),
      from: mark.from,
      to: mark.to,
      ...extras(mark),
    })),
    labels: labels.length > 0 ? labels : undefined,
  }
  return {
    id,
    text: record.text,
    meta: metaOf(record),
    annotator,
    gold: gold || undefined,
    ...annotations,
    comments: comments?.length ? comments : undefined,
    parse: record.parse?.length ? record.parse : undefined,
    spanloop: VERSION,
  }
}

/** One line of Spanloop JSONL, with its line break. */
export const jsonlLine = (record: DocumentRecord) => `${JSON.stringify(jsonlObject(record))}\n`
