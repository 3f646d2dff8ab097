/** What the schema's rules mean today, and what they say of a pair. */
import { groupBy } from './group-by.ts'
import {
  type ChainRule,
  findLabel,
  isLive,
  isSymmetric,
  type LabelId,
  liveLabels,
  type PairRule,
  type RelationType,
  type Rule,
  type RuleOutcome,
  relationAllows,
  relationOf,
  type Schema,
  type Tie,
} from './schema.ts'

export const ruleLimits = {
  /** In sentences. */
  reach: 10,
  /** Rules tie something only to this many of its kind before and after it, unless the two are related already. */
  neighbours: 40,
} as const

/** A symmetric relation has only its forward tie. */
export const tieOf = (schema: Schema, relation: LabelId, reversed = false): Tie =>
  reversed && !isSymmetric(schema, relation) ? `<${relation}` : `>${relation}`

export const isReversed = (tie: Tie) => tie.startsWith('<')

/** The same tie as seen from its other end. */
export const reverseTie = (schema: Schema, tie: Tie): Tie =>
  tie === 'none' ? tie : tieOf(schema, relationOf(tie)!, !isReversed(tie))

const tiesOfType = (type: RelationType): Tie[] => (type.symmetric ? [`>${type.id}`] : [`>${type.id}`, `<${type.id}`])

/** Every tie but `none`, in the schema's order. */
export const relationTies = (schema: Schema) => liveLabels(schema, 'relation').flatMap(tiesOfType)

/** Whether the limits on a relation's ends allow a tie between things of these types. */
export function tieFits(schema: Schema, tie: Tie, from: LabelId, to: LabelId): boolean {
  const type = tie === 'none' ? undefined : findLabel(schema, relationOf(tie)!)
  if (type?.kind !== 'relation') return tie === 'none'
  return isReversed(tie) ? relationAllows(schema, type, to, from) : relationAllows(schema, type, from, to)
}

/** Whether a pair with these ties does as the outcome says. A pair without relations has the one tie `none`. */
export const obeys = ({ oneOf, never }: RuleOutcome, ties: readonly Tie[]) =>
  (!oneOf || ties.some(tie => oneOf.includes(tie))) && !ties.some(tie => never?.includes(tie))

export const demandsRelation = ({ oneOf }: RuleOutcome) => oneOf !== undefined && !oneOf.includes('none')

function liveId(schema: Schema, id: LabelId) {
  const label = findLabel(schema, id)
  return label && isLive(label) ? label.id : undefined
}

function liveTie(schema: Schema, tie: Tie): Tie | undefined {
  if (tie === 'none') return tie
  const relation = liveId(schema, relationOf(tie)!)
  return relation === undefined ? undefined : tieOf(schema, relation, isReversed(tie))
}

/** In a rule that reads the same from both ends, a tie cannot be told from its reverse, so `eitherWay` lists both. */
function liveOutcome(
  schema: Schema,
  { oneOf = [], never = [] }: RuleOutcome,
  eitherWay: boolean,
): RuleOutcome | undefined {
  const listed = (ties: Tie[]) =>
    [...new Set(eitherWay ? ties.flatMap(tie => [tie, reverseTie(schema, tie)]) : ties)].sort(compareTies)
  // Pairs that had a removed relation now look unrelated. A list of nothing but removed relations says nothing.
  const allowed = listed(oneOf.map(tie => liveTie(schema, tie) ?? 'none'))
  const lapsed = oneOf.some(tie => tie !== 'none') && allowed.every(tie => tie === 'none')
  const excluded = listed(never.flatMap(tie => liveTie(schema, tie) ?? []))
  const outcome = {
    ...(allowed.length > 0 && !lapsed && { oneOf: allowed }),
    ...(excluded.length > 0 && { never: excluded }),
  }
  return outcome.oneOf || outcome.never ? outcome : undefined
}

/** By relation, forwards first, and `none` last. */
function compareTies(a: Tie, b: Tie): number {
  const sortKey = (tie: Tie) => (tie === 'none' ? '1' : `0${relationOf(tie)}\0${Number(isReversed(tie))}`)
  return sortKey(a) < sortKey(b) ? -1 : 1
}

/** A rule in today's labels and in one canonical form, or nothing if removals have left it with nothing to say. */
export function liveRule(schema: Schema, rule: Rule): Rule | undefined {
  if (rule.kind === 'chain') {
    const [first, second] = [liveTie(schema, rule.first), liveTie(schema, rule.second)]
    const outcome = first && second && liveOutcome(schema, rule, first === reverseTie(schema, second))
    return outcome && { kind: 'chain', first: first!, second: second!, ...outcome }
  }
  const [from, to] = [liveId(schema, rule.from), liveId(schema, rule.to)]
  const outcome = liveOutcome(schema, rule, from === to)
  if (from === undefined || to === undefined || !outcome) return undefined
  return {
    kind: 'pair',
    from,
    to,
    ...outcome,
    ...(demandsRelation(outcome) && rule.reach ? { reach: rule.reach } : {}),
  }
}

/** Names the cell of its table in which a rule stands: the two types, or the two ties. */
export const cellKey = (rule: Rule) =>
  JSON.stringify(rule.kind === 'pair' ? [rule.kind, rule.from, rule.to] : [rule.kind, rule.first, rule.second])

/** Equal for two live rules when they say the same. */
export const ruleKey = (rule: Rule) =>
  cellKey(rule) + JSON.stringify([rule.oneOf, rule.never, rule.kind === 'pair' ? rule.reach : undefined])

/** The same rule, read from its other end. */
export function mirrorRule<Kind extends Rule>(schema: Schema, rule: Kind): Kind {
  const reversed = (tie: Tie) => reverseTie(schema, tie)
  const ends =
    rule.kind === 'pair'
      ? { from: rule.to, to: rule.from }
      : { first: reversed(rule.second), second: reversed(rule.first) }
  return { ...rule, ...ends, oneOf: rule.oneOf?.map(reversed), never: rule.never?.map(reversed) }
}

/** The `cellKey`s of a rule read from either end. They are equal if it reads the same from both. */
export const cellsOf = (schema: Schema, rule: Rule) => [cellKey(rule), cellKey(mirrorRule(schema, rule))] as const

export interface RuleBook {
  /** Each once. */
  readonly all: readonly Rule[]
  /** The longest reach among them. */
  readonly reach: number
  readonly hasChains: boolean
  /** The rules written for this order of types; those for the other order are not mirrored into it. */
  ofPair(from: LabelId, to: LabelId): readonly PairRule[]
  /** The rules for both orders, all read from `from` to `to`. */
  between(from: LabelId, to: LabelId): readonly PairRule[]
  ofChain(first: Tie, second: Tie): readonly ChainRule[]
}

const books = new WeakMap<Schema, RuleBook>()

function byCell<Kind extends Rule>(rules: readonly Kind[], ends: (rule: Kind) => [string, string]) {
  const rows = groupBy(rules, rule => ends(rule)[0])
  const cells = new Map(Array.from(rows, ([row, own]) => [row, groupBy(own, rule => ends(rule)[1])]))
  return (row: string, column: string) => cells.get(row)?.get(column) ?? []
}

export function ruleBook(schema: Schema): RuleBook {
  let book = books.get(schema)
  if (!book) {
    const live = schema.rules?.flatMap(rule => liveRule(schema, rule) ?? []) ?? []
    const all = [...new Map(live.map(rule => [ruleKey(rule), rule])).values()]
    const [pairs, chains] = [all.filter(rule => rule.kind === 'pair'), all.filter(rule => rule.kind === 'chain')]
    const mirrored = pairs.filter(rule => rule.from !== rule.to).map(rule => mirrorRule(schema, rule))
    book = {
      all,
      reach: Math.max(0, ...pairs.map(rule => rule.reach ?? 0)),
      hasChains: chains.length > 0,
      ofPair: byCell(pairs, rule => [rule.from, rule.to]),
      between: byCell([...pairs, ...mirrored], rule => [rule.from, rule.to]),
      ofChain: byCell(chains, rule => [rule.first, rule.second]),
    }
    books.set(schema, book)
  }
  return book
}

/** Today's rules: merges followed, and what removed labels leave without meaning left out until they are restored. */
export const liveRules = (schema: Schema) => ruleBook(schema).all

/** A rule with its label ids replaced. */
export function mapRuleIds(rule: Rule, map: (id: LabelId) => LabelId): Rule {
  const mapped = (tie: Tie) => (tie === 'none' ? tie : (`${tie[0]}${map(relationOf(tie)!)}` as Tie))
  const outcome = {
    ...(rule.oneOf && { oneOf: rule.oneOf.map(mapped) }),
    ...(rule.never && { never: rule.never.map(mapped) }),
  }
  return rule.kind === 'pair'
    ? { ...rule, ...outcome, from: map(rule.from), to: map(rule.to) }
    : { ...rule, ...outcome, first: mapped(rule.first), second: mapped(rule.second) }
}
