/** Where a document breaks the rules, and the relations that they imply. */
import type { NodeMark, RelationMark } from './marks.ts'
import { RuleCases, type RuleDocument, type Standing } from './rule-cases.ts'
import { demandsRelation, isReversed, obeys, ruleBook, tieFits } from './rules.ts'
import { isKnownAt, type PairRule, type Rule, relationOf, relationsNamedBy, type Schema } from './schema.ts'

/** One place that a rule is about. */
export interface RuleCase {
  /** One of `liveRules`. */
  readonly rule: Rule
  /** A and B for a pair rule; A, B and C for a chain. */
  readonly nodes: readonly NodeMark[]
  /** How the first node stands to the last, which is what the rule rules on. */
  readonly found: Standing
  readonly broken: boolean
}

/** A pair rule is about every related pair, and about the unrelated ones within its reach. */
export const isAbout = ({ reach = 0 }: PairRule, { ties, apart }: Pick<Standing, 'ties' | 'apart'>) =>
  apart <= reach || ties[0] !== 'none'

function* ruleCases(schema: Schema, document: RuleDocument): Generator<RuleCase> {
  const book = ruleBook(schema)
  if (book.all.length === 0) return
  const { schemaRevision = schema.revision } = document
  const isKnown = (rule: Rule) =>
    schemaRevision >= schema.revision || relationsNamedBy(rule).every(id => isKnownAt(schema, schemaRevision, id))
  const cases = new RuleCases(schema, document)

  for (const found of cases.pairs(book.reach)) {
    const { from, to, ties } = found
    for (const rule of book.ofPair(from.label, to.label))
      if (isAbout(rule, found) && isKnown(rule)) yield { rule, nodes: [from, to], found, broken: !obeys(rule, ties) }
  }
  if (!book.hasChains) return
  for (const { first, middle, second, across: found } of cases.chains())
    for (const rule of book.ofChain(first, second))
      if (isKnown(rule)) yield { rule, nodes: [found.from, middle, found.to], found, broken: !obeys(rule, found.ties) }
}

export function findBreaches(schema: Schema, document: RuleDocument): RuleCase[] {
  const breaches: RuleCase[] = []
  for (const each of ruleCases(schema, document)) if (each.broken) breaches.push(each)
  return breaches
}

export interface RuleCount {
  readonly rule: Rule
  /** The pairs or chains that it is about. */
  cases: number
  broken: number
  /** The documents in which it is broken. */
  documents: number
}

/** Counts, for each of today's rules, how often a corpus keeps and breaks it. */
export class RuleCounter {
  private readonly byRule: Map<Rule, RuleCount>

  constructor(private readonly schema: Schema) {
    this.byRule = new Map(ruleBook(schema).all.map(rule => [rule, { rule, cases: 0, broken: 0, documents: 0 }]))
  }

  /** Takes one document, in one version or several. */
  add(versions: readonly RuleDocument[]): void {
    const brokenHere = new Set<RuleCount>()
    for (const version of versions) {
      for (const { rule, broken } of ruleCases(this.schema, version)) {
        const count = this.byRule.get(rule)!
        count.cases++
        if (!broken) continue
        count.broken++
        brokenHere.add(count)
      }
    }
    for (const count of brokenHere) count.documents++
  }

  get counts(): RuleCount[] {
    return [...this.byRule.values()]
  }
}

/**
 * The relations to add to a sheet by logic: one for each unrelated pair of which a pair rule demands one particular
 * relation, unless another pair rule or the schema forbids it. Each scores as its two ends do together.
 */
export function impliedRelations(schema: Schema, document: RuleDocument): RelationMark[] {
  const book = ruleBook(schema)
  const implied = new Map<string, RelationMark>()
  for (const { rule, found } of findBreaches(schema, document)) {
    if (rule.kind !== 'pair' || !demandsRelation(rule) || found.relations.length > 0) continue
    const [tie, ...others] = rule.oneOf!.filter(each => tieFits(schema, each, rule.from, rule.to))
    const label = tie && relationOf(tie)!
    // Two things of one type may be related either way round; the earlier is taken as the start.
    const settled = others.every(other => rule.from === rule.to && relationOf(other) === label)
    if (!tie || !label || !settled || !book.between(rule.from, rule.to).every(each => obeys(each, [tie]))) continue
    const [from, to] = isReversed(tie) ? [found.to, found.from] : [found.from, found.to]
    const score = (from.score ?? 1) * (to.score ?? 1)
    const id = `${label}(${from.id},${to.id})`
    implied.set([from.id, to.id].sort().join(), { kind: 'relation', id, label, from: from.id, to: to.id, score })
  }
  return [...implied.values()]
}
