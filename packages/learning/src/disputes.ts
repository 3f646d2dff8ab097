/** Ranks finished annotations by how strongly a model that has not seen them, and the rest of the corpus, disagree. */
import {
  checkMark,
  contentKey,
  dependenciesOf,
  type Example,
  fillerSpan,
  groupBy,
  hashText,
  type IndexedText,
  indexMarks,
  indexText,
  isNode,
  type LabelId,
  type Mark,
  type MarkId,
  type NodeMark,
  type Schema,
  type Sheet,
  type Span,
  spanKey,
  spansOverlap,
  type TextRange,
} from '#core'

/**
 * What a model that was not trained on a document makes of it, with raw confidences, the weak ones included: the
 * entities and triggers that it finds by itself, and the links that it finds between the document's own.
 */
export type SecondOpinion = Sheet

/** One way to read a place in a text. */
export interface Alternative {
  readonly label: LabelId
  /** An entity's or a trigger's span, an argument's filler, or a relation's two ends. */
  readonly spans: readonly Span[]
  /** The model's confidence. 0 if it did not consider this. */
  readonly score: number
  /** How often these words stand in other documents, and how often they have this label there. */
  readonly occurrences: number
  readonly uses: number
  /** One of its edges lies inside a word. */
  readonly cutsWord: boolean
}

export interface Dispute {
  readonly documentId: string
  readonly markId: MarkId
  readonly own: Alternative
  /** `null` stands for no annotation at all. */
  readonly rival: Alternative | null
  /** The logarithm of the odds that the evidence gives the rival. */
  readonly doubt: number
}

/** Prepares a search for every occurrence of some phrases, in any case. */
export type PhraseSearch = (phrases: readonly string[]) => (text: string) => readonly TextRange[]

/** Equal texts share a fold, or a model would have seen what it is asked about. */
export function foldsOf(examples: readonly Example[], count: number, seed: number): Example[][] {
  const drawOf = (text: string) => hashText(`${seed} ${text}`)
  const alike = [...groupBy(examples, ({ text }) => drawOf(text))].sort(([a], [b]) => a - b)
  return Array.from({ length: count }, (_, fold) => alike.flatMap(([, group], i) => (i % count === fold ? group : [])))
}

/** Stands in for a confidence too low to have been reported, and keeps a model's certainty finite. */
const scoreMargin = 0.02
/** Likewise for the corpus: words that are common and seldom annotated may still be right here. */
const usageMargin = 0.1
/** Makes one use elsewhere weak evidence, and none no evidence. */
const priorUses = 0.5
/** A model overlooks much, so its finding nothing counts for less than its finding something else. */
const weightOfNothing = -2
/** A selection that slipped often ends inside a word. */
const weightOfCut = -2.5
/** A slip is seldom made twice: words that have the same label elsewhere follow a convention. */
const weightOfRepeat = 2
/** The odds below which a disagreement is not worth a reviewer's time. */
const leastOdds = 30

const logOdds = (share: number, margin: number) => Math.log((share + margin) / (1 - share + margin))

function weightOf(alternative: Alternative | null): number {
  if (!alternative) return weightOfNothing
  const { score, uses, occurrences, cutsWord } = alternative
  const share = (uses + priorUses) / (occurrences + 2 * priorUses)
  return logOdds(score, scoreMargin) + logOdds(share, usageMargin) + (cutsWord ? weightOfCut : 0)
}

const words = new Intl.Segmenter('und', { granularity: 'word' })
const wordReach = 12

function isInsideWord(text: IndexedText, offset: number): boolean {
  const before = text.slice({ start: Math.max(0, offset - wordReach), end: offset })
  const word = words.segment(before + text.slice({ start: offset, end: offset + wordReach })).containing(before.length)
  return word?.isWordLike === true && word.index < before.length
}

/** A mark as it is compared with others in its document and across the corpus. */
interface Claim {
  readonly mark: Mark
  readonly spans: readonly Span[]
  /** Only claims about the same thing can be rivals: one kind of span, one event's roles, or one pair. */
  readonly topic: string
  /** Its words. Whether words fill a role or are related depends on their sentence, so a link's occur only as a link's. */
  readonly phrase: string
}

function claimsOf({ text, marks }: Example, sheet: Sheet): Claim[] {
  const { slice } = indexText(text)
  const index = indexMarks(marks)
  const spanOf = (id: MarkId) => (index.get(id) as NodeMark).span
  function placeOf(mark: Exclude<Mark, { kind: 'class' }>) {
    if (isNode(mark)) return { topic: mark.kind, spans: [mark.span] }
    if (mark.kind === 'argument') return { topic: JSON.stringify(mark.event), spans: [fillerSpan(mark, index)] }
    return { topic: JSON.stringify([mark.from, mark.to].sort()), spans: [spanOf(mark.from), spanOf(mark.to)] }
  }
  return sheet.flatMap(mark => {
    if (mark.kind === 'class') return []
    const { topic, spans } = placeOf(mark)
    const texts = spans.map(span => slice(span).toLowerCase())
    return { mark, topic, spans, phrase: (isNode(mark) ? texts : [mark.kind, ...texts]).join('\0') }
  })
}

/** A document's annotations, and what the model proposes in it. */
interface Case {
  readonly example: Example
  readonly claims: readonly Claim[]
  readonly proposals: readonly Claim[]
}

/** How often each phrase stands in some documents, and how often it has each label there. */
class Usage {
  readonly occurrences = new Map<string, number>()
  readonly labels = new Map<string, Map<LabelId, number>>()

  constructor(cases: readonly Case[], find: ReturnType<PhraseSearch>) {
    const count = <Key>(counts: Map<Key, number>, key: Key) => counts.set(key, (counts.get(key) ?? 0) + 1)
    for (const { example, claims } of cases) {
      const { slice } = indexText(example.text)
      for (const range of find(example.text)) count(this.occurrences, slice(range).toLowerCase())
      // A span that serves several events is one use.
      for (const [same] of groupBy(claims, ({ mark, spans }) => mark.label + spans.map(spanKey)).values()) {
        const { phrase, mark } = same!
        this.labels.set(phrase, count(this.labels.get(phrase) ?? new Map(), mark.label))
        if (!isNode(mark)) count(this.occurrences, phrase)
      }
    }
  }

  /** What is left when a `part` of the documents is taken away. */
  outside(part: Usage, { phrase, mark }: Claim) {
    const usesIn = (usage: Usage) => usage.labels.get(phrase)?.get(mark.label) ?? 0
    const uses = usesIn(this) - usesIn(part)
    const occurrences = (this.occurrences.get(phrase) ?? 0) - (part.occurrences.get(phrase) ?? 0)
    return { uses, occurrences: Math.max(uses, occurrences) }
  }
}

/** `local` is the document's own part of `corpus`. */
function disputesIn(schema: Schema, { example, claims, proposals }: Case, corpus: Usage, local: Usage) {
  const text = indexText(example.text)
  const context = { schema, textLength: text.length }
  const index = indexMarks(example.marks)
  const keyOf = (mark: Mark) => contentKey(schema, mark, index)
  const annotated = new Set(example.marks.map(keyOf))
  const scores = new Map(proposals.map(({ mark }) => [keyOf(mark), mark.score ?? 0]))
  const proposed = groupBy(proposals, claim => claim.topic)
  const weighed = (claim: Claim): Alternative => ({
    label: claim.mark.label,
    spans: claim.spans,
    score: scores.get(keyOf(claim.mark)) ?? 0,
    ...corpus.outside(local, claim),
    cutsWord: claim.spans.some(({ start, end }) => isInsideWord(text, start) || isInsideWord(text, end)),
  })

  function rivalsOf(claim: Claim): (Alternative | null)[] {
    const { mark, spans } = claim
    const fromModel = (proposed.get(claim.topic) ?? []).filter(
      other => mark.kind === 'relation' || spansOverlap(other.spans[0]!, spans[0]!),
    )
    const fromCorpus = [...corpus.labels.get(claim.phrase)!.keys()]
      .map(label => ({ ...claim, mark: { ...mark, label } }))
      .filter(other => !checkMark(context, other.mark, index))
    const rivals = [...fromModel, ...fromCorpus].filter(other => !annotated.has(keyOf(other.mark))).map(weighed)
    return isNode(mark) ? [...rivals, null] : rivals
  }

  const disputes = claims.flatMap((claim): Dispute[] => {
    const [rival] = rivalsOf(claim).sort((a, b) => weightOf(b) - weightOf(a))
    if (rival === undefined) return []
    const own = weighed(claim)
    const doubt = weightOf(rival) - weightOf(own) - weightOfRepeat * Math.log(1 + own.uses)
    return doubt > Math.log(leastOdds) ? [{ documentId: example.id, markId: claim.mark.id, own, rival, doubt }] : []
  })
  // A link that rests on a disputed span looks wrong for that reason, and is mended with it.
  const doubted = new Set(disputes.map(dispute => dispute.markId))
  return disputes.filter(({ markId }) => !dependenciesOf(index.get(markId)!).some(id => doubted.has(id)))
}

/**
 * The most doubtful first. An annotation's rivals are what the model finds in its place, and what its words are
 * elsewhere. What annotators already disagree on is left to adjudication.
 */
export function rankDisputes(
  schema: Schema,
  examples: readonly Example[],
  opinions: ReadonlyMap<string, SecondOpinion>,
  search: PhraseSearch,
): Dispute[] {
  const cases = examples.map((example): Case => {
    const disputed = new Set(example.disputed)
    const claims = claimsOf(example, example.marks).filter(({ mark }) => !disputed.has(mark.id))
    return { example, claims, proposals: claimsOf(example, opinions.get(example.id) ?? []) }
  })
  const spanned = cases.flatMap(each => [...each.claims, ...each.proposals]).filter(({ mark }) => isNode(mark))
  const find = search([...new Set(spanned.map(claim => claim.phrase))])
  const corpus = new Usage(cases, find)
  return cases
    .flatMap(each => disputesIn(schema, each, corpus, new Usage([each], find)))
    .sort((a, b) => b.doubt - a.doubt)
}
