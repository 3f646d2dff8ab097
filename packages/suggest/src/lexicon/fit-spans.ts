/** Mends the boundaries of predicted spans by dictionaries and patterns. */
import {
  contains,
  countBelow,
  currentId,
  groupBy,
  isNode,
  type LabelId,
  type Mark,
  overlaps,
  type Schema,
  type Sheet,
  type Span,
  spanKey,
  type TextRange,
  withoutRepeats,
} from '#core'
import type { DictionaryMatch } from './dictionary-matcher.ts'

export interface FitOptions {
  /** Widens a span to the shortest match around it. On by default. */
  readonly complete?: boolean
  /** Narrows a span to the longest match inside it. On by default. */
  readonly trim?: boolean
}

const lengthOf = ({ start, end }: TextRange) => end - start

const best = (ranges: readonly TextRange[], worth: (range: TextRange) => number) =>
  ranges.reduce<TextRange | undefined>((top, range) => (top && worth(top) >= worth(range) ? top : range), undefined)

/**
 * The match that a span should become, or the span itself if it is one already, is discontinuous or touches none.
 * With both options on, a match that only overlaps it will do.
 */
export function fitSpan(span: Span, matches: readonly TextRange[], { complete = true, trim = true }: FitOptions = {}) {
  const near = matches.filter(match => overlaps(match, span))
  if (span.fragments || near.some(match => match.start === span.start && match.end === span.end)) return span
  const around = near.filter(match => complete && contains(match, span))
  const inside = near.filter(match => trim && contains(span, match))
  const shared = (match: TextRange) => Math.min(match.end, span.end) - Math.max(match.start, span.start)
  const found =
    best(around, match => -lengthOf(match)) ?? best(inside, lengthOf) ?? best(complete && trim ? near : [], shared)
  return found ? { start: found.start, end: found.end } : span
}

export interface FitSheetOptions extends FitOptions {
  /** Which marks may move. All by default. */
  readonly only?: (mark: Mark) => boolean
}

/**
 * Fits triggers, entities and the arguments that are bare spans to a text's `matches`, in reading order. A dictionary
 * with a label serves that label, and one without serves all. Marks that stay are the same objects, those that move
 * keep their ids, and those that come to say the same are joined.
 */
export function fitSheet(
  schema: Schema,
  sheet: Sheet,
  matches: readonly DictionaryMatch[],
  { only = () => true, ...options }: FitSheetOptions = {},
): Sheet {
  const byLabel = groupBy(matches, ({ dictionary: { label } }) => label && currentId(schema, label))
  const shelves = new Map(
    [...byLabel].map(([label, ranges]) => {
      const reach = ranges.reduce((most, range) => Math.max(most, lengthOf(range)), 0)
      return [label, { ranges, reach, starts: ranges.map(range => range.start) }]
    }),
  )
  const near = (label: LabelId | undefined, { start, end }: Span) => {
    const { ranges = [], starts = [], reach = 0 } = shelves.get(label) ?? {}
    return ranges.slice(countBelow(starts, start - reach), countBelow(starts, end))
  }
  const fit = (label: LabelId, span: Span) =>
    fitSpan(span, [...near(currentId(schema, label), span), ...near(undefined, span)], options)

  const placeOf = (label: LabelId, span: Span) => `${currentId(schema, label)}@${spanKey(span)}`
  /** The trigger that each place came from. Moving another onto it would count one event twice. */
  const triggers = new Map(sheet.filter(isNode).map(node => [placeOf(node.label, node.span), spanKey(node.span)]))

  const moved = sheet.map((mark): Mark => {
    if (!only(mark)) return mark
    if (mark.kind === 'argument' && 'span' in mark.filler) {
      const span = fit(mark.label, mark.filler.span)
      return span === mark.filler.span ? mark : { ...mark, filler: { span } }
    }
    if (!isNode(mark)) return mark
    const span = fit(mark.label, mark.span)
    const [place, from] = [placeOf(mark.label, span), spanKey(mark.span)]
    if (span === mark.span || (mark.kind === 'event' && (triggers.get(place) ?? from) !== from)) return mark
    triggers.set(place, from)
    return { ...mark, span }
  })
  return withoutRepeats(schema, moved)
}
