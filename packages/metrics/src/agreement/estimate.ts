import { seededRandom, shuffled } from '#core'
import { type BootstrapOptions, type Interval, percentileInterval, resamples } from '../bootstrap.ts'

/** Resampling sums of random batches gives the same intervals as resampling documents, at a fixed cost. */
export const MAX_BATCHES = 100

export function batchesOf<Item>(documents: readonly Item[], seed: number): Item[][] {
  const batches = Array.from({ length: Math.min(documents.length, MAX_BATCHES) }, (): Item[] => [])
  shuffled(documents, seededRandom(seed)).forEach((item, i) => {
    batches[i % batches.length]!.push(item)
  })
  return batches
}

export interface Reading {
  readonly value: number | null
  readonly items: number
}

export interface Estimate extends Reading {
  readonly interval: Interval | null
}

/** Computes some figures from pooled counts. */
export type Statistic = (counts: Float64Array) => readonly Reading[]

/** The batches' counts by cell: cell `c` has entries `starts[c]` to `starts[c + 1]`, for the batches where it is not 0. */
function byCell(size: number, batches: readonly Float64Array[]) {
  const starts = new Int32Array(size + 1)
  const batchOf: number[] = []
  const amounts: number[] = []
  for (let cell = 0; cell < size; cell++) {
    for (let batch = 0; batch < batches.length; batch++) {
      if (batches[batch]![cell] === 0) continue
      batchOf.push(batch)
      amounts.push(batches[batch]![cell]!)
    }
    starts[cell + 1] = amounts.length
  }
  return { starts, batchOf: new Int32Array(batchOf), amounts: new Float64Array(amounts) }
}

const LANES = 4

/** Pools the counts for four resamples at once, which keeps the sums in registers. This is the report's inner loop. */
function poolLanes(
  { starts, batchOf, amounts }: ReturnType<typeof byCell>,
  draws: Float64Array,
  pooled: readonly Float64Array[],
) {
  const [first, second, third, fourth] = pooled
  for (let cell = 0, i = 0; cell < starts.length - 1; cell++) {
    let a = 0
    let b = 0
    let c = 0
    let d = 0
    for (const end = starts[cell + 1]!; i < end; i++) {
      const amount = amounts[i]!
      const at = batchOf[i]! * LANES
      a += amount * draws[at]!
      b += amount * draws[at + 1]!
      c += amount * draws[at + 2]!
      d += amount * draws[at + 3]!
    }
    first![cell] = a
    second![cell] = b
    third![cell] = c
    fourth![cell] = d
  }
}

/** Each statistic's figures over all of the batches' counts, with their intervals over resampled batches. */
export function estimate(
  size: number,
  batches: readonly Float64Array[],
  statistics: readonly Statistic[],
  options: BootstrapOptions,
): Estimate[][] {
  const counts = byCell(size, batches)
  const pooled = Array.from({ length: LANES }, () => new Float64Array(size))
  const draws = new Float64Array(batches.length * LANES).fill(1)
  poolLanes(counts, draws, pooled)
  const whole = statistics.map(statistic => statistic(pooled[0]!))

  const rounds = whole.map(readings => readings.map((): (number | null)[] => []))
  let filled = 0
  function readLanes() {
    poolLanes(counts, draws, pooled)
    for (const sums of pooled.slice(0, filled)) {
      for (let s = 0; s < statistics.length; s++) {
        const readings = statistics[s]!(sums)
        for (let i = 0; i < readings.length; i++) rounds[s]![i]!.push(readings[i]!.value)
      }
    }
    filled = 0
  }
  for (const drawn of batches.length < 2 ? [] : resamples(batches.length, options)) {
    for (let batch = 0; batch < drawn.length; batch++) draws[batch * LANES + filled] = drawn[batch]!
    if (++filled === LANES) readLanes()
  }
  readLanes()
  return whole.map((readings, s) =>
    readings.map(({ value, items }, i) => ({
      value,
      items: Math.round(items),
      interval: value === null ? null : percentileInterval(rounds[s]![i]!, options),
    })),
  )
}
