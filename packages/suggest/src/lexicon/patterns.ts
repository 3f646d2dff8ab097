/** Users' regular expressions, run by RE2, which never backtracks. */
import { RE2JS, RE2JSSyntaxException } from 're2js'
import { indexText, type TextRange } from '#core'
import { fail, type Problem, problemOf } from '#messages'
import { splitSentences } from '#text'
import { dictionaryLimits } from './dictionary.ts'
import { foldWidth } from './folding.ts'

/** In RE2's instructions. The time for each character of text grows with it. */
const largestProgram = 3000
/** One search is linear, but each match starts another. These two bound how often a character is read again. */
const longestPassage = 1000
const mostMatchesInPassage = 60

function explain(pattern: string, error: unknown): never {
  if (/\(\?[=!]|\\[1-9k]/.test(pattern)) fail('pattern.unsupported')
  if (!(error instanceof RE2JSSyntaxException)) fail('pattern.tooComplex')
  const reason = error.getDescription()
  if (/too (large|deeply)|repeat count/.test(reason)) fail('pattern.tooComplex')
  if (/closing|unexpected \)/.test(reason)) fail('pattern.unbalanced')
  fail('pattern.invalid', { part: error.getPattern() ?? pattern })
}

export function compilePattern(pattern: string): RE2JS {
  if (pattern.length > dictionaryLimits.patternLength) fail('pattern.tooComplex')
  let compiled: RE2JS
  try {
    const flags = RE2JS.LONGEST_MATCH | (/\(\?<[=!]/.test(pattern) ? RE2JS.LOOKBEHINDS : 0)
    compiled = RE2JS.compile(RE2JS.translateRegExp(foldWidth(pattern)), flags)
  } catch (error) {
    explain(pattern, error)
  }
  if (compiled.programSize() > largestProgram) fail('pattern.tooComplex')
  if (compiled.matches('')) fail('pattern.matchesNothing')
  return compiled
}

/** Why a pattern cannot be used, if it cannot. */
export function checkPattern(pattern: string): Problem | undefined {
  try {
    compilePattern(pattern)
    return undefined
  } catch (error) {
    return problemOf(error)
  }
}

/** Sentences, with a very long one cut after its last comma or space that fits. */
function* passagesOf(text: string): Generator<{ start: number; text: string }> {
  const { toUtf16 } = indexText(text)
  for (const sentence of splitSentences(text)) {
    const last = toUtf16(sentence.end)
    for (let start = toUtf16(sentence.start); start < last; ) {
      let passage = text.slice(start, Math.min(last, start + longestPassage))
      if (start + passage.length < last) {
        const pause = Math.max(...['，', '；', '; ', ', '].map(mark => passage.lastIndexOf(mark)))
        const cut = pause > longestPassage / 2 ? pause : passage.lastIndexOf(' ')
        passage = cut > longestPassage / 2 ? passage.slice(0, cut + 1) : passage.replace(/[\ud800-\udbff]$/, '')
      }
      yield { start, text: passage }
      start += passage.length
    }
  }
}

/** For each pattern, its matches in order: the longest at each place, none overlapping, none across sentences. */
export function findPatterns(patterns: readonly RE2JS[], text: string): TextRange[][] {
  if (patterns.length === 0) return []
  const { fromUtf16 } = indexText(text)
  const passages = [...passagesOf(foldWidth(text))]
  return patterns.map(pattern => {
    const { span } = pattern.namedGroups()
    const found: TextRange[] = []
    for (const passage of passages) {
      if (!pattern.test(passage.text)) continue
      const matcher = pattern.matcher(passage.text)
      for (let count = 0; count < mostMatchesInPassage && matcher.find(); count++) {
        const group = span !== undefined && matcher.start(span) >= 0 ? span : 0
        const matched = matcher.group(group)!
        const start = passage.start + matcher.start(group) + matched.length - matched.trimStart().length
        const end = start + matched.trim().length
        if (start < end) found.push({ start: fromUtf16(start), end: fromUtf16(end) })
      }
    }
    return found
  })
}
