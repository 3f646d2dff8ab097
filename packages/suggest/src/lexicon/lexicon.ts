import {
  type AnnotationSet,
  countBelow,
  currentId,
  type Example,
  fillerSpan,
  findLabel,
  groupBy,
  indexMarks,
  indexText,
  isKnownAt,
  isNode,
  type LabelId,
  marksOf,
  type Schema,
  type Span,
  type TextRange,
} from '#core'
import { splitSentences } from '#text'
import type { Dictionary } from './dictionary.ts'
import { compileDictionaries, type DictionaryMatcher, longestMatches } from './dictionary-matcher.ts'
import { foldDigits } from './folding.ts'
import { eventFinder, type Hint, type Hints, nodeKey, type RoleHint, strongest, type Tally } from './hints.ts'
import { PhraseMatcher } from './phrase-matcher.ts'

/** A finished document, with its annotator's answers to suggestions. */
export interface LexiconLesson extends Omit<Example, 'id'> {
  readonly verdicts?: AnnotationSet['verdicts']
}

/** A lexicon as JSON. It is only ever derived from the documents, and never stored. */
export interface LexiconData {
  readonly phrases: readonly (readonly [phrase: string, label: LabelId, right: number, seen: number, first: number])[]
  readonly dictionaries: readonly (readonly [name: string, right: number, seen: number])[]
  readonly examples: Hints['examples']
  readonly lessons: number
}

/** A longer span hardly ever recurs. */
const longestPhrase = 40
/** Patterns are slower than phrases, and this much text tells how good one is. */
const dictionarySample = 60_000

/** A `quick` run follows every few documents. */
const lessonsStillNew = 3

/** What is believed before any count, and how many occurrences that belief weighs. */
const priors = {
  node: { chance: 0.25, weight: 1 },
  /** One Chinese character is usually part of another word. */
  character: { chance: 0.1, weight: 4 },
  role: { chance: 0.1, weight: 2 },
  dictionary: { chance: 0.75, weight: 8 },
  phraseInDictionary: 2,
}

const smoothed = ({ right, seen }: Tally, { chance, weight }: { chance: number; weight: number }) =>
  (right + chance * weight) / (seen + weight)

interface Entry {
  readonly phrase: string
  readonly tallies: Map<LabelId, Tally & { readonly first: number }>
}

interface Occurrence {
  readonly label: LabelId
  readonly span: TextRange
}

function sentenceFinder(text: string) {
  const sentences = splitSentences(text)
  const ends = sentences.map(sentence => sentence.end)
  return (span: TextRange) => sentences[countBelow(ends, span.start + 1)] ?? span
}

/** The spans that a lesson marks, with their labels, and the entities and triggers that its annotator turned down. */
function spansIn({ marks, verdicts = {} }: LexiconLesson) {
  const index = indexMarks(marks)
  const marked = marks.flatMap(mark =>
    isNode(mark) || mark.kind === 'argument'
      ? { label: mark.label, span: isNode(mark) ? mark.span : fillerSpan(mark, index) }
      : [],
  )
  const refused = Object.entries(verdicts).flatMap(([key, verdict]) => {
    const [, label, start, end] = (verdict !== 'accepted' && /^([^@>(]+)@(\d+)-(\d+)$/.exec(key)) || []
    return label ? { label, span: { start: Number(start), end: Number(end) } as Span } : []
  })
  return { marked, refused }
}

/** Says whether an occurrence had its label in a lesson, or `undefined` if the lesson cannot tell. */
function judgeOf(schema: Schema, { text, marks, disputed = [], schemaRevision = schema.revision }: LexiconLesson) {
  const index = indexMarks(marks)
  const unsure = new Set(disputed)
  const answers = new Map<string, boolean | undefined>()
  for (const mark of marks) {
    const answer = unsure.has(mark.id) ? undefined : true
    if (mark.kind === 'argument')
      answers.set(`${mark.event}>${nodeKey({ label: mark.label, span: fillerSpan(mark, index) })}`, answer)
    else if (isNode(mark)) answers.set(nodeKey(mark), answer)
  }
  const sentenceOf = sentenceFinder(text)
  const eventOf = eventFinder(schema, marksOf(marks, 'event'))

  return ({ label, span }: Occurrence): boolean | undefined => {
    const isRole = findLabel(schema, label)?.kind === 'role'
    const event = isRole ? eventOf({ label, span, sentence: sentenceOf(span) }) : undefined
    if (isRole && (!event || unsure.has(event.id))) return undefined
    const key = `${event ? `${event.id}>` : ''}${nodeKey({ label, span })}`
    if (answers.has(key)) return answers.get(key)
    return isKnownAt(schema, schemaRevision, label, event?.label) ? false : undefined
  }
}

/** The phrases that annotators accepted or rejected, with how often each was right, and the project's dictionaries. */
export class Lexicon {
  private readonly matcher = new PhraseMatcher<Entry>(foldDigits)
  private readonly entries = new Set<Entry>()
  private readonly byDictionary = new Map<string, Tally>()
  private readonly examples = new Map<LabelId, number>()
  private lessons: number

  /** `matchDictionaries` comes from `compileLabelled`, and can serve one lexicon after another. */
  constructor(
    private readonly schema: Schema,
    private readonly matchDictionaries: DictionaryMatcher = () => [],
    data?: LexiconData,
  ) {
    this.lessons = data?.lessons ?? 0
    for (const [phrase, label, right, seen, first] of data?.phrases ?? []) {
      const tally = this.tallyOf(phrase, label, first)
      if (tally) Object.assign(tally, { right: tally.right + right, seen: tally.seen + seen })
    }
    for (const [name, right, seen] of data?.dictionaries ?? []) this.byDictionary.set(name, { right, seen })
    for (const [label, count] of Object.entries(data?.examples ?? {})) this.addExamples(label, count)
  }

  private addExamples(id: LabelId, count: number) {
    const label = currentId(this.schema, id)
    this.examples.set(label, (this.examples.get(label) ?? 0) + count)
  }

  /** Today's id of a label that spans can have. */
  private spanLabel(id: LabelId): LabelId | undefined {
    const label = findLabel(this.schema, id)
    return label && !label.removed && label.kind !== 'relation' && label.kind !== 'class' ? label.id : undefined
  }

  /** `first` is the number of the lesson in which the phrase first had the label. */
  private tallyOf(phrase: string, id: LabelId, first: number): Tally | undefined {
    const label = this.spanLabel(id)
    if (!label) return undefined
    const entry = this.matcher.entry(phrase, () => ({ phrase, tallies: new Map() }))
    this.entries.add(entry)
    if (!entry.tallies.has(label)) entry.tallies.set(label, { right: 0, seen: 0, first })
    return entry.tallies.get(label)
  }

  private listed(text: string) {
    return [...groupBy(this.matchDictionaries(text), match => match.dictionary)].flatMap(([dictionary, matches]) => {
      const label = dictionary.label && this.spanLabel(dictionary.label)
      if (!label) return []
      return longestMatches(matches).map(({ start, end }) => ({ label, span: { start, end }, name: dictionary.name }))
    })
  }

  private known(text: string) {
    return this.matcher
      .find(text)
      .flatMap(({ start, end, value }) =>
        Array.from(value.tallies, ([label, tally]) => ({ label, span: { start, end }, tally })),
      )
  }

  /**
   * Adds finished documents, oldest first. A new phrase is counted in all of these but in none that came before, so
   * learning in one go is the more exact: see `isDueAfresh`.
   */
  learn(lessons: readonly LexiconLesson[]): this {
    for (const lesson of lessons) {
      const { slice } = indexText(lesson.text)
      const { marked, refused } = spansIn(lesson)
      for (const { label } of marked) this.addExamples(label, 1)
      for (const { label, span } of [...marked, ...refused]) {
        const phrase = span.fragments || span.end - span.start > longestPhrase ? '' : slice(span).trim()
        if (phrase) this.tallyOf(phrase, label, this.lessons)
      }
      this.lessons++
    }
    let sampled = 0
    for (const lesson of lessons.toReversed()) {
      const judge = judgeOf(this.schema, lesson)
      const count = (tally: Tally, occurrence: Occurrence) => {
        const right = judge(occurrence)
        if (right !== undefined) tally.seen++
        if (right) tally.right++
      }
      for (const occurrence of this.known(lesson.text)) count(occurrence.tally, occurrence)
      const sample = lesson.text.slice(0, Math.max(0, dictionarySample - sampled))
      sampled += sample.length
      for (const occurrence of sample ? this.listed(sample) : []) {
        if (!this.byDictionary.has(occurrence.name)) this.byDictionary.set(occurrence.name, { right: 0, seen: 0 })
        count(this.byDictionary.get(occurrence.name)!, occurrence)
      }
    }
    return this
  }

  hints(text: string): Hints {
    const isRole = (label: LabelId) => findLabel(this.schema, label)?.kind === 'role'
    const hints = new Map<string, Hint>()
    for (const { label, span, tally } of this.known(text)) {
      const chance = smoothed(
        tally,
        isRole(label) ? priors.role : span.end - span.start === 1 ? priors.character : priors.node,
      )
      const { right, seen, first } = tally
      const isNew = first >= this.lessons - lessonsStillNew
      const hint: Hint = { label, span, chance, origin: { kind: 'lexicon' }, tally: { right, seen }, isNew }
      if (tally.seen > 0) hints.set(nodeKey(hint), hint)
    }
    for (const { label, span, name } of this.listed(text)) {
      const key = nodeKey({ label, span })
      const rival = hints.get(key)
      const tally = rival?.tally
      const overall = smoothed(this.byDictionary.get(name) ?? { right: 0, seen: 0 }, priors.dictionary)
      const chance = tally ? smoothed(tally, { chance: overall, weight: priors.phraseInDictionary }) : overall
      if (rival?.origin.kind === 'dictionary' && rival.chance >= chance) continue
      const origin = { kind: 'dictionary', source: name } as const
      hints.set(key, { label, span, chance: Math.max(chance, rival?.chance ?? 0), origin, tally })
    }
    const all = [...hints.values()]
    const roles = strongest(all.filter(hint => isRole(hint.label)))
    const sentenceOf = sentenceFinder(roles.length > 0 ? text : '')
    return {
      nodes: strongest(all.filter(hint => !isRole(hint.label))),
      roles: roles.map((hint): RoleHint => ({ ...hint, sentence: sentenceOf(hint.span) })),
      examples: Object.fromEntries(this.examples),
    }
  }

  toJSON(): LexiconData {
    return {
      phrases: [...this.entries].flatMap(({ phrase, tallies }) =>
        [...tallies].flatMap(([label, { right, seen, first }]) =>
          seen > 0 ? [[phrase, label, right, seen, first] as const] : [],
        ),
      ),
      dictionaries: Array.from(this.byDictionary, ([name, { right, seen }]) => [name, right, seen] as const),
      examples: Object.fromEntries(this.examples),
      lessons: this.lessons,
    }
  }
}

/** A plain word list suggests nothing, however long it is. */
export const compileLabelled = (dictionaries: readonly Dictionary[]) =>
  compileDictionaries(dictionaries.filter(dictionary => dictionary.label !== undefined))

/** Whether to learn from all documents again rather than add to a lexicon. The total work stays linear. */
export const isDueAfresh = (learnedInOneGo: number, addedSince: number) => addedSince > learnedInOneGo / 10
