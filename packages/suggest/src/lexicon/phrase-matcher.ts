import { indexText, type TextRange } from '#core'

export interface Match<Value> extends TextRange {
  readonly value: Value
}

const space = 0x20

/** Scripts that put spaces between words lie below Thai, or in the Latin and Greek extensions. */
const wordCharacter = /[\p{L}\p{M}\p{N}]/u
const inWords = Uint8Array.from({ length: 0x2000 }, (_, unit) =>
  Number((unit < 0xe00 || unit >= 0x1e00) && wordCharacter.test(String.fromCharCode(unit))),
)

const isDigit = (unit: number) => unit >= 0x30 && unit <= 0x39
const isNumberMark = (unit: number) => unit === 0x2c || unit === 0x2e

/** Whether `at` lies inside a word or a number such as 1,200.5. */
function splitsWord(text: string, at: number): boolean {
  const [before, after] = [text.charCodeAt(at - 1), text.charCodeAt(at)]
  if (inWords[before] && inWords[after]) return true
  if (isDigit(before)) return isNumberMark(after) && isDigit(text.charCodeAt(at + 1))
  return isDigit(after) && isNumberMark(before) && isDigit(text.charCodeAt(at - 2))
}

/**
 * Finds any number of phrases in time that grows with the text and the longest phrase only. A match never begins or
 * ends inside a word of a script that has spaces, and one space in a phrase matches any run of white space.
 */
export class PhraseMatcher<Value> {
  /** A trie. Keyed by character first, it needs one map for each character rather than one for each node. */
  private readonly edges = new Map<number, Map<number, number>>()
  private readonly values = new Map<number, Value>()
  private nodes = 1

  /** `fold` must keep a text's length. */
  constructor(private readonly fold: (text: string) => string) {}

  /** The value of a phrase, made by `create` if no phrase that folds to the same has one yet. */
  entry(phrase: string, create: () => Value): Value {
    const folded = this.fold(phrase).replace(/ +/g, ' ')
    let node = 0
    for (let at = 0; at < folded.length; at++) {
      const unit = folded.charCodeAt(at)
      if (!this.edges.has(unit)) this.edges.set(unit, new Map())
      const edges = this.edges.get(unit)!
      if (!edges.has(node)) edges.set(node, this.nodes++)
      node = edges.get(node)!
    }
    if (!this.values.has(node)) this.values.set(node, create())
    return this.values.get(node)!
  }

  /** Every occurrence, nested and overlapping ones too, by start and then by end. */
  find(text: string): Match<Value>[] {
    if (this.values.size === 0) return []
    const folded = this.fold(text)
    const { fromUtf16 } = indexText(text)
    const skips = runEnds(folded)
    const found: Match<Value>[] = []
    for (let start = 0; start < folded.length; start++) {
      let node = this.edges.get(folded.charCodeAt(start))?.get(0)
      if (node === undefined || splitsWord(folded, start)) continue
      for (let end = start + 1; node !== undefined; end++) {
        const value = this.values.get(node)
        if (value !== undefined && !splitsWord(folded, end))
          found.push({ start: fromUtf16(start), end: fromUtf16(end), value })
        const unit = folded.charCodeAt(end)
        node = this.edges.get(unit)?.get(node)
        if (unit === space) end = skips.get(end) ?? end
      }
    }
    return found
  }
}

/** The last space of each run of several, by the first. */
const runEnds = (folded: string) =>
  new Map(Array.from(folded.matchAll(/ {2,}/g), run => [run.index, run.index + run[0].length - 1]))
