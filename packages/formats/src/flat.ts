import { type Attributes, type IndexedText, isNode, type Sheet, type Span } from '#core'
import { type Problem, problem } from '#messages'
import { fillerId, withEntityFillers } from './losses.ts'
import type { ReadOptions } from './options.ts'
import { defined } from './reader.ts'
import { nameId, nameOf } from './record.ts'
import { SheetBuilder } from './sheet.ts'
import type { Losses } from './writer.ts'

export interface FlatSpan {
  readonly id: string
  readonly label: string
  readonly span: Span
  readonly attributes?: Attributes
  readonly score?: number
}

export interface FlatLink {
  readonly label: string
  readonly from: string
  readonly to: string
}

/** Annotations as the tools without events have them. Labels are plain names. */
export interface FlatSheet {
  readonly spans: readonly FlatSpan[]
  readonly links: readonly FlatLink[]
  readonly classes: readonly string[]
}

/** PaddleNLP's UIE labels a trigger with its event type followed by this word, "trigger". */
const UIE_SUFFIX = '触发词'
export const UIE_TRIGGERS = [`*${UIE_SUFFIX}`]

/** The event type that a span label stands for, if it fits one of the patterns. */
export function eventTypeOf(label: string, patterns: readonly string[]): string | undefined {
  for (const pattern of patterns) {
    const [before = '', after] = pattern.split('*')
    if (after === undefined && label === pattern) return label
    if (after === undefined || !label.startsWith(before) || !label.endsWith(after)) continue
    const type = label.slice(before.length, label.length - after.length)
    if (type.trim()) return type
  }
  return undefined
}

const gapBetween = (a: Span, b: Span) => Math.max(0, a.start - b.end, b.start - a.end)

/**
 * The marks that flat annotations stand for. A span with a trigger's label is an event, a link between a trigger and
 * another span is an argument, and a link between two triggers is an event relation.
 */
export function marksOfFlat(
  text: IndexedText,
  { spans, links, classes }: FlatSheet,
  { triggers = [], roles = 'relations' }: Pick<ReadOptions, 'triggers' | 'roles'>,
  tell: (found: Problem) => void,
): Sheet {
  const sheet = new SheetBuilder(text)
  const events = new Map<string, FlatSpan>()
  const others = new Map<string, FlatSpan>()
  for (const each of spans) {
    const { id, label, span, attributes, score } = each
    const type = eventTypeOf(label, triggers)
    const kind = type === undefined ? 'entity' : 'event'
    sheet.add({ kind, label: nameId(kind, type ?? label), span, ...defined({ attributes, score }) }, id)
    ;(type === undefined ? others : events).set(id, each)
  }
  const unattached = new Set(others.values())
  const attach = (event: string, filler: FlatSpan, role: string) => {
    sheet.add({ kind: 'argument', label: nameId('role', role), event, filler: { ref: filler.id } })
    unattached.delete(filler)
  }
  for (const { label, from, to } of links) {
    const [event, filler] = events.has(from) ? [from, others.get(to)] : [to, others.get(from)]
    if (events.has(event) && filler) attach(event, filler, roles === 'labels' ? filler.label : label)
    else if (from === to && sheet.has(from)) tell(problem('mark.selfLink', { label }))
    else sheet.add({ kind: 'relation', label: nameId('relation', label), from, to })
  }
  // With one event there is no need to draw links, so people leave them out.
  if (roles === 'labels' && events.size > 0) {
    if (events.size > 1 && unattached.size > 0) tell(problem('argument.nearestTrigger', { count: unattached.size }))
    const candidates = [...events.values()]
    for (const filler of [...unattached]) {
      const distance = (event: FlatSpan) => gapBetween(event.span, filler.span)
      attach(candidates.reduce((a, b) => (distance(b) < distance(a) ? b : a)).id, filler, filler.label)
    }
  }
  for (const label of classes) sheet.add({ kind: 'class', label: nameId('class', label) })
  return sheet.finish()
}

/** Marks as flat annotations, with events in UIE's convention. Ids are numbers from 1. */
export function flatOfMarks(marks: Sheet, losses: Losses): FlatSheet {
  const linked = withEntityFillers(marks, losses)
  const nodes = linked.filter(isNode)
  const ids = new Map(nodes.map((node, i) => [node.id, String(i + 1)]))
  const link = (label: string, from: string, to: string) => ({
    label: nameOf(label),
    from: ids.get(from)!,
    to: ids.get(to)!,
  })
  return {
    spans: nodes.map(({ id, kind, label, span }) => ({
      id: ids.get(id)!,
      label: nameOf(label) + (kind === 'event' ? UIE_SUFFIX : ''),
      span,
    })),
    links: linked.flatMap(mark => {
      if (mark.kind === 'argument') return link(mark.label, mark.event, fillerId(mark))
      return mark.kind === 'relation' ? link(mark.label, mark.from, mark.to) : []
    }),
    classes: linked.filter(mark => mark.kind === 'class').map(mark => nameOf(mark.label)),
  }
}
