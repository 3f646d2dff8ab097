import { compareRanges, countBelow, groupBy, type LabelId, overlaps, rangesOf, type TextRange } from '#core'
import type { BootstrapOptions } from '../bootstrap.ts'
import type { Claim } from './claims.ts'
import { type Estimate, estimate, type Reading } from './estimate.ts'

/** What one document adds to one label's alpha. */
interface LabelUnits {
  readonly label: LabelId
  readonly observed: number
  readonly lengths: readonly number[]
  /** The unmarked stretches of those annotators who marked something. */
  readonly gaps: readonly number[]
  /** How many annotators marked something. */
  readonly markers: number
}

export interface UnitizedDocument {
  readonly textLength: number
  readonly raters: number
  readonly revision: number | undefined
  readonly labels: readonly LabelUnits[]
}

/** The measure takes one annotator's units to be disjoint, so those that overlap are joined. */
function unitsOf(claims: readonly Claim[]): TextRange[] {
  if (claims.length === 1) return [...rangesOf(claims[0]!.span)]
  const units: TextRange[] = []
  for (const range of claims.flatMap(claim => rangesOf(claim.span)).sort(compareRanges)) {
    const last = units.at(-1)
    if (last && overlaps(last, range))
      units[units.length - 1] = { start: last.start, end: Math.max(last.end, range.end) }
    else units.push(range)
  }
  return units
}

/** The squared distances from each of `own` to the units it overlaps, or twice to the gap that it lies in. */
function distance(own: readonly TextRange[], other: readonly TextRange[]): number {
  let sum = 0
  let from = 0
  for (const { start, end } of own) {
    while (from < other.length && other[from]!.end <= start) from++
    let i = from
    for (; i < other.length && other[i]!.start < end; i++)
      sum += (start - other[i]!.start) ** 2 + (end - other[i]!.end) ** 2
    if (i === from) sum += 2 * (end - start) ** 2
  }
  return sum
}

export function unitize(lists: readonly (readonly Claim[])[], textLength: number, revision?: number): UnitizedDocument {
  const byLabel = new Map<LabelId, TextRange[][]>()
  for (const list of lists) {
    for (const [label, claims] of groupBy(list, claim => claim.label)) {
      if (!byLabel.has(label)) byLabel.set(label, [])
      byLabel.get(label)!.push(unitsOf(claims))
    }
  }
  const raters = lists.length
  const labels = Array.from(byLabel, ([label, marked]) => {
    const lengths: number[] = []
    const gaps: number[] = []
    let observed = 0
    for (const own of marked) {
      for (const other of marked) if (other !== own) observed += distance(own, other)
      observed += (raters - marked.length) * distance(own, [])
      let position = 0
      for (const { start, end } of own) {
        lengths.push(end - start)
        gaps.push(start - position)
        position = end
      }
      gaps.push(textLength - position)
    }
    return { label, observed: observed / (raters - 1), lengths, gaps, markers: marked.length }
  })
  return { textLength, raters, revision, labels }
}

/** Where a label's counts are: rated length, observed distance, then units and places to fit for each unit length. */
interface Layout {
  readonly at: number
  readonly lengths: readonly number[]
}

/** Counts a stretch of free text. `settleFits` turns these into the places where a unit of each length would fit. */
function addGap(counts: Float64Array, stretches: Float64Array, { at, lengths }: Layout, gap: number, times: number) {
  const longest = countBelow(lengths, gap + 1) - 1
  if (longest < 0) return
  counts[at + 3 + 2 * longest]! += times * gap
  stretches[at + 3 + 2 * longest]! += times
}

function settleFits(counts: Float64Array, stretches: Float64Array, { at, lengths }: Layout) {
  let free = 0
  let gaps = 0
  for (let i = lengths.length - 1; i >= 0; i--) {
    const cell = at + 3 + 2 * i
    free += counts[cell]!
    gaps += stretches[cell]!
    counts[cell] = free - gaps * (lengths[i]! - 1)
  }
}

function disagreements(counts: Float64Array, { at, lengths }: Layout) {
  const rated = counts[at]!
  let units = 0
  let inner = 0
  let inGaps = 0
  let within = 0
  lengths.forEach((length, i) => {
    const count = counts[at + 2 + 2 * i]!
    units += count
    inner += count * (2 * length ** 3 - 3 * length ** 2 + length)
    inGaps += count * length ** 2 * counts[at + 3 + 2 * i]!
    within += count * length * (length - 1)
  })
  if (units === 0) return { units, observed: 0, expected: 0 }
  const expected = (2 * (((units - 1) / 3) * inner + inGaps)) / (rated * (rated - 1) - within)
  return { units, observed: counts[at + 1]! / rated, expected }
}

const reading = ({ units, observed, expected }: ReturnType<typeof disagreements>): Reading => ({
  value: expected > 0 ? 1 - observed / expected : null,
  items: units,
})

/**
 * Krippendorff's (2004) alpha for unitizing, jointly and for each label. The documents make one continuum, except that
 * chance never puts a unit across two of them.
 */
export function unitizingAlpha(
  batches: readonly (readonly UnitizedDocument[])[],
  isKnown: (label: LabelId, revision: number | undefined) => boolean,
  options: BootstrapOptions,
): { joint: Estimate; byLabel: Map<LabelId, Estimate> } {
  const layouts = new Map<LabelId, Layout>()
  let size = 0
  for (const [label, all] of groupBy(
    batches.flat().flatMap(document => document.labels),
    units => units.label,
  )) {
    const distinct = new Set<number>()
    for (const units of all) for (const length of units.lengths) distinct.add(length)
    layouts.set(label, { at: size, lengths: [...distinct].sort((a, b) => a - b) })
    size += 2 + 2 * distinct.size
  }
  const counted = batches.map(documents => {
    const [counts, stretches] = [new Float64Array(size), new Float64Array(size)]
    for (const { textLength, raters, revision, labels } of documents) {
      for (const [label, layout] of layouts) {
        if (!isKnown(label, revision)) continue
        counts[layout.at]! += raters * textLength
        addGap(counts, stretches, layout, textLength, raters)
      }
      for (const { label, observed, lengths, gaps, markers } of labels) {
        const layout = layouts.get(label)!
        counts[layout.at + 1]! += observed
        for (const length of lengths) counts[layout.at + 2 + 2 * countBelow(layout.lengths, length)]!++
        addGap(counts, stretches, layout, textLength, -markers)
        for (const gap of gaps) addGap(counts, stretches, layout, gap, 1)
      }
    }
    for (const layout of layouts.values()) settleFits(counts, stretches, layout)
    return counts
  })
  const statistic = (counts: Float64Array) => {
    const parts = Array.from(layouts.values(), layout => disagreements(counts, layout))
    const sum = (key: keyof (typeof parts)[number]) => parts.reduce((total, part) => total + part[key], 0)
    return [{ units: sum('units'), observed: sum('observed'), expected: sum('expected') }, ...parts].map(reading)
  }
  const [joint, ...rest] = estimate(size, counted, [statistic], options)[0]!
  return { joint: joint!, byLabel: new Map(Array.from(layouts.keys(), (label, i) => [label, rest[i]!])) }
}
