/** Rules that cannot all be meant, whatever the corpus holds. */
import { obeys, relationTies, reverseTie, ruleBook, tieFits } from './rules.ts'
import type { ChainRule, PairRule, Rule, Schema, Tie } from './schema.ts'

export type RuleConflict =
  /** `rule` lists `tie` as possible, but the limits on that relation's ends never allow it. */
  | { readonly kind: 'unfit'; readonly rule: PairRule; readonly tie: Tie; readonly others: readonly [] }
  /** `rule` lists `tie` as possible, but `others` rule it out. They may include `rule` itself. */
  | { readonly kind: 'excluded'; readonly rule: Rule; readonly tie: Tie; readonly others: readonly Rule[] }
  /** Wherever the chain of `rule` occurs, either it or one of `others` is broken. */
  | { readonly kind: 'impossible'; readonly rule: ChainRule; readonly others: readonly Rule[] }

function pairConflicts(schema: Schema, rule: PairRule): RuleConflict[] {
  const book = ruleBook(schema)
  const { from, to } = rule
  return (rule.oneOf ?? []).flatMap((tie): RuleConflict[] => {
    const fits = (each: Tie) => tieFits(schema, each, from, to)
    if (!fits(tie)) return [{ kind: 'unfit', rule, tie, others: [] }]
    // A rule that demands a relation of near pairs leaves far ones free to have none.
    if (tie === 'none' && rule.oneOf!.length > 1) return []
    const others = new Set([
      ...book.ofPair(from, to).filter(other => !obeys(other, [tie])),
      ...book.ofPair(to, from).filter(other => !obeys(other, [reverseTie(schema, tie)])),
    ])
    return others.size > 0 ? [{ kind: 'excluded', rule, tie, others: [...others] }] : []
  })
}

/** The chain rules that three things with these ties break, from whichever corner and way round they are read. */
function brokenByTriangle(schema: Schema, ab: Tie, bc: Tie, ac: Tie): Rule[] {
  const [ba, cb, ca] = [reverseTie(schema, ab), reverseTie(schema, bc), reverseTie(schema, ac)]
  const readings = [
    [ab, bc, ac],
    [ac, cb, ab],
    [ba, ac, bc],
    [bc, ca, ba],
    [ca, ab, cb],
    [cb, ba, ca],
  ] as const
  return readings.flatMap(([first, second, across]) =>
    ruleBook(schema)
      .ofChain(first, second)
      .filter(rule => !obeys(rule, [across])),
  )
}

function chainConflicts(schema: Schema, rule: ChainRule, everyTie: readonly Tie[]): RuleConflict[] {
  const own = rule.oneOf?.find(tie => rule.never?.includes(tie))
  if (own) return [{ kind: 'excluded', rule, tie: own, others: [rule] }]
  const others = new Set<Rule>()
  for (const tie of rule.oneOf ?? everyTie) {
    if (!obeys(rule, [tie])) continue
    const broken = brokenByTriangle(schema, rule.first, rule.second, tie)
    if (broken.length === 0) return []
    for (const other of broken) others.add(other)
  }
  return [{ kind: 'impossible', rule, others: [...others] }]
}

/** Takes a pair to have at most one relation. */
export function findConflicts(schema: Schema): RuleConflict[] {
  const everyTie: Tie[] = ['none', ...relationTies(schema)]
  return ruleBook(schema).all.flatMap(rule =>
    rule.kind === 'pair' ? pairConflicts(schema, rule) : chainConflicts(schema, rule, everyTie),
  )
}
