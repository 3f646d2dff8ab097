import { rangesOf, type Span } from './span.ts'

/** A text with the conversions between our offsets (code points) and JavaScript's (UTF-16 units). */
export interface IndexedText {
  readonly text: string
  /** In code points. */
  readonly length: number
  toUtf16(offset: number): number
  /** An offset in the middle of a surrogate pair gives the start of that character. */
  fromUtf16(utf16: number): number
  /** The fragments of a discontinuous span are joined by one space. */
  slice(span: Span): string
}

/** How many of the ascending `values` are less than `limit`. */
export function countBelow(values: ArrayLike<number>, limit: number): number {
  let low = 0
  let high = values.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if (values[middle]! < limit) low = middle + 1
    else high = middle
  }
  return low
}

export function indexText(text: string): IndexedText {
  const pairsInUtf16 = Array.from(text.matchAll(/[\ud800-\udbff][\udc00-\udfff]/g), match => match.index)
  const pairsInCodePoints = pairsInUtf16.map((at, earlier) => at - earlier)
  const toUtf16 = (offset: number) => offset + countBelow(pairsInCodePoints, offset)
  return {
    text,
    length: text.length - pairsInUtf16.length,
    toUtf16,
    fromUtf16: utf16 => utf16 - countBelow(pairsInUtf16, utf16),
    slice: span =>
      rangesOf(span)
        .map(({ start, end }) => text.slice(toUtf16(start), toUtf16(end)))
        .join(' '),
  }
}
