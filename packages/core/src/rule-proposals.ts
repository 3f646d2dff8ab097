/** Finds the rules that labelled documents keep. */
import { groupBy } from './group-by.ts'
import { isAbout } from './rule-breaches.ts'
import { RuleCases, type RuleDocument, type Standing } from './rule-cases.ts'
import { findConflicts } from './rule-conflicts.ts'
import { cellKey, cellsOf, liveRule, liveRules, obeys, relationTies, reverseTie, tieFits } from './rules.ts'
import { mostRules, type Rule, type RuleOutcome, type Schema, type Tie } from './schema.ts'

export interface Proposal {
  readonly rule: Rule
  /** The pairs or chains that it is about. */
  readonly support: number
  /** The share of them that keep it. */
  readonly confidence: number
}

const leastSupport = 20
const leastConfidence = 0.9
/**
 * Most pairs are unrelated, so nearly any prohibition is nearly always kept. One is proposed only if chance would have
 * broken it `leastExpected` times, and the documents break it at most `tolerance` times as often as chance would.
 */
const leastExpected = 5
const tolerance = 0.1
/** In sentences. */
const farthestReach = 2
const mostProposals = 100

/** Cases that are alike, and how many there are. */
interface Sighting extends Pick<Standing, 'ties' | 'apart'> {
  /**
   * What "by chance" means for them: a pair is compared with all pairs of its kind, and a chain with all chains between
   * the same two types, so that no chain rule merely repeats what the types say.
   */
  readonly peers: string
  count: number
}

type Rate = (peers: string, tie: Tie) => number

interface Cell {
  /** A rule that says nothing yet. */
  readonly blank: Rule
  /** Whether it reads the same from both ends, so that a tie counts as its reverse too. */
  readonly eitherWay: boolean
  readonly sightings: Map<string, Sighting>
}

const total = (sightings: readonly Sighting[]) => sightings.reduce((sum, { count }) => sum + count, 0)
const having = (sightings: readonly Sighting[], tie: Tie) => total(sightings.filter(({ ties }) => ties.includes(tie)))
const casesOf = (rule: Rule, { sightings }: Cell) =>
  [...sightings.values()].filter(sighting => rule.kind === 'chain' || isAbout(rule, sighting))

/** The one relation that nearly all near cases have, with the greatest reach at which that is so. */
function demandIn({ blank, sightings }: Cell, possible: readonly Tie[]): Rule | undefined {
  const all = [...sightings.values()]
  const at = (apart: number) => (blank.kind === 'chain' ? all : all.filter(each => each.apart === apart))
  const holds = (cases: Sighting[], tie: Tie) =>
    total(cases) >= leastSupport && having(cases, tie) >= leastConfidence * total(cases)
  const tie = possible.find(each => holds(at(0), each))
  if (!tie) return undefined
  if (blank.kind === 'chain') return { ...blank, oneOf: [tie] }
  let reach = 0
  while (reach < farthestReach && holds(at(reach + 1), tie)) reach++
  return { ...blank, oneOf: [tie], reach }
}

/** What the cases lack although chance would have put it there, said in the shorter way. */
function prohibitionIn({ kind }: Rule, cases: Sighting[], possible: readonly Tie[], rate: Rate): RuleOutcome {
  const chances = possible.map(tie => ({
    tie,
    seen: having(cases, tie),
    expected: cases.reduce((sum, { peers, count }) => sum + count * rate(peers, tie), 0),
  }))
  const missing = chances.filter(({ seen, expected }) => expected > 0 && seen <= tolerance * expected)
  const present = chances.filter(each => each.seen > 0 && !missing.includes(each))
  const expectedOfAll = missing.reduce((sum, { expected }) => sum + expected, 0)
  // A chain's ends are of any types, so a long list of what it allows would say little.
  const listable = present.length < Math.min(missing.length, kind === 'chain' ? 2 : Number.POSITIVE_INFINITY)
  if (listable && expectedOfAll >= leastExpected) return { oneOf: [...present.map(({ tie }) => tie), 'none'] }
  return { never: missing.filter(({ expected }) => expected >= leastExpected).map(({ tie }) => tie) }
}

/** Takes documents one at a time, in memory that does not grow with their number. */
export class RuleProposer {
  private readonly cells = new Map<string, Cell>()

  constructor(private readonly schema: Schema) {}

  private note(blank: Rule, found: Standing) {
    const { schema } = this
    const key = cellKey(blank)
    if (!this.cells.has(key))
      this.cells.set(key, { blank, eitherWay: cellsOf(schema, blank)[1] === key, sightings: new Map() })
    const { sightings, eitherWay } = this.cells.get(key)!
    const ties = eitherWay ? [...found.ties, ...found.ties.map(tie => reverseTie(schema, tie))] : found.ties
    const apart = blank.kind === 'chain' ? 0 : Math.min(found.apart, farthestReach + 1)
    const peers = blank.kind === 'chain' ? JSON.stringify([found.from.label, found.to.label]) : found.from.kind
    const likeness = `${apart} ${peers} ${ties}`
    if (!sightings.has(likeness)) sightings.set(likeness, { ties: [...new Set(ties)], apart, peers, count: 0 })
    sightings.get(likeness)!.count++
  }

  add(document: RuleDocument): void {
    const cases = new RuleCases(this.schema, document)
    for (const found of cases.pairs(farthestReach))
      this.note({ kind: 'pair', from: found.from.label, to: found.to.label }, found)
    for (const { first, second, across } of cases.chains()) this.note({ kind: 'chain', first, second }, across)
  }

  /** The share of each group of peers that has each tie. */
  private baseRates(): Rate {
    const all = [...this.cells.values()].flatMap(cell => casesOf(cell.blank, cell))
    const rates = new Map<string, Map<Tie, number>>()
    for (const [peers, sightings] of groupBy(all, each => each.peers)) {
      const ties = new Set(sightings.flatMap(each => each.ties))
      rates.set(peers, new Map(Array.from(ties, tie => [tie, having(sightings, tie) / total(sightings)])))
    }
    return (peers, tie) => rates.get(peers)?.get(tie) ?? 0
  }

  private candidates(): Proposal[] {
    const { schema } = this
    const rate = this.baseRates()
    const everyTie = relationTies(schema)
    return [...this.cells.values()].flatMap(cell => {
      const { blank } = cell
      const near = casesOf(blank, cell)
      if (total(near) < leastSupport) return []
      const possible = everyTie.filter(tie => blank.kind === 'chain' || tieFits(schema, tie, blank.from, blank.to))
      const written = demandIn(cell, possible) ?? { ...blank, ...prohibitionIn(blank, near, possible, rate) }
      const rule = liveRule(schema, written)
      if (!rule) return []
      const cases = casesOf(rule, cell)
      const confidence = total(cases.filter(({ ties }) => obeys(rule, ties))) / total(cases)
      return confidence >= leastConfidence ? [{ rule, support: total(cases), confidence }] : []
    })
  }

  /**
   * The best supported first. None stands in a cell that has a rule, read either way round, and accepting them all
   * adds no conflict.
   */
  proposals(): Proposal[] {
    const { schema } = this
    const rules = [...liveRules(schema)]
    const taken = new Set(rules.flatMap(rule => cellsOf(schema, rule)))
    const conflicts = findConflicts(schema).length
    const chosen: Proposal[] = []
    for (const proposal of this.candidates().sort((a, b) => b.support - a.support)) {
      const { rule } = proposal
      if (chosen.length === mostProposals || rules.length >= mostRules) break
      if (taken.has(cellKey(rule)) || findConflicts({ ...schema, rules: [...rules, rule] }).length > conflicts) continue
      for (const key of cellsOf(schema, rule)) taken.add(key)
      rules.push(rule)
      chosen.push(proposal)
    }
    return chosen
  }
}

export function proposeRules(schema: Schema, documents: Iterable<RuleDocument>): Proposal[] {
  const proposer = new RuleProposer(schema)
  for (const document of documents) proposer.add(document)
  return proposer.proposals()
}
