import {
  characterWidth,
  LONGEST_WORD,
  type Piece,
  pieceOf,
  type Segmenter,
  spell,
  withoutInvisibles,
} from './pieces.ts'
import { stepsOf, type TokenizerFile, type Vocabulary } from './tokenizer-file.ts'

const WORD_START = '▁'
const WORDS = new RegExp(String.raw`\p{sc=Han}\p{M}{0,30}|[^\s\x85\u200b\p{sc=Han}]{1,${LONGEST_WORD}}`, 'gu')

/** SentencePiece scores an unknown character this far below the rarest piece. */
const UNKNOWN_PENALTY = 10

/** SentencePiece's tokenizer, as in XLM-R: the most probable way to spell each word with the vocabulary's pieces. */
export function unigram(file: TokenizerFile, { ids, longest, unknown }: Vocabulary): Segmenter {
  const scores = Float64Array.from(file.model.vocab as readonly (readonly [string, number])[], ([, score]) => score)
  scores[unknown] = scores.reduce((least, score) => Math.min(least, score)) - UNKNOWN_PENALTY
  const lowerCase = stepsOf(file.normalizer).some(step => step.type === 'Lowercase')

  // The table that the file carries for this is NFKC with control characters removed.
  function respell(character: string): string {
    const usual = withoutInvisibles(character).normalize('NFKC').replaceAll(' ', WORD_START)
    return lowerCase ? usual.toLowerCase() : usual
  }

  function cut(word: string, spaced: boolean): Piece[] {
    const spelling = spell(word, respell, spaced ? WORD_START : '')
    const { text } = spelling
    const best = [{ score: 0, id: unknown, from: 0 }]
    for (let from = 0; from < text.length; from += characterWidth(text, from)) {
      const shortest = from + characterWidth(text, from)
      for (let to = shortest; to <= Math.max(shortest, Math.min(text.length, from + longest)); to++) {
        const id = ids.get(text.slice(from, to)) ?? (to === shortest ? unknown : undefined)
        if (id === undefined) continue
        const score = best[from]!.score + scores[id]!
        if (score > (best[to]?.score ?? -Infinity)) best[to] = { score, id, from }
      }
    }
    const pieces: Piece[] = []
    for (let to = text.length; to > 0; to = best[to]!.from)
      pieces.push(pieceOf(spelling, best[to]!.id, best[to]!.from, to))
    return pieces.reverse()
  }

  return { words: WORDS, cut }
}
