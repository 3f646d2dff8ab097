/** Calibrates a model on held-out documents, and finds for each label the threshold that leaves the least work. */
import {
  dependenciesOf,
  type Example,
  groupBy,
  indexMarks,
  isNode,
  type LabelId,
  type Mark,
  mapIds,
  type Schema,
  type Sheet,
} from '#core'
import { gestureCosts, pairUp } from '#learning'
import { judgeAgainst } from '#metrics'
import { type Calibration, type Curve, logit, ownOdds, sigmoid, stageOf, type Thresholds } from '#suggest'

type Stage = keyof Thresholds

/** One suggestion on a held-out document. */
export interface Trial {
  readonly stage: Stage
  readonly label: LabelId
  readonly odds: number
  /** Undefined for a link on a wrong span, which is read and then goes with that span. */
  readonly right?: boolean
  /** The gestures that showing it saves. Negative if it makes work. */
  readonly saving: number
}

const { read, reject } = gestureCosts
const makingCost = (stage: Stage) => (stage === 'span' ? gestureCosts.span : gestureCosts.link)
/** About where a span is shown. A link on a weaker one is seldom seen. */
const shownSpan = 0.35

/** Disputed marks, and labels that the document's annotator did not have, give no trials. */
export function trialsOf(schema: Schema, document: Example, suggested: Sheet): Trial[] {
  const index = indexMarks(suggested)
  const setting = { schema, index }
  const nodes = pairUp(setting, document.marks.filter(isNode), suggested.filter(isNode))
  const standIns = new Map(nodes.map(pair => [pair.wanted.id, pair.offered.id]))
  const goldIndex = indexMarks(document.marks)
  const bare = (mark: Mark): Mark => {
    const holder = mark.kind === 'argument' && 'ref' in mark.filler ? goldIndex.get(mark.filler.ref) : undefined
    return mark.kind === 'argument' && isNode(holder) ? { ...mark, filler: { span: holder.span } } : mark
  }
  const wanted = document.marks
    .filter(mark => !isNode(mark))
    .map(bare)
    .filter(mark => dependenciesOf(mark).every(id => standIns.has(id)))
    .map(mark => mapIds(mark, id => standIns.get(id) ?? id))
  const links = pairUp(setting, wanted, suggested)
  const fixes = new Map([...nodes, ...links].map(pair => [pair.offered.id, pair.fixes.length]))
  const judged = new Set(judgeAgainst(schema, document)(suggested).map(judgement => judgement.mark))

  return suggested.flatMap((mark): Trial | [] => {
    if (!judged.has(mark)) return []
    const trial = { stage: stageOf(mark), label: mark.label, odds: ownOdds(mark, index) }
    const ends = mark.kind === 'argument' ? [mark.event] : dependenciesOf(mark)
    if (ends.some(id => fixes.get(id) !== 0)) {
      const wasted = ends.some(id => !fixes.has(id)) && ends.every(id => (index.get(id)!.score ?? 1) > shownSpan)
      return wasted ? { ...trial, saving: -read } : []
    }
    const needed = fixes.get(mark.id)
    const saving = needed === undefined ? -reject : makingCost(trial.stage) - needed
    return { ...trial, right: needed === 0, saving: saving - read }
  })
}

type Line = Pick<Curve, 'slope' | 'shift'>

/** How firmly a fit is held to the line that it starts from: about as firmly as by twenty suggestions. */
const stiffness = 4

/** Logistic regression by Newton's method, drawn towards `prior`. */
function fitLine(trials: readonly Trial[], prior: Line): Line {
  let { slope, shift } = prior
  for (let round = 0; round < 25; round++) {
    let [bySlope, byShift] = [stiffness * 4 * (slope - prior.slope), stiffness * (shift - prior.shift)]
    let [slopes, mixed, shifts] = [stiffness * 4, 0, stiffness]
    for (const { odds, right } of trials) {
      if (right === undefined) continue
      const chance = sigmoid(slope * odds + shift)
      const [error, weight] = [chance - Number(right), Math.max(0.05, chance * (1 - chance))]
      bySlope += error * odds
      byShift += error
      slopes += weight * odds * odds
      mixed += weight * odds
      shifts += weight
    }
    const determinant = slopes * shifts - mixed * mixed
    slope -= (shifts * bySlope - mixed * byShift) / determinant / 2
    shift -= (slopes * byShift - mixed * bySlope) / determinant / 2
  }
  // A higher score must never rank lower.
  return { slope: Math.max(0.05, slope), shift }
}

const candidates = Array.from({ length: 33 }, (_, i) => (4 + i) / 40)
/** In log-odds. A threshold is judged with its surroundings, since a few documents make a jagged curve. */
const blur = 0.25

interface Outcome {
  readonly odds: number
  readonly saving: number
}

/** What is saved at each of the candidate thresholds. */
const savingsOf = (outcomes: readonly Outcome[]) =>
  candidates
    .map(logit)
    .map(cut => outcomes.reduce((sum, each) => sum + each.saving * sigmoid((each.odds - cut) / blur), 0))

const calibrated = (trials: readonly Trial[], { slope, shift }: Line): Outcome[] =>
  trials.map(({ odds, saving }) => ({ odds: slope * odds + shift, saving }))

/** Suggestions that are right as often as they say, and otherwise rejected. They decide where there is no evidence. */
const expectedSavings = (stage: Stage) =>
  savingsOf(
    Array.from({ length: 40 }, (_, i) => (i + 0.5) / 40).map(chance => ({
      odds: logit(chance),
      saving: chance * makingCost(stage) - (1 - chance) * reject - read,
    })),
  )

/** A label's threshold leans on its stage's evidence, as if that were this many of its own suggestions. */
const borrowedTrials = 100
/** A label is switched off if no threshold saves work, on the evidence of at least this many suggestions. */
const leastToJudge = 20

const blend = (own: readonly number[], other: readonly number[], weight: number) =>
  own.map((value, i) => value + weight * other[i]!)
const bestOf = (savings: readonly number[]) => candidates[savings.indexOf(Math.max(...savings))]!

function calibrateStage(stage: Stage, trials: readonly Trial[]) {
  const line = fitLine(trials, { slope: 1, shift: 0 })
  const labels = [...groupBy(trials, trial => trial.label)].map(([label, own]) => {
    const ownLine = fitLine(own, line)
    return { label, line: ownLine, outcomes: calibrated(own, ownLine) }
  })
  const shared = blend(savingsOf(labels.flatMap(each => each.outcomes)), expectedSavings(stage), 1)
  const curves = labels.map(({ label, line, outcomes }): [LabelId, Curve] => {
    const own = savingsOf(outcomes)
    const threshold = bestOf(blend(own, shared, Math.min(1, borrowedTrials / trials.length)))
    const costsMore = outcomes.length >= leastToJudge && Math.max(...own) < 0
    return [label, { ...line, threshold: costsMore ? null : threshold }]
  })
  return { curve: { ...line, threshold: bestOf(shared) }, curves }
}

export function calibrate(trials: readonly Trial[]): Calibration {
  const of = (stage: Stage) =>
    calibrateStage(
      stage,
      trials.filter(trial => trial.stage === stage),
    )
  const [span, argument, relation] = [of('span'), of('argument'), of('relation')]
  return {
    stages: { span: span.curve, argument: argument.curve, relation: relation.curve },
    labels: Object.fromEntries([span, argument, relation].flatMap(stage => stage.curves)),
  }
}
