/** A token of one word. Its offsets count code points from the start of the word. */
export interface Piece {
  readonly id: number
  readonly start: number
  readonly end: number
}

/** One family's way of cutting text into words, and a word into tokens. */
export interface Segmenter {
  /** Global. No match may contain white space. */
  readonly words: RegExp
  /** `spaced` says that the word follows white space or opens the text. */
  cut(word: string, spaced: boolean): Piece[]
}

/** Longer runs are taken in stretches, which keeps the time for any text linear in its length. */
export const LONGEST_WORD = 200

/** A word as the vocabulary would spell it. For each UTF-16 unit of `text`, the code points that it came from. */
export interface Spelling {
  text: string
  readonly starts: number[]
  readonly ends: number[]
}

/**
 * Respells each character, together with its combining marks. `prefix` marks the start of a word and belongs to its
 * first character.
 */
export function spell(word: string, respell: (character: string) => string, prefix = ''): Spelling {
  const spelling: Spelling = { text: '', starts: [], ends: [] }
  const append = (text: string, start: number, end: number) => {
    const units = text && !spelling.text ? prefix + text : text
    spelling.text += units
    for (let i = 0; i < units.length; i++) {
      spelling.starts.push(start)
      spelling.ends.push(end)
    }
  }
  let at = 0
  for (const [cluster] of word.matchAll(/.\p{M}*/gsu)) {
    const characters = [...cluster]
    const whole = respell(cluster)
    const parts = characters.length > 1 ? characters.map(respell) : []
    // Tokens may end between a letter and its marks, as in Indic scripts, unless respelling merges or drops them.
    if (parts.every(Boolean) && parts.join('') === whole)
      parts.forEach((part, i) => void append(part, at + i, at + i + 1))
    else append(whole, at, at + characters.length)
    at += characters.length
  }
  return spelling
}

/** The token for the units `from` to `to` of a spelling. */
export const pieceOf = ({ starts, ends }: Spelling, id: number, from: number, to: number): Piece => ({
  id,
  start: starts[from]!,
  end: ends[to - 1]!,
})

/** In UTF-16 units. */
export const characterWidth = (text: string, at: number) => (text.codePointAt(at)! > 0xffff ? 2 : 1)

export const withoutInvisibles = (text: string) => text.replace(/[\p{Cc}\p{Cf}\ufffd]/gu, '')
