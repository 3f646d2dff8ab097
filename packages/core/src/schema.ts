import { type Problem, problem } from '#messages'

/** Permanent. Annotations, edits and model heads use ids; only files use names. */
export type LabelId = string
export type LabelKind = 'entity' | 'event' | 'role' | 'relation' | 'class'

interface LabelBase {
  readonly id: LabelId
  /** Unique among the live labels of its kind. */
  readonly name: string
  /** The schema revision that added it. In a set finished before that, the label is unknown rather than absent. */
  readonly since: number
  readonly color?: string
  /** The key that applies it in the editor. */
  readonly key?: string
  readonly group?: string
  readonly description?: string
  readonly examples?: readonly string[]
  /** A removed label stays in the schema, so that its annotations come back if it is restored. */
  readonly removed?: boolean
  /** A merge leaves this redirect, to a label of the same kind. */
  readonly mergedInto?: LabelId
}

/** An attribute without `values` is a flag. */
export interface AttributeType {
  readonly name: string
  readonly values?: readonly string[]
}

/** One event type's use of a role. */
export interface RoleSlot {
  readonly role: LabelId
  /** As `since` on a label. */
  readonly since: number
  readonly required?: boolean
  readonly max?: number
  /** The entity and event types that may fill it. Absent means any. A bare span may fill every role. */
  readonly accepts?: readonly LabelId[]
}

export interface EntityType extends LabelBase {
  readonly kind: 'entity'
  readonly attributes?: readonly AttributeType[]
}

export interface EventType extends LabelBase {
  readonly kind: 'event'
  readonly roles: readonly RoleSlot[]
  readonly attributes?: readonly AttributeType[]
}

/** Event types share roles: `Time` is one label wherever it is used. */
export interface RoleType extends LabelBase {
  readonly kind: 'role'
}

export interface RelationType extends LabelBase {
  readonly kind: 'relation'
  readonly joins: 'entity' | 'event' | 'either'
  readonly symmetric?: boolean
  /** Its name when read backwards, such as "Caused by" for "Causes". It is always stored forwards. */
  readonly inverse?: string
  /** The types allowed at each end. Absent means any. */
  readonly from?: readonly LabelId[]
  readonly to?: readonly LabelId[]
}

export interface ClassType extends LabelBase {
  readonly kind: 'class'
}

export type Label = EntityType | EventType | RoleType | RelationType | ClassType
export type LabelOf<Kind extends LabelKind> = Extract<Label, { kind: Kind }>

/**
 * How one entity or event stands to another: `>id` is that relation from the first to the second, `<id` is the same
 * relation from the second to the first, and `none` is no relation at all.
 */
export type Tie = `>${LabelId}` | `<${LabelId}` | 'none'

/** What a rule says of a pair. */
export interface RuleOutcome {
  /** The pair has one of these ties. Without `none` among them, the rule demands a relation. */
  readonly oneOf?: readonly Tie[]
  /** The pair has none of these relations. */
  readonly never?: readonly Tie[]
}

/** About any two entities, or any two events, of these types, whichever comes first in the text. */
export interface PairRule extends RuleOutcome {
  readonly kind: 'pair'
  readonly from: LabelId
  readonly to: LabelId
  /** A relation is demanded only of two that are at most this many sentences apart. Absent means 0. */
  readonly reach?: number
}

/** About A and C, wherever A has the `first` tie to B and B has the `second` tie to C. At most one is `none`. */
export interface ChainRule extends RuleOutcome {
  readonly kind: 'chain'
  readonly first: Tie
  readonly second: Tie
}

/** What usually holds of relations. It guides models and warns annotators, but makes no annotation invalid. */
export type Rule = PairRule | ChainRule

export const mostRules = 2000

export interface Schema {
  readonly revision: number
  readonly labels: readonly Label[]
  /** As they were written. `liveRules` gives them with merges and removals followed. */
  readonly rules?: readonly Rule[]
}

export const relationOf = (tie: Tie): LabelId | undefined => (tie === 'none' ? undefined : tie.slice(1))

/** Every relation type that a rule names. */
export function relationsNamedBy(rule: Rule): LabelId[] {
  const premises = rule.kind === 'chain' ? [rule.first, rule.second] : []
  return [...premises, ...(rule.oneOf ?? []), ...(rule.never ?? [])].flatMap(tie => relationOf(tie) ?? [])
}

export const emptySchema: Schema = { revision: 0, labels: [] }

const indexes = new WeakMap<Schema, Map<LabelId, Label>>()

/** The label that an id stands for today, after any merges. It may be a removed one. */
export function findLabel(schema: Schema, id: LabelId): Label | undefined {
  let index = indexes.get(schema)
  if (!index) {
    index = new Map(schema.labels.map(label => [label.id, label]))
    indexes.set(schema, index)
  }
  let label = index.get(id)
  for (let hops = 0; label?.mergedInto !== undefined; hops++) {
    if (hops === index.size) return undefined
    label = index.get(label.mergedInto)
  }
  return label
}

export const currentId = (schema: Schema, id: LabelId) => findLabel(schema, id)?.id ?? id

export const labelName = (schema: Schema, id: LabelId) => findLabel(schema, id)?.name ?? id

export const isLive = (label: Label) => !label.removed && label.mergedInto === undefined

export const liveLabels = <Kind extends LabelKind>(schema: Schema, kind: Kind) =>
  schema.labels.filter((label): label is LabelOf<Kind> => label.kind === kind && isLive(label))

export function findSlot(schema: Schema, event: LabelId, role: LabelId): RoleSlot | undefined {
  const type = findLabel(schema, event)
  if (type?.kind !== 'event') return undefined
  const wanted = currentId(schema, role)
  return (
    type.roles.find(slot => slot.role === wanted) ?? type.roles.find(slot => currentId(schema, slot.role) === wanted)
  )
}

const permits = (schema: Schema, allowed: readonly LabelId[] | undefined, id: LabelId) =>
  !allowed || allowed.some(each => currentId(schema, each) === currentId(schema, id))

export const slotAccepts = (schema: Schema, slot: RoleSlot, filler: LabelId) => permits(schema, slot.accepts, filler)

export function relationAllows(schema: Schema, type: RelationType, from: LabelId, to: LabelId): boolean {
  const kind = findLabel(schema, from)?.kind
  if (kind !== findLabel(schema, to)?.kind || (type.joins !== 'either' && type.joins !== kind)) return false
  const fits = (a: LabelId, b: LabelId) => permits(schema, type.from, a) && permits(schema, type.to, b)
  return fits(from, to) || (type.symmetric === true && fits(to, from))
}

export function isSymmetric(schema: Schema, id: LabelId): boolean {
  const label = findLabel(schema, id)
  return label?.kind === 'relation' && label.symmetric === true
}

/**
 * Whether someone who finished a set at `revision` could have used a label (for a role, in that `event` type).
 * If not, its absence from the set says nothing, in training, scores or agreement.
 */
export function isKnownAt(schema: Schema, revision: number, id: LabelId, event?: LabelId): boolean {
  const known = (item: { since: number } | undefined) => item !== undefined && item.since <= revision
  if (!known(findLabel(schema, id))) return false
  return event === undefined || (known(findLabel(schema, event)) && known(findSlot(schema, event, id)))
}

function referencesAreSound(schema: Schema, label: Label): boolean {
  const isOf = (id: LabelId, ...kinds: LabelKind[]) => kinds.some(kind => findLabel(schema, id)?.kind === kind)
  const areNodes = (ids: readonly LabelId[] = []) => ids.every(id => isOf(id, 'entity', 'event'))
  if (label.mergedInto !== undefined) return isOf(label.mergedInto, label.kind)
  if (label.kind === 'event') return label.roles.every(slot => isOf(slot.role, 'role') && areNodes(slot.accepts))
  return label.kind !== 'relation' || (areNodes(label.from) && areNodes(label.to))
}

function ruleIsSound(schema: Schema, rule: Rule): boolean {
  const kindOf = (id: LabelId) => findLabel(schema, id)?.kind
  if (rule.never?.includes('none') || relationsNamedBy(rule).some(id => kindOf(id) !== 'relation')) return false
  if (rule.kind === 'chain') return rule.first !== 'none' || rule.second !== 'none'
  const kind = kindOf(rule.from)
  return (kind === 'entity' || kind === 'event') && kind === kindOf(rule.to)
}

export function checkSchema(schema: Schema): Problem | undefined {
  const ids = new Set<LabelId>()
  const names = new Set<string>()
  for (const label of schema.labels) {
    if (ids.has(label.id)) return problem('schema.duplicateId', { id: label.id })
    ids.add(label.id)
    if (!label.name.trim()) return problem('schema.emptyName')
    if (!referencesAreSound(schema, label)) return problem('schema.badReference', { label: label.name })
    if (!isLive(label)) continue
    const name = `${label.kind}:${label.name}`
    if (names.has(name)) return problem('schema.duplicateName', { label: label.name })
    names.add(name)
  }
  if ((schema.rules?.length ?? 0) > mostRules) return problem('schema.tooManyRules', { limit: mostRules })
  const unsound = schema.rules?.findIndex(rule => !ruleIsSound(schema, rule)) ?? -1
  return unsound < 0 ? undefined : problem('schema.badRule', { number: unsound + 1 })
}
