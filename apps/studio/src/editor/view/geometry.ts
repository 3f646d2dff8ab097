import type { TextRange } from '#core'
import type { Line } from './lines.ts'

/** A horizontal extent, in pixels from the left edge of the text column. */
export interface Box {
  readonly left: number
  readonly right: number
}

/** Where one character is drawn. In mixed text, neighbours in reading order need not be neighbours on the screen. */
export interface Glyph extends Box {
  readonly rtl: boolean
}

/** A line with one glyph for each code point of its text. */
export interface MeasuredLine extends Line {
  readonly glyphs: readonly Glyph[]
}

export const middleOf = ({ left, right }: Box) => (left + right) / 2

/** What a range covers of one line, from left to right. */
export function boxesOf(line: MeasuredLine, { start, end }: TextRange): Box[] {
  const covered = line.glyphs.slice(Math.max(0, start - line.start), Math.max(0, end - line.start))
  const boxes: { left: number; right: number }[] = []
  for (const { left, right } of covered.sort((a, b) => a.left - b.left)) {
    const last = boxes.at(-1)
    if (last && left <= last.right + 1.5) last.right = Math.max(last.right, right)
    else boxes.push({ left, right })
  }
  return boxes
}

/** Where the edge before (`start`) or after (`end`) a character is drawn. */
export function edgeX(line: MeasuredLine, offset: number, edge: 'start' | 'end'): number {
  const at = offset - line.start
  const after = (edge === 'end' && at > 0) || at >= line.glyphs.length
  const glyph = line.glyphs[after ? Math.min(at, line.glyphs.length) - 1 : at]
  if (!glyph) return 0
  return after === glyph.rtl ? glyph.left : glyph.right
}

export interface Hit {
  /** The nearest gap between characters. */
  readonly gap: number
  /** The character at that place, if there is one. */
  readonly character?: number
}

export function hitTest(line: MeasuredLine, x: number): Hit {
  let best = { at: 0, distance: Number.POSITIVE_INFINITY }
  for (const [at, { left, right }] of line.glyphs.entries()) {
    const distance = Math.max(left - x, x - right, 0)
    if (distance < best.distance) best = { at, distance }
  }
  const glyph = line.glyphs[best.at]
  if (!glyph) return { gap: line.start }
  const character = line.start + best.at
  const past = x > middleOf(glyph) !== glyph.rtl
  return { gap: character + Number(past), character: best.distance === 0 ? character : undefined }
}
