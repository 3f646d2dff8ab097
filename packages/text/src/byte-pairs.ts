import { LONGEST_WORD, type Piece, pieceOf, type Segmenter, spell } from './pieces.ts'
import type { TokenizerFile, Vocabulary } from './tokenizer-file.ts'

const runOf = (characters: string) => String.raw`(?:(?!\p{sc=Han})${characters}){1,${LONGEST_WORD}}`
const RUNS = [String.raw`\p{L}`, String.raw`\p{N}`, String.raw`[^\s\x85\p{L}\p{N}]`].map(runOf)
const WORDS = new RegExp([String.raw`\p{sc=Han}`, String.raw`(?<!\s)'(?:[stmd]|re|ve|ll)`, ...RUNS].join('|'), 'gu')

/** The vocabulary writes a printable Latin-1 byte as itself, and the others as the characters from U+0100 on. */
function byteLetters(): string[] {
  let next = 0x100
  const printable = (byte: number) => (byte > 0x20 && byte < 0x7f) || (byte > 0xa0 && byte !== 0xad)
  return Array.from({ length: 256 }, (_, byte) => String.fromCharCode(printable(byte) ? byte : next++))
}

// Browsers and Node both have it, but this package is checked without the types of either.
declare const TextEncoder: new () => { encode(text: string): Uint8Array }

/** RoBERTa's byte-level BPE. Any white space counts as one space before the next word, and makes no token itself. */
export function bytePairs(file: TokenizerFile, { ids, unknown }: Vocabulary): Segmenter {
  const ranks = new Map(
    file.model.merges?.map((pair, rank) => [typeof pair === 'string' ? pair : pair.join(' '), rank]),
  )
  const letters = byteLetters()
  const utf8 = new TextEncoder()
  const respell = (character: string) => Array.from(utf8.encode(character), byte => letters[byte]).join('')

  function merge(text: string): string[] {
    const parts = [...text]
    const rankAt = (i: number) => ranks.get(`${parts[i]} ${parts[i + 1]}`) ?? Infinity
    const pairRanks = parts.slice(1).map((_, i) => rankAt(i))
    for (let first = Math.min(...pairRanks); first < Infinity; first = Math.min(...pairRanks)) {
      const at = pairRanks.indexOf(first)
      parts.splice(at, 2, parts[at]! + parts[at + 1]!)
      pairRanks.splice(at, 1)
      if (at > 0) pairRanks[at - 1] = rankAt(at - 1)
      if (at < pairRanks.length) pairRanks[at] = rankAt(at)
    }
    return parts
  }

  function cut(word: string, spaced: boolean): Piece[] {
    const spelling = spell(word, respell, spaced ? respell(' ') : '')
    let to = 0
    return merge(spelling.text).map(part => {
      to += part.length
      return pieceOf(spelling, ids.get(part) ?? unknown, to - part.length, to)
    })
  }

  return { words: WORDS, cut }
}
