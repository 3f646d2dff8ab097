import { seededRandom } from '#core'

export interface Interval {
  readonly low: number
  readonly high: number
}

export interface BootstrapOptions {
  readonly seed?: number
  readonly rounds?: number
  /** The share of resamples that the interval holds. */
  readonly level?: number
}

export const BOOTSTRAP_DEFAULTS = { seed: 0, rounds: 1000, level: 0.95 } as const

/** For each round, how often each of `size` documents is drawn, with replacement. The array is reused. */
export function* resamples(size: number, options: BootstrapOptions = {}): Generator<Int32Array> {
  const random = seededRandom(options.seed ?? BOOTSTRAP_DEFAULTS.seed)
  const draws = new Int32Array(size)
  for (let round = options.rounds ?? BOOTSTRAP_DEFAULTS.rounds; round > 0; round--) {
    draws.fill(0)
    for (let i = 0; i < size; i++) draws[Math.floor(random() * size)]!++
    yield draws
  }
}

/** The percentile interval of the rounds' values. Null when the statistic was undefined in most of them. */
export function percentileInterval(
  values: readonly (number | null)[],
  options: BootstrapOptions = {},
): Interval | null {
  const sorted = new Float64Array(values.filter(value => value !== null)).sort()
  if (sorted.length * 2 <= values.length) return null
  const quantile = (share: number) => {
    const at = share * (sorted.length - 1)
    const below = sorted[Math.floor(at)]!
    return below + (sorted[Math.ceil(at)]! - below) * (at % 1)
  }
  const tail = (1 - (options.level ?? BOOTSTRAP_DEFAULTS.level)) / 2
  return { low: quantile(tail), high: quantile(1 - tail) }
}

/**
 * The interval of a statistic over resampled documents; null for fewer than two. To compare two models, make each item
 * hold both models' tallies for one document, and the statistic their difference.
 */
export function bootstrap<Item>(
  documents: readonly Item[],
  statistic: (sample: readonly Item[]) => number | null,
  options: BootstrapOptions = {},
): Interval | null {
  if (documents.length < 2) return null
  const values = Array.from(resamples(documents.length, options), draws => {
    const sample: Item[] = []
    documents.forEach((item, i) => {
      for (let n = draws[i]!; n > 0; n--) sample.push(item)
    })
    return statistic(sample)
  })
  return percentileInterval(values, options)
}
