import { countBelow, type Parse, type Span, type TextRange } from '#core'
import { cutWindows, type Tokenizer, type TokenPlaces, type Tokens, tokenPlaces, type WindowSizes } from '#text'

/** No window is longer, in tokens. */
export const longestWindow = 254

/** A text as a model sees it. */
export interface Layout extends Tokens, TokenPlaces {
  readonly text: string
  readonly parse?: Parse
  readonly windows: readonly Window[]
}

/** A stretch of a text that the encoder reads on its own. */
export interface Window {
  /** Its first token's index in the text. */
  readonly from: number
  readonly ids: Int32Array
}

/** A span inside one window. `first` and `last` are inclusive and count tokens from the start of the text. */
export interface TokenSpan {
  readonly window: number
  readonly first: number
  readonly last: number
}

/** A text of at most `whole` tokens is not cut into sentences. */
export function layOut(
  tokenizer: Tokenizer,
  text: string,
  { whole = 0, ...sizes }: WindowSizes & { readonly whole?: number },
  parse?: Parse,
): Layout {
  const tokens = tokenizer.encode(text)
  const places = tokenPlaces(text, tokens)
  const target = tokens.ids.length <= whole ? whole : sizes.target
  const windows = cutWindows(tokens, places, { ...sizes, target }).map(({ from, to }) => ({
    from,
    ids: tokens.ids.subarray(from, to),
  }))
  return { ...tokens, ...places, text, parse, windows }
}

export const rangeOf = ({ starts, ends }: Layout, { first, last }: Omit<TokenSpan, 'window'>): TextRange => ({
  start: starts[first]!,
  end: ends[last]!,
})

/**
 * The tokens that a span touches, as far as its first window goes, or nothing if it covers only white space.
 * It is `exact` when a model could answer with this very span.
 */
export function locate(layout: Layout, span: Span): (TokenSpan & { exact: boolean }) | undefined {
  const first = countBelow(layout.ends, span.start + 1)
  const touched = countBelow(layout.starts, span.end) - 1
  if (touched < first) return undefined
  const { windows } = layout
  let [window, after] = [0, windows.length]
  while (after - window > 1) {
    const middle = (window + after) >>> 1
    if (windows[middle]!.from <= first) window = middle
    else after = middle
  }
  const last = Math.min(touched, windows[window]!.from + windows[window]!.ids.length - 1)
  const { start, end } = rangeOf(layout, { first, last })
  return { window, first, last, exact: start === span.start && end === span.end && !span.fragments }
}
