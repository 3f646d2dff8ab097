/** One ranked set from the lexicon, the dictionaries, a language model and the project's own model. */
import {
  type AnnotationSet,
  type ArgumentMark,
  currentSheet,
  defaultThreshold,
  dependenciesOf,
  fillerSpan,
  findLabel,
  findSlot,
  indexMarks,
  isNode,
  type Mark,
  marksOf,
  type NodeMark,
  type Schema,
  type Suggested,
  slotAccepts,
  spanKey,
} from '#core'
import { breakEven } from '../calibration.ts'
import { logit, sigmoid } from '../pointer.ts'
import type { Findings } from './findings.ts'
import { Coverage, eventFinder, type Hint, type Hints, isRefuted, nodeKey, noHints } from './hints.ts'

/** All that has been said about one document. Any part may be missing. */
export interface Advice {
  readonly hints?: Hints
  /** A language model's answer, which has no scores. */
  readonly drafted?: Suggested
  readonly findings?: Findings
}

/** A language model gives no confidence, so each of its answers is taken at this one. */
const draftChance = 0.55
/** The log-odds that a model's silence about a span stands for. */
const silence = -3
/** A model's greatest share in a score that a hint has a part in, and the examples of a label that earn it half. */
const modelsSay = { greatest: 0.6, halfAgainstLexicon: 3, halfAgainstLanguageModel: 150 }

/** Below the editor's lowest threshold. */
const hopeless = 0.08

const scoreOf = (odds: number) => Math.round(1e4 * sigmoid(odds)) / 1e4
const isFirm = (mark: Mark) => (mark.score ?? 1) >= defaultThreshold

/** Just under the threshold, so that it can still be called up. */
const refuted = 0.4

/** A hint's score, mixed with the model's for the same thing. A `found` of 0 says only that the label is off. */
function weigh({ findings, hints }: Advice, hint: Omit<Hint, 'span'>, threshold: number, found?: number): number {
  const { label, chance, origin, isNew } = hint
  const own = logit(chance) - logit(threshold)
  const model = found ? Math.max(silence, logit(Math.min(found, 0.999))) : silence
  const examples = (findings && hints?.examples[label]) || 0
  const half = origin.kind === 'llm' ? modelsSay.halfAgainstLanguageModel : modelsSay.halfAgainstLexicon
  const say = (modelsSay.greatest * examples) / (examples + half)
  const mixed = say * model + (1 - say) * own
  // Whoever has just marked a phrase, or listed it, expects to see it until it has been turned down.
  const stands = (isNew || origin.kind === 'dictionary') && own > 0
  return scoreOf(stands ? Math.max(own, mixed) : mixed)
}

/** The hints with a language model's spans among them. One that both have is likelier than either says. */
function withDrafted(hints: readonly Hint[], drafted: Suggested | undefined): Map<string, Hint> {
  const all = new Map(hints.map(hint => [nodeKey(hint), hint]))
  const origin = drafted?.origin ?? { kind: 'llm' }
  for (const [key, { label, span }] of new Map(drafted?.marks.filter(isNode).map(node => [nodeKey(node), node]))) {
    const hint = all.get(key)
    const lift = logit(draftChance) - logit(breakEven.span)
    const chance = hint ? sigmoid(logit(hint.chance) + lift) : draftChance
    all.set(key, hint && hint.chance >= breakEven.span ? { ...hint, chance } : { label, span, chance, origin })
  }
  return all
}

/** Of two hints that overlap, a likely one beats an unlikely one, and then the longer wins. */
const byPrecedence = (span: (mark: Mark) => { start: number; end: number }) => (a: Mark, b: Mark) =>
  Number(isFirm(b)) - Number(isFirm(a)) ||
  (isFirm(a) ? span(b).end - span(b).start - (span(a).end - span(a).start) : 0) ||
  b.score! - a.score!

/** The model's first answer with its spans scored anew, and the hinted spans that do not collide with them. */
function mergeSpans(schema: Schema, advice: Advice): Suggested {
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
      const score = weigh(advice, hint, breakEven.span, mark.score)
      const kept = {
        ...mark,
        score: isRefuted(hint) ? Math.min(score, refuted) : Math.max(score, mark.score!),
        origin: first!.origin,
      }
      if (isFirm(mark) || !isFirm(kept)) marks.push(kept)
      else rivals.push({ ...kept, origin: hint.origin })
    }
  }
  for (const node of marks.filter(isNode).filter(isFirm)) coverage.take(node.kind, node.span)

  for (const [id, hint] of hints) {
    const label = findLabel(schema, hint.label)
    const score = weigh(advice, hint, breakEven.span)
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
const draftedLinks = ({ marks, origin = { kind: 'llm' } }: Suggested, advice: Advice): Suggested => {
  const index = indexMarks(marks)
  const scoreOfLink = (mark: Mark) => {
    // Relations are not counted, so a model is taken to know one as well as it knows what it starts from.
    const label = mark.kind === 'relation' ? index.get(mark.from)!.label : mark.label
    return weigh(advice, { label, chance: draftChance, origin }, breakEven.link)
  }
  return { origin, marks: marks.map(mark => ({ ...mark, score: isNode(mark) ? 0 : scoreOfLink(mark) })) }
}

/** Gives each hinted role to the nearest event, marked or suggested, unless an earlier source has a use for its text. */
function hintedRoles(schema: Schema, advice: Advice, set: Work, earlier: readonly Suggested[]) {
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
    const score = weigh(advice, hint, breakEven.link)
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
  const used = new Set(kept.flatMap(dependenciesOf))
  return { marks: [...nodes.filter(node => used.has(node.id)), ...kept], given: own.map(node => node.id) }
}

type Work = Pick<AnnotationSet, 'marks' | 'verdicts'>

/** The sources for `reviewSuggestions`, in which 0.5 is the threshold of each. Call it again when the set changes. */
export function mergeSuggestions(schema: Schema, advice: Advice, set: Work): Suggested[] {
  const { hints = noHints, drafted, findings } = advice
  if (!drafted && hints.nodes.length + hints.roles.length === 0) return [...(findings?.sources ?? [])]
  const sources = [
    mergeSpans(schema, advice),
    ...(findings?.sources.slice(1) ?? []),
    ...(drafted ? [draftedLinks(drafted, advice)] : []),
  ]
  return hints.roles.length > 0 ? [...sources, hintedRoles(schema, advice, set, sources)] : sources
}
