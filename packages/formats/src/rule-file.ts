/** Rules as a schema file holds them: by name. */
import { z } from 'zod'
import {
  findLabel,
  isReversed,
  type Label,
  labelName,
  liveRules,
  type Rule,
  relationOf,
  ruleLimits,
  type Schema,
  type Tie,
} from '#core'
import { fail } from '#messages'
import { defined } from './reader.ts'
import { nameId } from './record.ts'
import { optional } from './shapes.ts'

/** A relation's name, that relation from the second to the first, or `null` for none. */
const namedTie = z.union([z.string(), z.strictObject({ reversed: z.string() }), z.null()])
type NamedTie = z.infer<typeof namedTie>

const outcome = { oneOf: optional(z.array(namedTie)), never: optional(z.array(namedTie)) }

export const ruleLists = {
  pairRules: optional(
    z.array(
      z.strictObject({
        from: z.string(),
        to: z.string(),
        joins: optional(z.enum(['entity', 'event'])),
        reach: optional(z.int().min(0).max(ruleLimits.reach)),
        ...outcome,
      }),
    ),
  ),
  chainRules: optional(z.array(z.strictObject({ first: namedTie, second: namedTie, ...outcome }))),
}

type RuleLists = z.infer<z.ZodObject<typeof ruleLists>>

/** `labels` are those of the same file. Without `joins`, names that are both entity and event types stand for both. */
export function parseRules({ pairRules = [], chainRules = [] }: RuleLists, labels: readonly Label[]): Rule[] {
  const declared = new Set(labels.map(label => label.id))
  function tieOf(named: NamedTie): Tie {
    if (named === null) return 'none'
    const name = typeof named === 'string' ? named : named.reversed
    const id = nameId('relation', name)
    if (!declared.has(id)) fail('schema.unknownRelation', { label: name })
    return typeof named === 'string' ? `>${id}` : `<${id}`
  }
  const outcomeOf = ({ oneOf, never }: { oneOf?: NamedTie[]; never?: NamedTie[] }) => ({
    oneOf: oneOf?.map(tieOf),
    never: never?.map(tieOf),
  })
  const pairs = pairRules.flatMap(({ from, to, joins, reach, ...said }) => {
    const kinds = (joins ? [joins] : (['entity', 'event'] as const)).filter(kind =>
      [from, to].every(name => declared.has(nameId(kind, name))),
    )
    if (kinds.length === 0) fail('schema.unknownPair', { from, to })
    return kinds.map(
      (kind): Rule =>
        defined({ kind: 'pair', from: nameId(kind, from), to: nameId(kind, to), reach, ...outcomeOf(said) }),
    )
  })
  const chains = chainRules.map(
    ({ first, second, ...said }): Rule =>
      defined({ kind: 'chain', first: tieOf(first), second: tieOf(second), ...outcomeOf(said) }),
  )
  return [...pairs, ...chains]
}

/** Today's rules, or nothing if there are none. */
export function namedRules(schema: Schema): RuleLists | undefined {
  const rules = liveRules(schema)
  if (rules.length === 0) return undefined
  function named(tie: Tie): NamedTie {
    if (tie === 'none') return null
    const name = labelName(schema, relationOf(tie)!)
    return isReversed(tie) ? { reversed: name } : name
  }
  const outcomeOf = ({ oneOf, never }: Rule) => ({ oneOf: oneOf?.map(named), never: never?.map(named) })
  return {
    pairRules: rules
      .filter(rule => rule.kind === 'pair')
      .map(rule => ({
        from: labelName(schema, rule.from),
        to: labelName(schema, rule.to),
        joins: findLabel(schema, rule.from)!.kind as 'entity' | 'event',
        ...outcomeOf(rule),
        reach: rule.reach,
      })),
    chainRules: rules
      .filter(rule => rule.kind === 'chain')
      .map(rule => ({ first: named(rule.first), second: named(rule.second), ...outcomeOf(rule) })),
  }
}
