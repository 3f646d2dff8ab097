import {
  type Attributes,
  type AttributeType,
  cellKey,
  cellsOf,
  currentSheet,
  emptySchema,
  findLabel,
  indexMarks,
  isLive,
  isNode,
  type Label,
  type LabelId,
  type LabelKind,
  labelKindOf,
  labelName,
  liveRules,
  mapRuleIds,
  type RoleSlot,
  type Rule,
  type Schema,
  type Sheet,
  withoutRepeats,
} from '#core'
import { defined } from './reader.ts'
import { type DocumentRecord, nameId, nameOf } from './record.ts'

export interface MapperOptions {
  /** Makes the id of a label that the schema lacks. The default is `nameId`. */
  readonly newId?: (kind: LabelKind, name: string) => LabelId
  /** The `since` of whatever is added, and then the schema's revision. The default is the next revision. */
  readonly revision?: number
}

/** `undefined` when the attribute types already cover `used`. */
function widenedAttributes(types: readonly AttributeType[], used: Attributes): AttributeType[] | undefined {
  let widened: AttributeType[] | undefined
  for (const [name, value] of Object.entries(used)) {
    const known = types.find(type => type.name === name)
    if (known && (value === true || known.values?.includes(value))) continue
    const next = value === true ? { name } : { name, values: [...(known?.values ?? []), value] }
    const list = widened ?? types
    widened = known ? list.map(type => (type === known ? next : type)) : [...list, next]
  }
  return widened
}

/**
 * Brings records, whose labels are names, onto a schema, and extends the schema with the labels, roles and attributes
 * that it lacks. It adds no limits on ends or fillers: the labels seen so far do not show what may come.
 */
export class SchemaMapper {
  private readonly labels: Map<LabelId, Label>
  private readonly byName = new Map<LabelId, LabelId>()
  private readonly since: number
  private readonly newId: (kind: LabelKind, name: string) => LabelId
  private rules: readonly Rule[]
  private built: Schema | undefined

  constructor(
    private readonly base: Schema = emptySchema,
    options: MapperOptions = {},
  ) {
    this.labels = new Map(base.labels.map(label => [label.id, label]))
    this.since = options.revision ?? base.revision + 1
    this.newId = options.newId ?? nameId
    this.rules = base.rules ?? []
    this.built = base
    // A merged label's old name still leads to its successor, unless a live label has taken the name.
    for (const label of [...base.labels.filter(each => !isLive(each)), ...base.labels.filter(isLive)]) {
      const today = findLabel(base, label.id)
      if (today && isLive(today)) this.byName.set(nameId(label.kind, label.name), today.id)
    }
  }

  /** The base schema itself, if nothing had to be added. */
  get schema(): Schema {
    const { rules } = this
    this.built ??= {
      revision: Math.max(this.since, this.base.revision),
      labels: [...this.labels.values()],
      ...(rules.length > 0 && { rules }),
    }
    return this.built
  }

  private put(label: Label) {
    this.labels.set(label.id, label)
    this.built = undefined
  }

  private labelFor(kind: LabelKind, named: LabelId, joins: 'entity' | 'event' | 'either' = 'either'): Label {
    const known = this.byName.get(named)
    if (known !== undefined) return this.labels.get(known)!
    const common = { id: this.newId(kind, nameOf(named)), name: nameOf(named), since: this.since }
    const own = kind === 'event' ? { roles: [] } : kind === 'relation' ? { joins } : {}
    const label = { ...common, kind, ...own } as Label
    this.byName.set(named, label.id)
    this.put(label)
    return label
  }

  private addSlot(eventId: LabelId, slot: Omit<RoleSlot, 'since'>) {
    const event = this.labels.get(eventId)!
    const isSame = ({ role }: RoleSlot) => (findLabel(this.base, role)?.id ?? role) === slot.role
    if (event.kind === 'event' && !event.roles.some(isSame))
      this.put({ ...event, roles: [...event.roles, { ...slot, since: this.since }] })
  }

  /** Takes in what an input declares. Labels that the schema already has keep their settings, and only gain roles. */
  declare(declared: Schema): void {
    const fresh = new Set(declared.labels.filter(label => !this.byName.has(label.id)))
    const ids = new Map(declared.labels.map(label => [label.id, this.labelFor(label.kind, label.id).id]))
    const mapped = (list?: readonly LabelId[]) => list?.map(id => ids.get(id)!)
    for (const label of declared.labels) {
      const own = { id: ids.get(label.id)!, since: this.since }
      if (fresh.has(label)) {
        if (label.kind === 'event') this.put({ ...label, ...own, roles: [] })
        else if (label.kind !== 'relation') this.put({ ...label, ...own })
        else this.put(defined({ ...label, ...own, from: mapped(label.from), to: mapped(label.to) }))
      }
      if (label.kind !== 'event') continue
      for (const slot of label.roles)
        this.addSlot(own.id, defined({ ...slot, role: ids.get(slot.role)!, accepts: mapped(slot.accepts) }))
    }
    this.addRules(liveRules(declared).map(rule => mapRuleIds(rule, id => ids.get(id)!)))
  }

  /** Where the schema has a rule already, read either way round, that one stands. */
  private addRules(rules: readonly Rule[]) {
    const { schema } = this
    const taken = new Set(liveRules(schema).flatMap(rule => cellsOf(schema, rule)))
    const fresh = rules.filter(rule => !taken.has(cellKey(rule)))
    if (fresh.length === 0) return
    this.rules = [...this.rules, ...fresh]
    this.built = undefined
  }

  /** A record's marks with the schema's label ids. */
  adopt(marks: Sheet): Sheet {
    const index = indexMarks(marks)
    let mayRepeat = false
    const adopted = marks.map(mark => {
      const joins = mark.kind === 'relation' ? (index.get(mark.from)!.kind as 'entity' | 'event') : undefined
      const label = this.labelFor(labelKindOf(mark), mark.label, joins)
      if (label.kind === 'relation' && label.joins !== joins && label.joins !== 'either')
        this.put({ ...label, joins: 'either' })
      if (mark.kind === 'argument')
        this.addSlot(this.labelFor('event', index.get(mark.event)!.label).id, { role: label.id })
      if (isNode(mark) && mark.attributes && (label.kind === 'entity' || label.kind === 'event')) {
        const attributes = widenedAttributes(label.attributes ?? [], mark.attributes)
        if (attributes) this.put({ ...label, attributes })
      }
      mayRepeat ||= label.name !== nameOf(mark.label) || (label.kind === 'relation' && label.symmetric === true)
      return label.id === mark.label ? mark : { ...mark, label: label.id }
    })
    return mayRepeat ? withoutRepeats(this.schema, adopted) : adopted
  }
}

/** The schema that records need, starting from what is declared. Its ids are `nameId`s, as the records' are. */
export function inferSchema(records: Iterable<DocumentRecord>, declared: Schema = emptySchema): Schema {
  const mapper = new SchemaMapper(declared, { revision: 0 })
  for (const record of records) mapper.adopt(record.marks)
  return mapper.schema
}

/** A stored sheet as a record holds it: in today's schema, with label ids made from names. */
export function namedMarks(schema: Schema, sheet: Sheet): Sheet {
  const current = currentSheet(schema, sheet)
  const hasMerges = schema.labels.some(label => label.mergedInto !== undefined)
  return (hasMerges ? withoutRepeats(schema, current) : current).map(mark => ({
    ...mark,
    label: nameId(labelKindOf(mark), labelName(schema, mark.label)),
  }))
}
