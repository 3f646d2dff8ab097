import { compareRanges, indexText, type TextRange } from '#core'
import type { Dictionary } from './dictionary.ts'
import { foldCase, foldWidth } from './folding.ts'
import { compilePattern, findPatterns } from './patterns.ts'
import { PhraseMatcher } from './phrase-matcher.ts'

export interface DictionaryMatch extends TextRange {
  readonly dictionary: Dictionary
}

/** Every match in a text, nested and overlapping ones too, in reading order. */
export type DictionaryMatcher = (text: string) => DictionaryMatch[]

/** "US" is not "us", nor "WHO" "who". */
const abbreviation = /^\p{Lu}{1,3}$/u

/** Phrases match in any case and width, except short abbreviations. Fails if a pattern is not valid. */
export function compileDictionaries(dictionaries: readonly Dictionary[]): DictionaryMatcher {
  const phrases = new PhraseMatcher<{ dictionary: Dictionary; inCapitals: boolean }[]>(foldCase)
  const patterns = dictionaries.filter(dictionary => dictionary.kind === 'pattern')
  const compiled = patterns.map(({ pattern }) => compilePattern(pattern))
  for (const dictionary of dictionaries) {
    if (dictionary.kind !== 'phrases') continue
    const [anyCase, capitals] = [false, true].map(inCapitals => ({ dictionary, inCapitals }))
    for (const phrase of dictionary.phrases) {
      const holders = phrases.entry(phrase, () => [])
      const holder = abbreviation.test(phrase) ? capitals! : anyCase!
      if (holders.at(-1)?.dictionary !== dictionary) holders.push(holder)
      else if (holder === anyCase) holders[holders.length - 1] = holder
    }
  }

  return text => {
    const { slice } = indexText(text)
    const listed = phrases
      .find(text)
      .flatMap(({ start, end, value }) =>
        value
          .filter(({ inCapitals }) => !inCapitals || abbreviation.test(foldWidth(slice({ start, end }))))
          .map(({ dictionary }) => ({ start, end, dictionary })),
      )
    const matched = findPatterns(compiled, text).flatMap((ranges, i) =>
      ranges.map(range => ({ ...range, dictionary: patterns[i]! })),
    )
    return [...listed, ...matched].sort(compareRanges)
  }
}

/** Of `ranges` in reading order, the longest at each place, as a reader would pick them from left to right. */
export function longestMatches<Range extends TextRange>(ranges: readonly Range[]): Range[] {
  const kept: Range[] = []
  for (const range of ranges) if (range.start >= (kept.at(-1)?.end ?? 0)) kept.push(range)
  return kept
}
