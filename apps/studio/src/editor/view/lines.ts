import { countBelow, type TextRange } from '#core'

/** One line on the screen. Lines tile the text: a line break belongs to the line that it ends. */
export interface Line extends TextRange {
  /** What is drawn, which is all of the line but its line break. */
  readonly text: string
  /** The offset at which `text` ends. */
  readonly textEnd: number
  readonly rtl: boolean
}

export interface Lines {
  readonly all: readonly Line[]
  /** The number of the line that holds the character at `offset`. */
  rowAt(offset: number): number
}

const paragraphs = /([^\n\r\u0085\u2028\u2029]*)(\r\n|[\n\r\u0085\u2028\u2029]|$)/gu
const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\uff00-\uffef]/u
const space = /[^\S\u00a0\u202f]/u
const joiner = /\p{M}|\p{Emoji_Modifier}|\u200d/u
const noLineStart = /[\p{Pe}\p{Pf}，。、；：？！…—·％℃,.;:?!%]/u
const noLineEnd = /[\p{Ps}\p{Pi}]/u
export const rightToLeft = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u

const splitsCluster = (before: string, after: string) => joiner.test(after) || before === '\u200d'

function mayBreak(before: string, after: string): boolean {
  if (space.test(after) || splitsCluster(before, after)) return false
  if (space.test(before)) return true
  if (noLineStart.test(after) || noLineEnd.test(before)) return false
  return unspaced.test(before) || unspaced.test(after)
}

const words = new Intl.Segmenter('zh', { granularity: 'word' })
const longestWord = 4

/** The start of the Chinese word that a break at `at` would split, since a trigger is easier to see and select whole. */
function wordStart(characters: readonly string[], at: number): number {
  if (!unspaced.test(characters[at - 1]!) || !unspaced.test(characters[at]!)) return at
  const before = characters.slice(Math.max(0, at - longestWord), at).join('')
  const { index } = words.segment(before + characters.slice(at, at + longestWord).join('')).containing(before.length)!
  return at - Array.from(before.slice(index)).length
}

/** Where the line that starts at `from` ends. A word wider than the line is cut. */
function lineEnd(characters: readonly string[], from: number, width: number, widthOf: (character: string) => number) {
  let end = from
  for (let used = 0; end < characters.length; end++) {
    used += widthOf(characters[end]!)
    if (used > width && end > from) break
  }
  // One space may hang in the margin, so that the next line starts with a word.
  if (characters[end] === ' ') end++
  if (end >= characters.length) return characters.length
  const lastBreak = (limit: number) => {
    for (let at = limit; at > from; at--) if (mayBreak(characters[at - 1]!, characters[at]!)) return at
    return undefined
  }
  const latest = lastBreak(end)
  if (latest !== undefined) return lastBreak(wordStart(characters, latest)) ?? latest
  for (let at = end; at > from; at--) if (!splitsCluster(characters[at - 1]!, characters[at]!)) return at
  return end
}

/** Wraps a text at spaces and between Chinese words, keeping punctuation with the text that it belongs to. */
export function breakLines(text: string, width: number, widthOf: (character: string) => number): Lines {
  const all: Line[] = []
  let offset = 0
  for (const [whole, paragraph = '', lineBreak = ''] of text.matchAll(paragraphs)) {
    if (!whole && all.length > 0) break
    const characters = Array.from(paragraph)
    const rtl = rightToLeft.test(/\p{L}/u.exec(paragraph)?.[0] ?? '')
    let from = 0
    do {
      const to = lineEnd(characters, from, width, widthOf)
      const end = offset + to + (to === characters.length ? lineBreak.length : 0)
      all.push({ start: offset + from, end, textEnd: offset + to, text: characters.slice(from, to).join(''), rtl })
      from = to
    } while (from < characters.length)
    offset += characters.length + lineBreak.length
  }
  const starts = all.map(line => line.start)
  return { all, rowAt: at => Math.max(0, countBelow(starts, at + 1) - 1) }
}
