import { ratio } from '../tally.ts'
import type { Statistic } from './estimate.ts'

interface Term {
  /** Where its count is. */
  readonly cell: number
  readonly pair: number
  /** How many annotators took part in what it counts. */
  readonly raters: number
}

/** Items that a pair of annotators put in the categories `first` and `second`. */
export interface RatingTerm extends Term {
  readonly first: number
  readonly second: number
  readonly sign: 1 | -1
}

/** Annotations by either of a pair of annotators, and what the other has in their place. */
export interface MatchTerm extends Term {
  readonly match: 'same' | 'near' | 'none'
}

/** Numbers values from 0 as they come. */
function numbering() {
  const numbers = new Map<number, number>()
  const of = (value: number) => numbers.get(value) ?? numbers.set(value, numbers.size).size - 1
  return { numbers, of }
}

/** Below this, expected disagreement is rounding error: every item is in one category. */
const NO_VARIATION = 1e-12

const corrected = (observed: number, expected: number) => (expected > NO_VARIATION ? 1 - observed / expected : null)

function sumOfProducts(a: Float64Array, b: Float64Array, from: number, count: number) {
  let sum = 0
  for (let i = from; i < from + count; i++) sum += a[i]! * b[i]!
  return sum
}

/**
 * Cohen's kappa (the mean over pairs, as in Light 1971), Fleiss' kappa and Krippendorff's nominal alpha. All three
 * follow from the pairs' tables: an item with m raters is in m(m-1)/2 of them. Fleiss' kappa weighs items equally, so
 * that they may have different numbers of raters.
 */
export function chanceCorrected(terms: readonly RatingTerm[]): Statistic {
  const [pairs, categories] = [numbering(), numbering()]
  const compact = terms.map(({ cell, pair, raters, first, second, sign }) => ({
    cell,
    sign,
    pair: pairs.of(pair),
    first: categories.of(first),
    second: categories.of(second),
    perValue: 1 / (raters - 1),
    perItem: 1 / (raters * (raters - 1)),
  }))
  const [pairCount, width] = [pairs.numbers.size, categories.numbers.size]
  const scratch = new Float64Array(2 * (pairCount + pairCount * width + width))
  let used = 0
  const take = (size: number) => {
    used += size
    return scratch.subarray(used - size, used)
  }
  const [totals, differing] = [take(pairCount), take(pairCount)]
  const [rows, columns] = [take(pairCount * width), take(pairCount * width)]
  const [values, shares] = [take(width), take(width)]

  return counts => {
    scratch.fill(0)
    let valueCount = 0
    let valuesDiffering = 0
    let items = 0
    let itemsDiffering = 0
    for (const { cell, sign, pair, first, second, perValue, perItem } of compact) {
      const count = sign * counts[cell]!
      if (count === 0) continue
      totals[pair]! += count
      rows[pair * width + first]! += count
      columns[pair * width + second]! += count
      values[first]! += count * perValue
      values[second]! += count * perValue
      shares[first]! += count * perItem
      shares[second]! += count * perItem
      valueCount += 2 * count * perValue
      items += 2 * count * perItem
      if (first === second) continue
      differing[pair]! += count
      valuesDiffering += 2 * count * perValue
      itemsDiffering += 2 * count * perItem
    }
    let kappaSum = 0
    let kappas = 0
    for (let pair = 0; pair < pairCount; pair++) {
      const total = totals[pair]!
      const kappa = corrected(
        differing[pair]! / total,
        1 - sumOfProducts(rows, columns, pair * width, width) / total ** 2,
      )
      if (kappa === null) continue
      kappaSum += kappa
      kappas++
    }
    const fleiss = corrected(itemsDiffering / items, 1 - sumOfProducts(shares, shares, 0, width) / items ** 2)
    const valuesExpected = (valueCount ** 2 - sumOfProducts(values, values, 0, width)) / (valueCount * (valueCount - 1))
    return [
      { value: ratio(kappaSum, kappas), items },
      { value: fleiss, items },
      { value: corrected(valuesDiffering / valueCount, valuesExpected), items },
    ]
  }
}

/** Exact and overlap F1, each the mean over the pairs in which someone marked something. */
export function pairwiseF1(terms: readonly MatchTerm[]): Statistic {
  const pairs = numbering()
  const offsets = { same: 0, near: 1, none: 2 }
  const compact = terms.map(({ cell, pair, raters, match }) => ({
    cell,
    raters,
    at: 3 * pairs.of(pair) + offsets[match],
  }))
  const sums = new Float64Array(3 * pairs.numbers.size)
  return counts => {
    sums.fill(0)
    let items = 0
    for (const { cell, raters, at } of compact) {
      sums[at]! += counts[cell]!
      items += counts[cell]! / (raters - 1)
    }
    let exact = 0
    let overlap = 0
    let scored = 0
    for (let at = 0; at < sums.length; at += 3) {
      const total = sums[at]! + sums[at + 1]! + sums[at + 2]!
      if (total === 0) continue
      exact += sums[at]! / total
      overlap += (sums[at]! + sums[at + 1]!) / total
      scored++
    }
    return [
      { value: ratio(exact, scored), items },
      { value: ratio(overlap, scored), items },
    ]
  }
}
