import { liveRule, type Rule, ruleKey, type Schema } from '#core'

/** The stored rules, less those that today say what one of the live rules `unwanted` does. */
export function withoutRules(schema: Schema, unwanted: readonly Rule[]): Rule[] {
  const keys = new Set(unwanted.map(ruleKey))
  return (schema.rules ?? []).filter(stored => {
    const live = liveRule(schema, stored)
    return !live || !keys.has(ruleKey(live))
  })
}

/** Adds live rules, each once, in the place of `replaced`. */
export const withRules = (schema: Schema, added: readonly Rule[], replaced: readonly Rule[] = []): Rule[] => [
  ...withoutRules(schema, [...added, ...replaced]),
  ...added,
]
