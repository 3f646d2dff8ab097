/** The order in which unlabelled documents are worth labelling. */
import { dependenciesOf, indexMarks, indexText, isNode, type Mark, type Sheet } from '#core'
import { NearDuplicates, signatureOf } from './near-duplicates.ts'
import { textOf } from './pairing.ts'
import { Counts, termsOf } from './terms.ts'

/** How the queue chooses: by `rankDocuments`, by a draw, or in the order of import. */
export const strategies = ['informative', 'random', 'inOrder'] as const
export type Strategy = (typeof strategies)[number]
export const defaultStrategy: Strategy = 'informative'

export const rankReasons = ['diverse', 'uncertain', 'rare'] as const
export type RankReason = (typeof rankReasons)[number]

export interface Ranked {
  readonly id: string
  readonly reason: RankReason
}

export interface Unlabelled {
  readonly id: string
  readonly text: string
  /** A model's suggestions, weak ones too, with its own scores. Absent before there is a model. */
  readonly suggested?: Sheet
}

/**
 * What a document is worth for being one, and for its new wording, in units of an average document's doubt. Doubt alone
 * did worse than chance: a model doubts most what it already half knows, and sees nothing where it knows nothing.
 */
const worth = { document: 1.5, wording: 0.25 }
/** A text with fewer terms is a fragment, and worth that much less. */
const leastTerms = 8
/** A link counts for less than a span, since it is in doubt whenever its ends are. */
const linkWeight = 0.5
/** Doubt about a label without examples counts this many times more. The boost halves at `rareBelow` examples. */
const rareBoost = 2
const rareBelow = 8
/** Each document brings a quarter of a held-out one with it, which is of average length. */
const overhead = 0.25
/** The score of the span that any text may hold without the model seeing it. */
const unseen = 0.3

interface Question {
  readonly label: string
  /** Equal where labelling one answers the other. */
  readonly phrase: string
  readonly isSpan: boolean
  readonly score: number
}

function questionsOf(text: string, sheet: Sheet): Question[] {
  const [index, indexed] = [indexMarks(sheet), indexText(text)]
  const wordsOf = (mark: Mark): string => {
    const span = textOf(mark, index)
    return span
      ? indexed.slice(span)
      : dependenciesOf(mark)
          .map(id => wordsOf(index.get(id)!))
          .join(' ')
  }
  return sheet.map(mark => ({
    label: mark.label,
    phrase: `${mark.label} ${wordsOf(mark)}`,
    isSpan: isNode(mark),
    score: mark.score ?? 1,
  }))
}

const sumOf = <Item>(items: readonly Item[], value: (item: Item) => number) =>
  items.reduce((sum, item) => sum + value(item), 0)

interface Entry {
  readonly terms: readonly string[]
  readonly questions: readonly Question[]
}

/** What has been labelled or is about to be, and so what a document can still teach. */
class Knowledge {
  private readonly inPool = new Counts()
  private readonly covered = new Counts()
  private readonly examples = new Counts()
  private readonly asked = new Counts()

  constructor(pool: readonly Entry[]) {
    for (const { terms } of pool) this.inPool.add(terms)
  }

  add({ terms, questions }: Entry) {
    this.covered.add(terms.filter(term => this.inPool.has(term)))
    this.asked.add(questions.map(each => each.phrase))
    for (const { label, score } of questions) this.examples.add([label], score)
  }

  /** A suggestion teaches most at even odds, and something whenever it is likely to be an annotation. */
  private doubtOf = ({ score, phrase, isSpan }: Question) =>
    ((isSpan ? 1 : linkWeight) * (4 * score * (1 - score) + score)) / (1 + this.asked.of(phrase))

  lessonsOf({ terms, questions }: Entry): Record<RankReason, number> {
    return {
      diverse: sumOf(terms, term => Math.sqrt(this.inPool.of(term) - 0.9) / (1 + this.covered.of(term)) ** 2),
      uncertain: sumOf(questions, this.doubtOf),
      rare: sumOf(questions, each => (this.doubtOf(each) * rareBoost) / (1 + this.examples.of(each.label) / rareBelow)),
    }
  }

  /** From 0 to 1, whatever the length: 1 if the model sees nothing, and near 0 if it is sure of all that it sees. */
  strangenessOf({ questions }: Entry): number {
    const spans = questions.filter(each => each.isSpan)
    const doubted = sumOf(spans, ({ score, phrase }) => (score * (1 - score)) / (1 + this.asked.of(phrase)))
    return (unseen + doubted) / (unseen + sumOf(spans, each => each.score))
  }
}

/**
 * Takes, again and again, the document that teaches most for its length: the model's doubt, with a boost for rare
 * labels, and wording that is common in the pool but not yet labelled. What one document teaches counts less in the
 * next. Near-duplicates of labelled documents, and of those already taken, are left out.
 */
export function rankDocuments(pool: readonly Unlabelled[], labelled: readonly { text: string; marks: Sheet }[]) {
  const entries = pool.map(({ id, text, suggested = [] }) => ({
    id,
    length: text.length,
    terms: [...termsOf(text)],
    questions: questionsOf(text, suggested),
    signature: signatureOf(text),
    value: 0,
  }))
  const knowledge = new Knowledge(entries)
  const taken = new NearDuplicates<true>()
  for (const { text, marks } of pool.length > 0 ? labelled : []) {
    knowledge.add({ terms: [...termsOf(text)], questions: questionsOf(text, marks) })
    taken.add(signatureOf(text), true)
  }

  const first = entries.map(entry => knowledge.lessonsOf(entry))
  const usualDoubt = sumOf(first, each => each.uncertain + each.rare) / entries.length
  const usualWording = sumOf(first, each => each.diverse) / entries.length
  const wordingWorth = usualDoubt > 0 ? worth.wording : 1 + worth.wording
  const opening = (overhead * sumOf(pool, each => each.text.length)) / entries.length
  function appraise(entry: (typeof entries)[number]): RankReason {
    const { diverse, uncertain, rare } = knowledge.lessonsOf(entry)
    const lessons = {
      diverse: (wordingWorth * diverse) / (usualWording || 1),
      uncertain: uncertain / (usualDoubt || 1),
      rare: rare / (usualDoubt || 1),
    }
    const own = worth.document * Math.min(1, entry.terms.length / leastTerms)
    const taught = (own + sumOf(rankReasons, reason => lessons[reason])) * Math.sqrt(knowledge.strangenessOf(entry))
    entry.value = taught / (entry.length + opening || 1)
    return rankReasons.reduce((best, reason) => (lessons[reason] > lessons[best] ? reason : best))
  }

  // Values only fall, so the best by its last value is the best if it still beats the next one's.
  const ranked: Ranked[] = []
  entries.forEach(appraise)
  entries.reverse().sort((a, b) => a.value - b.value)
  for (let entry = entries.pop(); entry; entry = entries.pop()) {
    if (taken.find(entry.signature).length > 0) continue
    const reason = appraise(entry)
    const { value } = entry
    if (value < (entries.at(-1)?.value ?? 0)) {
      entries.splice(entries.findLastIndex(other => other.value <= value) + 1, 0, entry)
      continue
    }
    ranked.push({ id: entry.id, reason })
    taken.add(entry.signature, true)
    knowledge.add(entry)
  }
  return ranked
}

/** What is stored for a ranked document: 1 for the first, and falling towards 0. */
export const priorityOf = (place: number, ranked: readonly Ranked[]) => 1 - place / ranked.length
