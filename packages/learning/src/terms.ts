const runs = /(\p{Script=Han}+)|[^\P{L}\p{Script=Han}]+/gu

/** What a text is about: its words or, in Chinese, its pairs of characters. Numbers are left out. */
export function termsOf(text: string): Set<string> {
  const terms = new Set<string>()
  for (const [run, chinese] of text.normalize('NFKC').toLowerCase().matchAll(runs)) {
    if (!chinese || run.length < 3) terms.add(run)
    else for (let i = 0; i + 1 < run.length; i++) terms.add(run.slice(i, i + 2))
  }
  return terms
}

/** Counts things, and gives 0 for what it has not met. */
export class Counts extends Map<string, number> {
  of = (key: string) => this.get(key) ?? 0

  add(keys: Iterable<string>, amount = 1): this {
    for (const key of keys) this.set(key, this.of(key) + amount)
    return this
  }
}

/**
 * How much a text resembles `model`, from 0 to about 1. A term counts for more the rarer it is in `sample`, and a long
 * text gains nothing by its length.
 */
export function resemblanceTo(model: string, sample: readonly string[]): (text: string) => number {
  const frequency = new Counts()
  for (const text of sample) frequency.add(termsOf(text))
  const weigh = (terms: Iterable<string>) => {
    let sum = 0
    for (const term of terms) sum += Math.log((sample.length + 2) / (frequency.of(term) + 1)) ** 2
    return sum
  }
  const wanted = termsOf(model)
  const whole = weigh(wanted)
  return text => {
    const terms = termsOf(text)
    const shared = weigh([...terms].filter(term => wanted.has(term)))
    return shared && shared / Math.sqrt(whole * weigh(terms))
  }
}
