/** The hard cases of extraction, each beside its easy counterpart. */
import {
  compareRanges,
  countBelow,
  fillerSpan,
  groupBy,
  indexMarks,
  isNode,
  marksOf,
  type Sheet,
  type Span,
  spanKey,
} from '#core'
import { splitSentences } from '#text'
import type { Judgement } from '../score.ts'
import { claimReader } from './errors.ts'

export const CASES = ['nested', 'flat', 'crossSentence', 'sameSentence', 'multiEvent', 'singleEvent'] as const
export type Case = (typeof CASES)[number]

/** The keys of the spans that hold another, or lie in another. */
export function nestedKeys(spans: readonly Span[]): Set<string> {
  const distinct = [...new Map(spans.map(span => [spanKey(span), span])).values()].sort(compareRanges)
  const nested = new Set<string>()
  let furthest = -1
  for (const span of distinct) {
    if (span.end <= furthest) nested.add(spanKey(span))
    furthest = Math.max(furthest, span.end)
  }
  let nearest = Number.POSITIVE_INFINITY
  for (const span of distinct.reverse()) {
    if (span.end >= nearest) nested.add(spanKey(span))
    nearest = Math.min(nearest, span.end)
  }
  return nested
}

/** Entities nest with entities, triggers with triggers, and arguments with arguments. */
function nestingIn(sheet: Sheet) {
  const index = indexMarks(sheet)
  const spans = sheet.flatMap(mark => {
    if (mark.kind === 'argument') return { kind: mark.kind, span: fillerSpan(mark, index) }
    return isNode(mark) ? { kind: mark.kind as string, span: mark.span } : []
  })
  const byKind = groupBy(spans, ({ kind }) => kind)
  return new Map(Array.from(byKind, ([kind, own]) => [kind, nestedKeys(own.map(({ span }) => span))]))
}

const nestsAs = {
  entity: 'entity',
  relation: 'entity',
  trigger: 'event',
  eventRelation: 'event',
  argument: 'argument',
  attachedArgument: 'argument',
} as const

/**
 * Says which cases each judgement of a prediction belongs to. What the gold has is placed by the gold alone, so every
 * system is asked for the same things in each case.
 */
export function caseFinder(text: string, gold: Sheet, predicted: Sheet): (judgement: Judgement) => Case[] {
  const starts = splitSentences(text).map(sentence => sentence.start)
  const sentenceOf = ({ start }: Span) => Math.max(1, countBelow(starts, start + 1))
  const events = groupBy(marksOf(gold, 'event'), event => sentenceOf(event.span))
  const [inGold, inPrediction] = [nestingIn(gold), nestingIn(predicted)]
  const claimOf = claimReader(gold, predicted)

  return judgement => {
    const { layer, outcome, mark } = judgement
    if (layer === 'class') return []
    const { span, other } = claimOf(judgement)
    const nested = (outcome === 'spurious' ? inPrediction : inGold).get(nestsAs[layer])
    const ends = mark.kind === 'relation' ? [span, other!] : [span]
    const cases: Case[] = [ends.some(end => nested?.has(spanKey(end))) ? 'nested' : 'flat']
    if (other) cases.push(sentenceOf(span) === sentenceOf(other) ? 'sameSentence' : 'crossSentence')
    if (mark.kind === 'event' || mark.kind === 'argument')
      cases.push((events.get(sentenceOf(other ?? span))?.length ?? 0) > 1 ? 'multiEvent' : 'singleEvent')
    return cases
  }
}
