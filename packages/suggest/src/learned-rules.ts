import { type Example, proposeRules, type Schema } from '#core'
import { splitSentences } from '#text'

/** The schema with the rules that its examples support, unless it has rules of its own. */
export function withLearnedRules(schema: Schema, examples: readonly Example[]): Schema {
  if (schema.rules?.length) return schema
  const documents = examples.map(example => ({ ...example, sentences: splitSentences(example.text) }))
  const rules = proposeRules(schema, documents).map(proposal => proposal.rule)
  return rules.length > 0 ? { ...schema, rules } : schema
}
