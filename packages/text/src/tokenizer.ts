import { indexText } from '#core'
import { fail } from '#messages'
import { bytePairs } from './byte-pairs.ts'
import type { Piece, Segmenter } from './pieces.ts'
import { parseTokenizerFile, readVocabulary, stepsOf, type TokenizerFile, type Vocabulary } from './tokenizer-file.ts'
import { unigram } from './unigram.ts'
import { wordPiece } from './word-piece.ts'

/**
 * Offsets count code points of the original text. Every token covers at least one character and no white space, and
 * neither `starts` nor `ends` ever decreases. A character that takes several tokens lies in all of them, so a span runs
 * from the first token with its start to the last token with its end.
 */
export interface Tokens {
  readonly ids: Int32Array
  readonly starts: Int32Array
  readonly ends: Int32Array
}

export interface Tokenizer {
  readonly cls: number
  readonly sep: number
  readonly pad: number
  /** Adds no special tokens and never truncates. No token holds a Han character and another character. */
  encode(text: string): Tokens
}

const CACHED_WORDS = 50_000

/** Older files do not name their model's type, so it is told from what they hold. */
function segmenterOf(file: TokenizerFile, vocabulary: Vocabulary): Segmenter {
  const splitsBy = (type: string) => stepsOf(file.pre_tokenizer).some(step => step.type === type)
  if (Array.isArray(file.model.vocab)) return unigram(file, vocabulary)
  if (!file.model.merges) return wordPiece(file, vocabulary)
  return splitsBy('ByteLevel') ? bytePairs(file, vocabulary) : fail('tokenizer.unsupported')
}

/** From the text of a Hugging Face `tokenizer.json`: WordPiece, byte-level BPE or Unigram. */
export function createTokenizer(tokenizerJson: string): Tokenizer {
  const file = parseTokenizerFile(tokenizerJson)
  const vocabulary = readVocabulary(file)
  const { words, cut } = segmenterOf(file, vocabulary)
  const joinedWords = new Map<string, Piece[]>()
  const spacedWords = new Map<string, Piece[]>()

  function piecesOf(word: string, spaced: boolean): Piece[] {
    const cache = spaced ? spacedWords : joinedWords
    let pieces = cache.get(word)
    if (!pieces) {
      if (cache.size >= CACHED_WORDS) cache.clear()
      pieces = cut(word, spaced)
      cache.set(word, pieces)
    }
    return pieces
  }

  function encode(text: string): Tokens {
    const { fromUtf16 } = indexText(text)
    const ids: number[] = []
    const starts: number[] = []
    const ends: number[] = []
    let previousEnd = -1
    for (const { 0: word, index } of text.matchAll(words)) {
      const offset = fromUtf16(index)
      for (const { id, start, end } of piecesOf(word, index > previousEnd)) {
        ids.push(id)
        starts.push(offset + start)
        ends.push(offset + end)
      }
      previousEnd = index + word.length
    }
    return { ids: new Int32Array(ids), starts: new Int32Array(starts), ends: new Int32Array(ends) }
  }

  return { cls: vocabulary.cls, sep: vocabulary.sep, pad: vocabulary.pad, encode }
}
