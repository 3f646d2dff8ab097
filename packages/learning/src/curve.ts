/** How a model's score has grown with the labelled documents, and what more of them may bring. */
import type { Interval } from '#metrics'

export interface CurvePoint {
  /** That the model had learned from. */
  readonly documents: number
  readonly heldOutDocuments: number
  readonly f1: number
  readonly interval: Interval | null
}

/** Runs follow single documents, so neighbours are one measurement repeated. Those kept differ by this factor. */
const spacing = 1.12

/** From points in the order of their runs, the latest at each size, smallest first. */
export function thinCurve(points: readonly CurvePoint[]): CurvePoint[] {
  const kept: CurvePoint[] = []
  for (const point of points.toReversed())
    if (point.documents * spacing <= (kept.at(-1)?.documents ?? Number.POSITIVE_INFINITY)) kept.push(point)
  return kept.reverse()
}

export type Outlook =
  | { readonly is: 'tooEarly' }
  | { readonly is: 'estimate'; readonly documents: number; readonly gain: number; readonly interval: Interval }

/** Student's t for 95%, near enough from two degrees of freedom on. */
const studentT = (freedom: number) => 1.96 + 2.4 / freedom + 4.6 / freedom ** 2

const leastPoints = 4
/** The points that are used reach back by this factor at most, and must reach back by `leastReach`. */
const reach = 6
const leastReach = 1.5
/** Of newly labelled documents, the rest is held out. */
const trainedShare = 0.8
/** Curves flatten, so the future is given this share of the past's slope, and half as much at worst. */
const flattening = 0.8

/**
 * Fits a line to the logarithm of the remaining error against that of the documents, and follows it. It says nothing
 * where that would mean going further ahead than the points reach back, squared.
 */
export function outlookOf(curve: readonly CurvePoint[], more = 100): Outlook {
  const last = curve.at(-1)
  const points = curve.filter(({ documents, f1 }) => last && documents * reach >= last.documents && f1 < 1)
  if (!last || points.length < leastPoints) return { is: 'tooEarly' }
  const [behind, ahead] = [last.documents / points[0]!.documents, 1 + (more * trainedShare) / last.documents]
  if (behind < leastReach || ahead > behind ** 2) return { is: 'tooEarly' }

  const centred = (values: number[]) => {
    const mean = values.reduce((sum, value) => sum + value) / values.length
    return values.map(value => value - mean)
  }
  const dot = (a: number[], b: number[]) => a.reduce((sum, value, i) => sum + value * b[i]!, 0)
  const sizes = centred(points.map(point => Math.log(point.documents)))
  const errors = centred(points.map(point => Math.log(1 - point.f1)))
  const slope = dot(sizes, errors) / dot(sizes, sizes)
  const misses = errors.map((error, i) => error - slope * sizes[i]!)
  const freedom = points.length - 2
  const margin = studentT(freedom) * Math.sqrt(dot(misses, misses) / freedom / dot(sizes, sizes))
  const gainAt = (pace: number) => (1 - last.f1) * (1 - ahead ** Math.min(0, pace))
  return {
    is: 'estimate',
    documents: more,
    gain: gainAt(slope * flattening),
    interval: { low: gainAt(((slope + margin) * flattening) / 2), high: gainAt(slope - margin) },
  }
}
