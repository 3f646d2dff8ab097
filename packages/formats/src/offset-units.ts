import { countBelow, type IndexedText, type TextRange } from '#core'
import type { OffsetUnit } from './options.ts'

/** A span as a file gives it, in a unit that is not yet known, with the text that it covers if the file says. */
export interface RawSpan extends TextRange {
  readonly quote?: string
}

/** The units that a file may count in without saying. Graphemes are an option that a doccano project must turn on. */
const USUAL_UNITS = ['code-points', 'utf-16'] as const
export type UsualUnit = (typeof USUAL_UNITS)[number]

const segmenter = new Intl.Segmenter('und', { granularity: 'grapheme' })

/** Conversions between a unit and code points. An offset that lies inside a character or past the end reads as NaN. */
export function unitScale(text: IndexedText, unit: OffsetUnit) {
  if (unit === 'code-points') return { read: (offset: number) => offset, write: (offset: number) => offset }
  if (unit === 'utf-16') {
    const read = (offset: number) =>
      text.toUtf16(text.fromUtf16(offset)) === offset ? text.fromUtf16(offset) : Number.NaN
    return { read, write: text.toUtf16 }
  }
  const starts = [...Array.from(segmenter.segment(text.text), each => text.fromUtf16(each.index)), text.length]
  return {
    read: (offset: number) => starts[offset] ?? Number.NaN,
    write: (offset: number) => countBelow(starts, offset),
  }
}

/** Whether a character outside the basic plane comes before the span's end, so that the usual units differ. */
export const unitMatters = (text: IndexedText, span: TextRange) => text.toUtf16(span.end) !== span.end

function readAs(text: IndexedText, unit: UsualUnit, span: RawSpan): TextRange | undefined {
  const { read } = unitScale(text, unit)
  const range = { start: read(span.start), end: read(span.end) }
  const fits = range.start >= 0 && range.end <= text.length && (span.quote ?? text.slice(range)) === text.slice(range)
  return fits ? range : undefined
}

/** The units in which every span lies within the text, splits no character, and covers what the file says it does. */
export const possibleUnits = (text: IndexedText, spans: readonly RawSpan[]) =>
  USUAL_UNITS.filter(unit => spans.every(span => !unitMatters(text, span) || readAs(text, unit, span)))

/** How many of a range's two edges take in white space or cut through a word of a script that has spaces. */
function raggedEdges(text: IndexedText, { start, end }: TextRange): number {
  const around = (at: number) => text.slice({ start: Math.max(0, at - 1), end: at + 1 })
  const cutsWord = (at: number) => /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]{2}$/u.test(around(at))
  const covered = text.slice({ start, end })
  return Number(cutsWord(start) || /^\s/.test(covered)) + Number(cutsWord(end) || /\s$/.test(covered))
}

const MAX_REMEMBERED = 100_000
const MAX_DOUBTFUL = 10_000
/** Two clean edges, or one string that is also labelled where no offset is in doubt. */
const ENOUGH_EVIDENCE = 2

/** Works out what a file's offsets count from its documents. */
export class UnitEvidence {
  private readonly proven = new Set<UsualUnit>()
  private readonly labelled = new Set<string>()
  private readonly doubtful: { covered: string; ragged: number }[][] = []

  add(text: IndexedText, spans: readonly RawSpan[]): void {
    const units = possibleUnits(text, spans)
    if (units.length === 1) this.proven.add(units[0]!)
    for (const span of spans) {
      if (!unitMatters(text, span)) {
        if (this.labelled.size < MAX_REMEMBERED) this.labelled.add(text.slice(span))
      } else if (units.length > 1 && this.doubtful.length < MAX_DOUBTFUL) {
        const ranges = USUAL_UNITS.map(unit => readAs(text, unit, span)!)
        this.doubtful.push(ranges.map(range => ({ covered: text.slice(range), ragged: raggedEdges(text, range) })))
      }
    }
  }

  /** The unit of the documents that fit both, or undefined if nothing shows it or the evidence conflicts. */
  verdict(): UsualUnit | undefined {
    const support = { 'code-points': 0, 'utf-16': 0 }
    for (const unit of this.proven) support[unit] = Number.POSITIVE_INFINITY
    for (const readings of this.doubtful) {
      const [first, second] = readings.map(({ covered, ragged }) => 2 * Number(this.labelled.has(covered)) - ragged)
      support[first! > second! ? 'code-points' : 'utf-16'] += Math.abs(first! - second!)
    }
    const [best, other] = USUAL_UNITS.toSorted((a, b) => (support[a] > support[b] ? -1 : 1)) as [UsualUnit, UsualUnit]
    // One project can mix the units, so proof on one line does not outweigh clear signs of the other unit elsewhere.
    const unopposed =
      support[other] < ENOUGH_EVIDENCE || (Number.isFinite(support[best]) && support[best] >= 10 * support[other])
    return support[best] >= ENOUGH_EVIDENCE && unopposed ? best : undefined
  }
}
