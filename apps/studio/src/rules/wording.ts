/** Rules in words. */
import {
  demandsRelation,
  isReversed,
  isSymmetric,
  labelName,
  type Rule,
  relationOf,
  type Schema,
  type Tie,
} from '#core'
import { useRuleText } from './wording-strings.ts'

/** What the two things that a tie joins are called. */
export type Ends = readonly [string, string]

export const letters = ['A', 'B', 'C'] as const

/** The two that a rule rules on. */
export const endsOf = (rule: Rule): Ends => ['A', rule.kind === 'pair' ? 'B' : 'C']

export const arrowOf = (schema: Schema, tie: Tie) =>
  isSymmetric(schema, relationOf(tie)!) ? '↔' : isReversed(tie) ? '←' : '→'

export function useRuleWords(schema: Schema) {
  const t = useRuleText()

  function tie(which: Tie, [a, b]: Ends, arrow = arrowOf(schema, which)): string {
    if (which === 'none') return t('unrelatedEnds', { a, b })
    const ends = arrow === '←' ? `${b}→${a}` : a + arrow + b
    return t('tie', { relation: labelName(schema, relationOf(which)!), ends })
  }

  /** A relation that is listed both ways round is named once. */
  function ties(list: readonly Tie[], ends: Ends, joint = t('or')): string {
    const bothWays = (each: Tie) => list.filter(other => relationOf(other) === relationOf(each)).length > 1
    const named = list.filter(each => !(isReversed(each) && bothWays(each)))
    return named.map(each => (bothWays(each) ? tie(each, ends, '↔') : tie(each, ends))).join(joint)
  }

  const reach = (count: number) => (count === 0 ? t('sameSentence') : t('sentencesApart', { count }))

  function allowed(rule: Rule): string | undefined {
    const relations = rule.oneOf?.filter(each => each !== 'none')
    if (!relations) return undefined
    if (relations.length === 0) return t('neverRelated')
    const values = { ties: ties(relations, endsOf(rule)) }
    if (!demandsRelation(rule)) return t('only', values)
    return rule.kind === 'pair' ? t('alwaysNear', { ...values, reach: reach(rule.reach ?? 0) }) : t('always', values)
  }

  return {
    tie,
    reach,
    /** What a pair has instead of what the rule says. */
    found: (rule: Rule, list: readonly Tie[]) => t('found', { ties: ties(list, endsOf(rule), t('andAlso')) }),
    rule(rule: Rule): string {
      const excluded = rule.never && t('never', { ties: ties(rule.never, endsOf(rule)) })
      const outcome = [allowed(rule), excluded].filter(Boolean).join(t('andAlso'))
      return rule.kind === 'pair'
        ? t('pairRule', { from: labelName(schema, rule.from), to: labelName(schema, rule.to), outcome })
        : t('chainRule', { first: tie(rule.first, ['A', 'B']), second: tie(rule.second, ['B', 'C']), outcome })
    },
  }
}
