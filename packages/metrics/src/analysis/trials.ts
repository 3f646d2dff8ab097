/** Means, deviations and paired tests over the runs of an experiment. */
import { groupBy } from '#core'
import { meanOf } from '../tally.ts'

/** One run's figure. Imported predictions have no seed. */
export interface Measured {
  readonly fold: number
  readonly seed: number | null
  readonly value: number | null
}

export interface Spread {
  readonly mean: number
  /** The sample standard deviation; null for a single value. */
  readonly deviation: number | null
  readonly count: number
}

export function spreadOf(values: readonly number[]): Spread | null {
  const mean = meanOf(values)
  if (mean === null) return null
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0)
  return { mean, deviation: values.length > 1 ? Math.sqrt(squares / (values.length - 1)) : null, count: values.length }
}

/** The chance that Student's t is further from zero than this, by the finite series for whole degrees of freedom. */
function twoSidedP(t: number, degrees: number): number {
  const angle = Math.atan(Math.abs(t) / Math.sqrt(degrees))
  const odd = degrees % 2
  let sum = 0
  for (let power = odd, term = Math.cos(angle) ** odd; power <= degrees - 2; power += 2) {
    sum += term
    term *= (Math.cos(angle) ** 2 * (power + 1)) / (power + 2)
  }
  const inside = Math.sin(angle) * sum
  return Math.max(0, 1 - (odd ? (2 / Math.PI) * (angle + inside) : inside))
}

export interface PairedTest {
  /** The mean of the first's values less the second's. */
  readonly difference: number
  readonly pairs: number
  /** Two-sided. Null where the differences have no spread by which to judge them. */
  readonly p: number | null
}

/** Below this, a deviation is only the rounding of equal values. */
const negligible = 1e-12

/** Student's paired t-test. */
export function pairedTest(pairs: readonly (readonly [number, number])[]): PairedTest | null {
  const spread = spreadOf(pairs.map(([first, second]) => first - second))
  if (!spread) return null
  const { mean, deviation, count } = spread
  const p = deviation && deviation > negligible ? twoSidedP((mean * Math.sqrt(count)) / deviation, count - 1) : null
  return { difference: mean, pairs: count, p }
}

/** Seeds on one fold share its documents and are not independent, so where there are folds, each gives one value. */
function unitsOf(runs: readonly Measured[], folds: number): Map<number | null, number> {
  const groups = groupBy(
    runs.filter(run => run.value !== null),
    run => (folds > 1 ? run.fold : run.seed),
  )
  return new Map(Array.from(groups, ([unit, own]) => [unit, meanOf(own.map(run => run.value))!]))
}

/** Over the folds if there are several, and otherwise over the seeds. */
export const summarizeRuns = (runs: readonly Measured[], folds = 1) => spreadOf([...unitsOf(runs, folds).values()])

/** Pairs two systems' runs by fold, or else by seed. A system without seeds is paired with each of the other's. */
export function compareRuns(first: readonly Measured[], second: readonly Measured[], folds = 1): PairedTest | null {
  const [a, b] = [unitsOf(first, folds), unitsOf(second, folds)]
  const pairs = [...(a.has(null) ? b : a).keys()].flatMap(unit => {
    const [x, y] = [a, b].map(units => units.get(unit) ?? units.get(null))
    return x === undefined || y === undefined ? [] : [[x, y] as const]
  })
  return pairedTest(pairs)
}
