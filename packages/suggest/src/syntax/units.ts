/** Text as units: the stretches that a word boundary never falls inside. */
import { indexText, type TextRange } from '#core'
import { splitSentences, type Tokenizer } from '#text'

export interface Unit extends TextRange {
  /** Its ids in the tokenizer's vocabulary. */
  readonly pieces: readonly number[]
  /** Two keys for trained vectors: the unit itself, and the ending of a spelled word or else the word around it. */
  readonly features: readonly [string, string]
  /** Whether each of `traitCount` things holds of it. */
  readonly traits: readonly boolean[]
  /** White space or the start of its sentence comes before it, so a word begins here. */
  readonly detached: boolean
}

const LETTER = String.raw`(?:(?!\p{sc=Han})[\p{L}\p{M}])`
const NOT = String.raw`n['’]t\b`
/** A run of letters, with English "n't" apart; a run of digits; or any other character with what modifies it. */
const UNITS = new RegExp(
  String.raw`${NOT}|(?:(?!${NOT})${LETTER}){1,64}|\p{Nd}{1,64}|\S(?:\p{M}|\p{EMod}|\u200d\p{ExtPict}){0,16}`,
  'giu',
)

const SHAPES = [/^\p{sc=Han}/u, /^\p{Ll}/u, /^\p{Lu}/u, /^\p{Lu}{2}/u, /^\p{Nd}/u, /^\p{Nd}{4}$/u, /^\p{P}/u, /^\p{S}/u]
export const traitCount = SHAPES.length + 7

/** Its dictionary knows far more Chinese words than a treebank shows. The model learns how far to trust it. */
const dictionary = new Intl.Segmenter('zh', { granularity: 'word' })

/** Bounds the time of decoding a tree, which is cubic. */
const MOST_UNITS = 200

export const featureOf = (units: readonly Pick<Unit, 'pieces'>[]) => units.flatMap(unit => unit.pieces).join(' ')

/** The units of one sentence, which starts at code point `offset` of its document. */
export function unitsOf(tokenizer: Tokenizer, sentence: string, offset = 0): Unit[] {
  const { fromUtf16 } = indexText(sentence)
  const found = Array.from(sentence.matchAll(UNITS), ({ 0: form, index }) => {
    const { ids } = tokenizer.encode(form)
    return { form, from: index, to: index + form.length, pieces: ids.length > 0 ? [...ids] : [tokenizer.pad] }
  })
  const wordStarts = new Set(Array.from(dictionary.segment(sentence), ({ index }) => index))
  const words: (typeof found)[] = []
  for (const unit of found) {
    if (words.length === 0 || wordStarts.has(unit.from)) words.push([])
    words.at(-1)!.push(unit)
  }
  const isSpace = (at: number) => !sentence[at]?.trim()
  return words.flatMap(word => {
    const around = `+${featureOf(word)}`
    return word.map(({ form, from, to, pieces }, i): Unit => {
      const detached = isSpace(from - 1)
      const inWord = [i === 0, i === word.length - 1, word.length === 1, word.length === 2, word.length > 2]
      return {
        start: offset + fromUtf16(from),
        end: offset + fromUtf16(to),
        pieces,
        features: [featureOf([{ pieces }]), /^\p{LC}{4}/u.test(form) ? `-${form.slice(-3).toLowerCase()}` : around],
        traits: [...SHAPES.map(shape => shape.test(form)), detached, isSpace(to), ...inWord],
        detached,
      }
    })
  })
}

/** The last place in the second half of `text` that is after a pause, or else after a space, or else its end. */
function breakIn(text: string): number {
  const places = [/^.*[,;:，；：、](?!\d)/su, /^.*\s/su].map(upTo => upTo.exec(text)?.[0].length ?? 0)
  return places.find(place => place > text.length / 2) ?? text.length
}

/** A document's sentences. One of more than `MOST_UNITS` is cut into several. */
export function* sentencesOf(tokenizer: Tokenizer, document: string): Generator<Unit[]> {
  const text = indexText(document)
  for (const range of splitSentences(document)) {
    const sentence = text.slice(range)
    const base = text.toUtf16(range.start)
    const starts = Array.from(sentence.matchAll(UNITS), ({ index }) => index)
    for (let first = 0; first < starts.length; ) {
      const [from, limit] = [starts[first]!, starts[first + MOST_UNITS]]
      const to = limit === undefined ? sentence.length : from + breakIn(sentence.slice(from, limit))
      while (starts[first]! < to) first++
      yield unitsOf(tokenizer, sentence.slice(from, starts[first]), text.fromUtf16(base + from))
    }
  }
}
