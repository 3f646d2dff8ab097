/** The order in which unlabelled documents are worth labelling. */
import { indexMarks, indexText, type Mark, type MarkIndex, type Sheet } from '#core'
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

/** What new wording counts for, beside doubt. */
const noveltyWeight = 0.5
/** Doubt about a label without examples counts this many times more. The boost halves at `rareBelow` examples. */
const rareBoost = 2
const rareBelow = 8
/** Opening a document takes as long as reading this share of an average one. */
const overhead = 0.2

interface Question {
  /** An argument counts under its event's type. */
  readonly label: string
  readonly phrase: string
  readonly score: number
}

const topicOf = (mark: Mark, index: MarkIndex) => (mark.kind === 'argument' ? index.get(mark.event)! : mark).label

function questionsOf({ id, text, suggested = [] }: Unlabelled): Question[] {
  const [index, indexed] = [indexMarks(suggested), indexText(text)]
  return suggested.map(mark => {
    const span = textOf(mark, index)
    const phrase = `${mark.label} ${span ? indexed.slice(span) : `${id} ${mark.id}`}`
    return { label: topicOf(mark, index), phrase, score: mark.score ?? 1 }
  })
}

const sumOf = <Item>(items: readonly Item[], value: (item: Item) => number) =>
  items.reduce((sum, item) => sum + value(item), 0)

/**
 * Takes, again and again, the document that teaches most for its length: the model's doubt, with a boost for rare
 * labels, and wording that is common in the pool but not yet labelled. What one document teaches counts less in the
 * next. Near-duplicates of labelled documents, and of those already taken, are left out.
 */
export function rankDocuments(pool: readonly Unlabelled[], labelled: readonly { text: string; marks: Sheet }[]) {
  const entries = pool.map(document => ({
    id: document.id,
    length: document.text.length,
    terms: [...termsOf(document.text)],
    questions: questionsOf(document),
    signature: signatureOf(document.text),
    value: 0,
  }))
  type Entry = (typeof entries)[number]
  const [inPool, covered, examples, asked] = [new Counts(), new Counts(), new Counts(), new Counts()]
  const taken = new NearDuplicates<true>()
  for (const { terms } of entries) inPool.add(terms)
  for (const { text, marks } of labelled) {
    covered.add([...termsOf(text)].filter(term => inPool.has(term)))
    examples.add(marks.map(mark => mark.label))
    taken.add(signatureOf(text), true)
  }

  const doubtOf = ({ score, phrase }: Question) => (4 * score * (1 - score)) / (1 + asked.of(phrase))
  const lessonsOf = ({ terms, questions }: Entry): Record<RankReason, number> => ({
    diverse: sumOf(terms, term => Math.sqrt(inPool.of(term) - 0.9) / (1 + covered.of(term)) ** 2),
    uncertain: sumOf(questions, doubtOf),
    rare: sumOf(questions, each => (doubtOf(each) * rareBoost) / (1 + examples.of(each.label) / rareBelow)),
  })
  const first = entries.map(lessonsOf)
  const allDoubt = sumOf(first, each => each.uncertain + each.rare)
  const termWorth = allDoubt > 0 ? (noveltyWeight * allDoubt) / (sumOf(first, each => each.diverse) || 1) : 1
  const opening = (overhead * sumOf(entries, each => each.length)) / entries.length
  function appraise(entry: Entry): RankReason {
    const lessons = lessonsOf(entry)
    lessons.diverse *= termWorth
    entry.value = sumOf(rankReasons, reason => lessons[reason]) / (entry.length + opening || 1)
    return rankReasons.reduce((best, reason) => (lessons[reason] > lessons[best] ? reason : best))
  }

  // Values only fall, so the best by its last value is the best if it still beats the next one's.
  const ranked: Ranked[] = []
  const byValue = (a: Entry, b: Entry) => a.value - b.value
  entries.forEach(appraise)
  entries.reverse().sort(byValue)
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
    covered.add(entry.terms)
    asked.add(entry.questions.map(each => each.phrase))
    for (const { label, score } of entry.questions) examples.add([label], score)
  }
  return ranked
}

/** What is stored for a ranked document: 1 for the first, and falling towards 0. */
export const priorityOf = (place: number, ranked: readonly Ranked[]) => 1 - place / ranked.length
