import { indexText } from '#core'
import { splitSentences } from './sentences.ts'
import type { Tokens } from './tokenizer.ts'

/** For each token, the ordinals of its sentence and its clause. Both count through the whole text, from 0, without gaps. */
export interface TokenPlaces {
  readonly sentence: Int32Array
  readonly clause: Int32Array
}

/** Token indices, with `to` exclusive. */
export interface TokenRange {
  readonly from: number
  readonly to: number
}

export interface WindowSizes {
  /** Consecutive sentences share a window while they fit in this many tokens; 1 gives each its own. */
  readonly target: number
  /** No window has more tokens. */
  readonly max: number
}

/** A comma or colon between digits, as in 1,200 or 10:30, ends nothing. */
const CLAUSE_END = /(?:[；;]|(?<!\p{Nd})[，,：:]|[，,：:](?!\p{Nd})|…+|—+)[”’」』]*/gu

/** For each token, how many stretches that hold tokens lie before its own, given where the stretches end. */
function ordinals(starts: Int32Array, ends: readonly number[]): Int32Array {
  let passed = 0
  let ordinal = 0
  return starts.map((start, i) => {
    const earlier = passed
    while (passed < ends.length && ends[passed]! <= start) passed++
    if (passed > earlier && i > 0) ordinal++
    return ordinal
  })
}

export function tokenPlaces(text: string, { starts }: Tokens): TokenPlaces {
  const { fromUtf16 } = indexText(text)
  const sentenceEnds = splitSentences(text).map(({ end }) => end)
  const pauses = Array.from(text.matchAll(CLAUSE_END), match => fromUtf16(match.index + match[0].length))
  const clauseEnds = [...sentenceEnds, ...pauses].sort((a, b) => a - b)
  return { sentence: ordinals(starts, sentenceEnds), clause: ordinals(starts, clauseEnds) }
}

/** Where to end the first window of a long sentence: near an even share of it, at the strongest boundary there. */
function bestCut({ starts, ends }: Tokens, { clause }: TokenPlaces, { from, to }: TokenRange, max: number): number {
  const share = (to - from) / Math.ceil((to - from) / max)
  const strength = (at: number) =>
    clause[at] !== clause[at - 1] ? 3 : starts[at]! > ends[at - 1]! ? 2 : starts[at] === ends[at - 1] ? 1 : 0
  const merit = (at: number) => strength(at) * max - Math.abs(at - from - share)
  let best = from + max
  for (let at = from + Math.ceil(share / 2); at < from + max; at++) if (merit(at) > merit(best)) best = at
  return best
}

/** Covers every token once, in order. A sentence is cut only if it has more than `max` tokens. */
export function cutWindows(tokens: Tokens, places: TokenPlaces, { target, max }: WindowSizes): TokenRange[] {
  const { sentence } = places
  const windows: { from: number; to: number }[] = []
  const add = (from: number, to: number) => {
    const last = windows.at(-1)
    if (last && to - last.from <= Math.min(target, max)) last.to = to
    else windows.push({ from, to })
  }
  let from = 0
  for (let to = 1; to <= sentence.length; to++) {
    if (sentence[to] === sentence[from]) continue
    while (from < to) {
      const cut = to - from > max ? bestCut(tokens, places, { from, to }, max) : to
      add(from, cut)
      from = cut
    }
  }
  return windows
}
