/** One ranked set from the lexicon, the dictionaries, a language model and the project's own model. */
import {
  type AnnotationSet,
  type ArgumentMark,
  currentSheet,
  defaultThreshold,
  fillerSpan,
  findLabel,
  findSlot,
  indexMarks,
  isNode,
  type LabelId,
  type Mark,
  marksOf,
  type NodeMark,
  type Schema,
  type Suggested,
  slotAccepts,
  spanKey,
} from '#core'
import { logit, sigmoid } from '../pointer.ts'
import type { Findings } from './findings.ts'
import { Coverage, eventFinder, type Hint, type Hints, nodeKey, noHints } from './hints.ts'

/** All that has been said about one document. Any part may be missing. */
export interface Advice {
  readonly hints?: Hints
  /** A language model's answer, which has no scores. */
  readonly drafted?: Suggested
  readonly findings?: Findings
}

export const tuning = {
  /** The chances from which a suggestion saves more work than it makes. They become scores of 0.5. */
  breakEven: { node: 0.35, link: 0.28 },
  /** A language model gives no confidence, so each of its answers is taken at this one. */
  draftChance: 0.55,
  /** The log-odds that a model's silence about a span stands for. */
  silence: -3,
  /** A model has half of its greatest say in a label once there are this many examples of it. */
  examplesForHalfSay: 20,
  greatestSay: 0.7,
}

/** Below the editor's lowest threshold. */
const hopeless = 0.08

const scoreOf = (odds: number) => Math.round(1e4 * sigmoid(odds)) / 1e4
const isFirm = (mark: Mark) => (mark.score ?? 1) >= defaultThreshold

class Weights {
  constructor(private readonly advice: Advice) {}

  /** The model's share in a score that a hint has a part in. It grows as the model has more to learn from. */
  say(label: LabelId): number {
    const { findings, hints } = this.advice
    const examples = (findings && hints?.examples[label]) || 0
    return (tuning.greatestSay * examples) / (examples + tuning.examplesForHalfSay)
  }

  /** `found` is the model's own score for the same thing. One of 0 says only that the label is switched off. */
  score({ label, chance, origin }: Omit<Hint, 'span'>, breakEven: number, found?: number): number {
    const own = logit(chance) - logit(breakEven)
    const model = found ? Math.max(tuning.silence, logit(Math.min(found, 0.999))) : tuning.silence
    const say = this.say(label)
    const mixed = say * model + (1 - say) * own
    // A manager who lists a phrase expects to see it, until annotators have turned it down.
    return scoreOf(origin.kind === 'dictionary' && own > 0 ? Math.max(own, mixed) : mixed)
  }
}

/** The hints with a language model's spans among them. One that both have is likelier than either says. */
function withDrafted(hints: readonly Hint[], drafted: Suggested | undefined): Map<string, Hint> {
  const all = new Map(hints.map(hint => [nodeKey(hint), hint]))
  const origin = drafted?.origin ?? { kind: 'llm' }
  for (const [key, { label, span }] of new Map(drafted?.marks.filter(isNode).map(node => [nodeKey(node), node]))) {
    const hint = all.get(key)
    const lift = logit(tuning.draftChance) - logit(tuning.breakEven.node)
    const chance = hint ? sigmoid(logit(hint.chance) + lift) : tuning.draftChance
    all.set(key, hint && hint.chance >= tuning.breakEven.node ? { ...hint, chance } : { label, span, chance, origin })
  }
  return all
}

/** Of two hints that overlap, a likely one beats an unlikely one, and then the longer wins. */
const byPrecedence = (span: (mark: Mark) => { start: number; end: number }) => (a: Mark, b: Mark) =>
  Number(isFirm(b)) - Number(isFirm(a)) ||
  (isFirm(a) ? span(b).end - span(b).start - (span(a).end - span(a).start) : 0) ||
  b.score! - a.score!

/** The model's first answer with its spans scored anew, and the hinted spans that do not collide with them. */
function mergeSpans(schema: Schema, advice: Advice, weights: Weights): Suggested {
  const first = advice.findings?.sources[0]
  const hints = withDrafted((advice.hints ?? noHints).nodes, advice.drafted)
  const given = new Set(first?.given)
  const marks: Mark[] = []
  const rivals: NodeMark[] = []
  const coverage = new Coverage()
  for (const mark of currentSheet(schema, first?.marks ?? [])) {
    const hint = isNode(mark) && hints.get(nodeKey(mark))
    if (hint) hints.delete(nodeKey(mark))
    if (!hint || given.has(mark.id)) marks.push({ ...mark, origin: first!.origin })
    else {
      const score = weights.score(hint, tuning.breakEven.node, mark.score)
      if (isFirm(mark)) marks.push({ ...mark, score, origin: first!.origin })
      else rivals.push({ ...mark, score, origin: score > mark.score! ? hint.origin : first!.origin })
    }
  }
  for (const node of marks.filter(isNode).filter(isFirm)) coverage.take(node.kind, node.span)

  for (const [id, hint] of hints) {
    const label = findLabel(schema, hint.label)
    const score = weights.score(hint, tuning.breakEven.node)
    if (score < hopeless || label?.removed || (label?.kind !== 'entity' && label?.kind !== 'event')) continue
    rivals.push({ kind: label.kind, id: `hint:${id}`, label: label.id, span: hint.span, score, origin: hint.origin })
  }
  for (const node of rivals.sort(byPrecedence(mark => (mark as NodeMark).span))) {
    const free = coverage.isFree(node.kind, node.span)
    if (free) coverage.take(node.kind, node.span)
    marks.push(free ? node : { ...node, score: 0 })
  }
  return { marks, given: first?.given }
}

/** A language model's links and classes. Its spans were scored with the hints, and are here only to be pointed to. */
const draftedLinks = ({ marks, origin = { kind: 'llm' } }: Suggested, weights: Weights): Suggested => {
  const index = indexMarks(marks)
  const scoreOfLink = (mark: Mark) => {
    // Relations are not counted, so a model is taken to know one as well as it knows what it starts from.
    const label = mark.kind === 'relation' ? index.get(mark.from)!.label : mark.label
    return weights.score({ label, chance: tuning.draftChance, origin }, tuning.breakEven.link)
  }
  return { origin, marks: marks.map(mark => ({ ...mark, score: isNode(mark) ? 0 : scoreOfLink(mark) })) }
}

/** Gives each hinted role to the nearest event, marked or suggested, unless an earlier source has a use for its text. */
function hintedRoles(schema: Schema, advice: Advice, set: Work, earlier: readonly Suggested[], weights: Weights) {
  const own = currentSheet(schema, set.marks).filter(isNode)
  const answered = new Set([...Object.keys(set.verdicts), ...own.map(nodeKey)])
  const open = earlier[0]!.marks
    .filter(isNode)
    .filter(node => node.score && isFirm(node) && !answered.has(nodeKey(node)))
  const nodes = [...own, ...open]
  const eventOf = eventFinder(schema, marksOf(nodes, 'event'))
  const entities = new Map(marksOf(nodes, 'entity').map(entity => [spanKey(entity.span), entity]))
  const coverage = new Coverage()
  for (const { marks } of earlier) {
    const index = indexMarks(marks)
    for (const mark of marksOf(marks, 'argument').filter(isFirm)) coverage.take(mark.label, fillerSpan(mark, index))
  }

  const found = (advice.hints ?? noHints).roles.flatMap((hint): ArgumentMark | [] => {
    const { label, span, origin } = hint
    const score = weights.score(hint, tuning.breakEven.link)
    const event = score < hopeless ? undefined : eventOf(hint)
    if (!event) return []
    const entity = entities.get(spanKey(span))
    const fits = entity && slotAccepts(schema, findSlot(schema, event.label, label)!, entity.label)
    const filler = fits ? { ref: entity.id } : { span }
    return { kind: 'argument', id: `hint:${nodeKey(hint)}`, label, event: event.id, filler, score, origin }
  })
  const index = indexMarks(nodes)
  const spanOf = (mark: Mark) => fillerSpan(mark as ArgumentMark, index)
  const kept = found.sort(byPrecedence(spanOf)).filter(mark => {
    const free = coverage.isFree(mark.label, spanOf(mark))
    if (free) coverage.take(mark.label, spanOf(mark))
    return free
  })
  return { marks: [...nodes, ...kept], given: own.map(node => node.id) }
}

type Work = Pick<AnnotationSet, 'marks' | 'verdicts'>

/** The sources for `reviewSuggestions`, in which 0.5 is the threshold of each. Call it again when the set changes. */
export function mergeSuggestions(schema: Schema, advice: Advice, set: Work): Suggested[] {
  const { hints = noHints, drafted, findings } = advice
  if (!drafted && hints.nodes.length + hints.roles.length === 0) return [...(findings?.sources ?? [])]
  const weights = new Weights(advice)
  const sources = [
    mergeSpans(schema, advice, weights),
    ...(findings?.sources.slice(1) ?? []),
    ...(drafted ? [draftedLinks(drafted, weights)] : []),
  ]
  return hints.roles.length > 0 ? [...sources, hintedRoles(schema, advice, set, sources, weights)] : sources
}
