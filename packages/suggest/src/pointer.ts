/** Reads spans off a pointer's scores. */
import type { Feed } from './feeds.ts'

/** The logit of the span from token i to token j, for output c, is `pair[i, j] + start[c, i] + end[c, j]`. */
export interface PointerScores<Scores = Feed<Float32Array>> {
  /** [groups, length, length] */
  readonly pair: Scores
  /** Both [groups, outputs, length]. */
  readonly start: Scores
  readonly end: Scores
}

/** `first` and `last` count from the start of the window. */
export interface Pointed {
  readonly output: number
  readonly first: number
  readonly last: number
  readonly score: number
}

export const logit = (probability: number) => Math.log(probability / (1 - probability))
export const sigmoid = (value: number) => 1 / (1 + Math.exp(-value))

/** Above even odds a model asserts a thing beside its rivals. Below, it is an alternative to the better of them. */
export const evenOdds = 0.5

/** Bounds the work that an untrained model can cause. */
const mostSpans = 96

function greatest(values: Float32Array, from: number, to: number): number {
  let top = Number.NEGATIVE_INFINITY
  for (let i = from; i < to; i++) if (values[i]! > top) top = values[i]!
  return top
}

type MayOverlap = (output: number, other: number) => boolean

/** One group's spans within its first `tokens` tokens whose confidence is above `floor`, best first. */
export function pointedSpans(
  { pair, start, end }: PointerScores,
  group: number,
  tokens: number,
  floor: number,
  allowed: (output: number) => boolean,
  mayOverlap?: MayOverlap,
): Pointed[] {
  const [, outputs, length] = start.dims as [number, number, number]
  const least = logit(floor)
  const rowOf = (first: number) => (group * length + first) * length
  const bestPairs = Array.from({ length: tokens }, (_, i) => greatest(pair.data, rowOf(i) + i, rowOf(i) + tokens))
  const found: Pointed[] = []
  for (let output = 0; output < outputs; output++) {
    if (!allowed(output)) continue
    const base = (group * outputs + output) * length
    const bestEnd = greatest(end.data, base, base + tokens)
    for (let first = 0; first < tokens; first++) {
      const opening = start.data[base + first]!
      if (opening + bestPairs[first]! + bestEnd <= least) continue
      for (let last = first; last < tokens; last++) {
        const value = opening + pair.data[rowOf(first) + last]! + end.data[base + last]!
        if (value > least) found.push({ output, first, last, score: sigmoid(value) })
      }
    }
  }
  return withoutRivals(found, mayOverlap)
}

/** Best first. A span that overlaps a better one stays only above even odds, and if their outputs may overlap. */
export function withoutRivals(found: Pointed[], mayOverlap: MayOverlap = () => true): Pointed[] {
  const kept: Pointed[] = []
  for (const span of found.sort((a, b) => b.score - a.score).slice(0, mostSpans)) {
    const rivals = kept.filter(other => other.first <= span.last && span.first <= other.last)
    if (rivals.every(other => span.score > evenOdds && mayOverlap(span.output, other.output))) kept.push(span)
  }
  return kept
}
