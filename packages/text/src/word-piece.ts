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

/** Han characters, punctuation and ASCII symbols are words by themselves. */
const ALONE = String.raw`\p{sc=Han}\p{P}$+<=>^\x60|~`
const WORDS = new RegExp(String.raw`[${ALONE}]\p{M}{0,30}|[^\s\x85${ALONE}]{1,${LONGEST_WORD}}`, 'gu')

const withoutAccents = (text: string) => text.normalize('NFD').replace(/\p{Mn}/gu, '')

const plainPunctuation = (text: string) =>
  text
    .replace(/[“”„‟〝〞]/g, '"')
    .replace(/[‘’‚‛]/g, "'")
    .replace(/[\p{Pd}−]/gu, '-')
    .replace(/[…⋯]/g, '.')

/** Ever plainer spellings of a character, tried in turn while the vocabulary lacks it. */
const FOLDS: readonly ((text: string) => string)[] = [
  plainPunctuation,
  text => text.normalize('NFKC'),
  text => text.toLowerCase(),
  withoutAccents,
]

/** BERT's tokenizer, except that a character outside the vocabulary is folded, and never hides the rest of its word. */
export function wordPiece(file: TokenizerFile, { ids, longest, unknown }: Vocabulary): Segmenter {
  const steps = stepsOf(file.normalizer)
  const lowerCase = steps.some(step => step.type === 'Lowercase' || step.lowercase)
  const stripAccents = steps.some(step => step.type === 'StripAccents' || (step.strip_accents ?? step.lowercase))
  const continuation = file.model.continuing_subword_prefix ?? '##'
  const known = (text: string) => [...text].every(character => ids.has(character) || ids.has(continuation + character))

  function respell(character: string): string {
    const visible = withoutInvisibles(character)
    const bare = stripAccents ? withoutAccents(visible) : visible
    const usual = lowerCase ? bare.toLowerCase() : bare
    let folded = usual
    for (const fold of FOLDS) if (!known(folded)) folded = fold(folded)
    return known(folded) ? folded : usual
  }

  function longestMatch(text: string, from: number, prefix: string) {
    for (let to = Math.min(text.length, from + longest); to > from; to--) {
      const id = ids.get(prefix + text.slice(from, to))
      if (id !== undefined) return { id, to }
    }
    return undefined
  }

  function cut(word: string): Piece[] {
    const spelling = spell(word, respell)
    const { text } = spelling
    const pieces: Piece[] = []
    for (let from = 0; from < text.length; ) {
      const continues = from > 0 && pieces.at(-1)!.id !== unknown
      const match = longestMatch(text, from, continues ? continuation : '') ?? longestMatch(text, from, '')
      const { id, to } = match ?? { id: unknown, to: from + characterWidth(text, from) }
      pieces.push(pieceOf(spelling, id, from, to))
      from = to
    }
    return pieces
  }

  return { words: WORDS, cut }
}
