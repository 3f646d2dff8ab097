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

function nonZero(counts: Float64Array) {
  const cells: number[] = []
  for (let cell = 0; cell < counts.length; cell++) if (counts[cell] !== 0) cells.push(cell)
  return { cells: Int32Array.from(cells), values: Float64Array.from(cells, cell => counts[cell]!) }
}

/** Each statistic's figures over all of the batches' counts, with their intervals over resampled batches. */
export function estimate(
  size: number,
  batches: readonly Float64Array[],
  statistics: readonly Statistic[],
  options: BootstrapOptions,
): Estimate[][] {
  const sparse = batches.map(nonZero)
  const pooled = new Float64Array(size)
  function read(draws: Int32Array) {
    pooled.fill(0)
    for (let batch = 0; batch < sparse.length; batch++) {
      const times = draws[batch]!
      if (times === 0) continue
      const { cells, values } = sparse[batch]!
      for (let i = 0; i < cells.length; i++) pooled[cells[i]!]! += times * values[i]!
    }
    return statistics.map(statistic => statistic(pooled))
  }
  const whole = read(new Int32Array(batches.length).fill(1))
  const rounds = whole.map(readings => readings.map((): (number | null)[] => []))
  for (const draws of batches.length < 2 ? [] : resamples(batches.length, options)) {
    read(draws).forEach((readings, s) => {
      for (let i = 0; i < readings.length; i++) rounds[s]![i]!.push(readings[i]!.value)
    })
  }
  return whole.map((readings, s) =>
    readings.map(({ value, items }, i) => ({
      value,
      items: Math.round(items),
      interval: value === null ? null : percentileInterval(rounds[s]![i]!, options),
    })),
  )
}
