import { compareRanges, countBelow, type LabelId, overlaps, type TextRange } from '#core'
import type { BootstrapOptions } from '../bootstrap.ts'
import type { Claim } from './claims.ts'
import { type Estimate, estimate, type Reading } from './estimate.ts'
import { Log, type Run } from './log.ts'

export interface UnitizedDocument extends Run {
  readonly textLength: number
  readonly raters: number
  readonly revision: number | undefined
}

/** What a log entry holds for its label. `MARKERS` is how many annotators marked something, and so have gaps. */
const [OBSERVED, UNIT, GAP, MARKERS, KINDS] = [0, 1, 2, 3, 4]

/** One annotator's units of a label. The measure takes them to be disjoint, so those that overlap are joined. */
function unitsOf(claims: readonly Claim[], label: LabelId): TextRange[] {
  const ranges: TextRange[] = []
  for (const claim of claims) {
    if (claim.label !== label) continue
    if (claim.span.fragments) ranges.push(...claim.span.fragments)
    else ranges.push(claim.span)
  }
  if (ranges.length < 2) return ranges
  const units: TextRange[] = []
  for (const range of ranges.sort(compareRanges)) {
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
    inner += count * length * (length - 1) * (2 * length - 1)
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
 * Krippendorff's (2004) alpha for unitizing. The documents make one continuum, except that chance never puts a unit
 * across two of them.
 */
export class Unitizer {
  private readonly log = new Log()
  private readonly labels = new Map<LabelId, { key: number; lengths: Set<number>; lastDocument: number }>()
  private documents = 0

  /** Takes each annotator's claims on one document. */
  enter(lists: readonly (readonly Claim[])[], textLength: number, revision: number | undefined): UnitizedDocument {
    const from = this.log.length
    this.documents++
    for (const list of lists) for (const { label } of list) this.enterLabel(lists, label, textLength)
    return { from, to: this.log.length, textLength, raters: lists.length, revision }
  }

  private enterLabel(lists: readonly (readonly Claim[])[], label: LabelId, textLength: number) {
    let known = this.labels.get(label)
    if (!known) {
      known = { key: KINDS * this.labels.size, lengths: new Set(), lastDocument: 0 }
      this.labels.set(label, known)
    }
    if (known.lastDocument === this.documents) return
    known.lastDocument = this.documents
    const all = lists.map(list => unitsOf(list, label))
    let observed = 0
    let markers = 0
    for (const own of all) {
      if (own.length === 0) continue
      markers++
      for (const other of all) if (other !== own) observed += distance(own, other)
      let position = 0
      for (const { start, end } of own) {
        known.lengths.add(end - start)
        this.log.add(known.key + UNIT, end - start)
        this.log.add(known.key + GAP, start - position)
        position = end
      }
      this.log.add(known.key + GAP, textLength - position)
    }
    this.log.add(known.key + OBSERVED, observed / (lists.length - 1))
    this.log.add(known.key + MARKERS, markers)
  }

  /** The joint alpha, and each label's. */
  alphas(
    batches: readonly (readonly UnitizedDocument[])[],
    isKnown: (label: LabelId, revision: number | undefined) => boolean,
    options: BootstrapOptions,
  ): { joint: Estimate; byLabel: Map<LabelId, Estimate> } {
    let size = 0
    const layouts = Array.from(this.labels, ([label, { lengths }]) => {
      const at = size
      size += 2 + 2 * lengths.size
      return { label, at, lengths: [...lengths].sort((a, b) => a - b) }
    })
    const { keys, amounts } = this.log
    const counted = batches.map(documents => {
      const [counts, stretches] = [new Float64Array(size), new Float64Array(size)]
      for (const { from, to, textLength, raters, revision } of documents) {
        for (const layout of layouts) {
          if (!isKnown(layout.label, revision)) continue
          counts[layout.at]! += raters * textLength
          addGap(counts, stretches, layout, textLength, raters)
        }
        for (let i = from; i < to; i++) {
          const kind = keys[i]! % KINDS
          const layout = layouts[(keys[i]! - kind) / KINDS]!
          if (kind === OBSERVED) counts[layout.at + 1]! += amounts[i]!
          else if (kind === UNIT) counts[layout.at + 2 + 2 * countBelow(layout.lengths, amounts[i]!)]!++
          else if (kind === GAP) addGap(counts, stretches, layout, amounts[i]!, 1)
          else addGap(counts, stretches, layout, textLength, -amounts[i]!)
        }
      }
      for (const layout of layouts) settleFits(counts, stretches, layout)
      return counts
    })
    const statistic = (counts: Float64Array) => {
      const parts = layouts.map(layout => disagreements(counts, layout))
      const sum = (key: keyof (typeof parts)[number]) => parts.reduce((total, part) => total + part[key], 0)
      return [{ units: sum('units'), observed: sum('observed'), expected: sum('expected') }, ...parts].map(reading)
    }
    const [joint, ...rest] = estimate(size, counted, [statistic], options)[0]!
    return { joint: joint!, byLabel: new Map(layouts.map(({ label }, i) => [label, rest[i]!])) }
  }
}
