import type { IndexedText, TextCorrection, TextRange } from '#core'

const graphemes = new Intl.Segmenter(undefined, { granularity: 'grapheme' })
const words = new Intl.Segmenter(undefined, { granularity: 'word' })
/** Letters and digits of the scripts whose words are set apart by spaces. */
const spacedLetter =
  /^(?![\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}])[\p{L}\p{N}\p{M}]/u
const context = 64

const characterAt = (text: IndexedText, at: number) => (at < 0 ? '' : text.slice({ start: at, end: at + 1 }))

function segmentAt(segmenter: Intl.Segmenter, text: IndexedText, at: number): TextRange {
  const from = text.toUtf16(Math.max(0, at - context))
  const found = segmenter.segment(text.text.slice(from, text.toUtf16(at + context))).containing(text.toUtf16(at) - from)
  if (!found) return { start: at, end: at }
  return { start: text.fromUtf16(from + found.index), end: text.fromUtf16(from + found.index + found.segment.length) }
}

/** The word around a character, by the browser's dictionary in Chinese. */
export const wordAt = (text: IndexedText, at: number) => segmentAt(words, text, at)

const insideWord = (text: IndexedText, gap: number) =>
  spacedLetter.test(characterAt(text, gap - 1)) && spacedLetter.test(characterAt(text, gap))

/** Moves a gap in `direction` until it splits neither a visible character nor, unless `exact`, a spaced word. */
function snapGap(text: IndexedText, gap: number, direction: 1 | -1, exact: boolean): number {
  let at = gap
  while (!exact && insideWord(text, at)) at += direction
  const cluster = segmentAt(graphemes, text, at)
  return cluster.start === at || direction < 0 ? cluster.start : cluster.end
}

/** What a selection between two gaps stands for: no stray spaces, and whole words unless `exact`. */
export function snapRange(text: IndexedText, a: number, b: number, exact: boolean): TextRange | undefined {
  let [start, end] = [Math.min(a, b), Math.max(a, b)]
  while (start < end && !characterAt(text, start).trim()) start++
  while (start < end && !characterAt(text, end - 1).trim()) end--
  return start < end ? { start: snapGap(text, start, -1, exact), end: snapGap(text, end, 1, exact) } : undefined
}

/** The next stop of the caret: past one Chinese character or one spaced word, or one character if `exact`. */
export function stepGap(text: IndexedText, gap: number, direction: 1 | -1, exact: boolean): number {
  let at = gap
  const ahead = () => characterAt(text, direction > 0 ? at : at - 1)
  while (!exact && /\s/.test(ahead())) at += direction
  return ahead() ? snapGap(text, at + direction, direction, exact) : at
}

/** Every place where `phrase` occurs. With `whole`, only in the same case and not inside a longer word. */
export function occurrences(text: IndexedText, phrase: string, whole: boolean): TextRange[] {
  if (!phrase) return []
  const pattern = new RegExp(phrase.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'), whole ? 'gu' : 'giu')
  return Array.from(text.text.matchAll(pattern), match => ({
    start: text.fromUtf16(match.index),
    end: text.fromUtf16(match.index + match[0].length),
  })).filter(({ start, end }) => !whole || !(insideWord(text, start) || insideWord(text, end)))
}

/** A span's text, cut in the middle if it is longer than `limit` characters. */
export function excerpt(text: string, limit: number): string {
  const ends = text.length > 8 * limit ? text.slice(0, 4 * limit) + text.slice(-4 * limit) : text
  const characters = Array.from(ends.replace(/\s+/g, ' '))
  const half = Math.floor(limit / 2)
  if (characters.length <= limit) return characters.join('')
  return `${characters.slice(0, half).join('')}…${characters.slice(1 - half).join('')}`
}

/** The smallest correction that turns `old`, which starts at `start`, into `typed`, so that the fewest spans move. */
export function leastCorrection(start: number, old: string, typed: string): TextCorrection {
  // A text field turns every line break into a line feed.
  const split = (text: string): string[] => text.match(/\r\n|./gsu) ?? []
  const [before, after] = [split(old), split(typed)]
  const same = (a?: string, b?: string) => a !== undefined && a.replace(/\r\n?/, '\n') === b
  const size = (parts: readonly string[]) => Array.from(parts.join('')).length
  let [head, tail] = [0, 0]
  while (same(before[head], after[head])) head++
  while (head + tail < Math.min(before.length, after.length) && same(before.at(-1 - tail), after.at(-1 - tail))) tail++
  return {
    start: start + size(before.slice(0, head)),
    end: start + size(before.slice(0, before.length - tail)),
    insert: after.slice(head, after.length - tail).join(''),
  }
}
