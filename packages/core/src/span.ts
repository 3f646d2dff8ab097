import { type Problem, problem } from '#messages'

/** Offsets count Unicode code points, and `end` is exclusive. */
export interface TextRange {
  readonly start: number
  readonly end: number
}

/** A discontinuous span lists two or more `fragments`, in order; `start` and `end` are then its outer edges. */
export interface Span extends TextRange {
  readonly fragments?: readonly TextRange[]
}

export const rangesOf = (span: Span): readonly TextRange[] => span.fragments ?? [span]

/** Ranges that only touch do not overlap. */
export const overlaps = (a: TextRange, b: TextRange) => a.start < b.end && b.start < a.end

export const contains = (outer: TextRange, inner: TextRange) => outer.start <= inner.start && inner.end <= outer.end

export const spansOverlap = (a: Span, b: Span) => rangesOf(a).some(x => rangesOf(b).some(y => overlaps(x, y)))

/** Reading order: by start, and the outer of two nested ranges first. */
export const compareRanges = (a: TextRange, b: TextRange) => a.start - b.start || b.end - a.end

/** Equal for two spans exactly when they cover the same ranges. */
export const spanKey = (span: Span) =>
  span.fragments ? span.fragments.map(({ start, end }) => `${start}-${end}`).join('+') : `${span.start}-${span.end}`

/** The span that covers one or more ranges, with those that touch or overlap joined. */
export function spanOfRanges(ranges: readonly TextRange[]): Span {
  const fragments: { start: number; end: number }[] = []
  for (const { start, end } of ranges.toSorted(compareRanges)) {
    const last = fragments.at(-1)
    if (last && start <= last.end) last.end = Math.max(last.end, end)
    else fragments.push({ start, end })
  }
  const edges = { start: fragments[0]!.start, end: fragments.at(-1)!.end }
  return fragments.length > 1 ? { ...edges, fragments } : edges
}

export function checkSpan(span: Span, textLength: number): Problem | undefined {
  for (const { start, end } of [span, ...(span.fragments ?? [])]) {
    const whole = Number.isInteger(start) && Number.isInteger(end)
    if (!whole || start < 0 || end <= start) return problem('span.empty', { start, end })
    if (end > textLength) return problem('span.outsideText', { end, length: textLength })
  }
  const { start, end, fragments } = span
  if (!fragments) return undefined
  const inOrder = fragments.every((range, i) => i === 0 || fragments[i - 1]!.end <= range.start)
  const sound = fragments.length > 1 && inOrder && fragments[0]!.start === start && fragments.at(-1)!.end === end
  return sound ? undefined : problem('span.badFragments', { start, end })
}
