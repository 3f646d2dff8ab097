import { z } from 'zod'
import {
  checkSchema,
  findLabel,
  isLive,
  type Label,
  type LabelId,
  type LabelKind,
  labelName,
  liveLabels,
  type RoleSlot,
  type Schema,
} from '#core'
import { fail, ProblemError } from '#messages'
import { type JsonObject, parseObject, shaped } from './json.ts'
import { defined } from './reader.ts'
import { nameId } from './record.ts'
import { namedRules, parseRules, ruleLists } from './rule-file.ts'
import { optional } from './shapes.ts'

/** Version 2 added rules. A file without them is still written as version 1, which earlier releases read. */
const VERSION = 2

/** A list in which a bare name may stand for an object that has only that name. */
const listOf = <Shape extends z.ZodRawShape>(shape: Shape) =>
  optional(
    z.array(
      z.preprocess(
        item => (typeof item === 'string' ? { name: item } : item),
        z.strictObject({ name: z.string(), ...shape }),
      ),
    ),
  )

const names = optional(z.array(z.string()))
const since = optional(z.int().min(0))
const common = {
  since,
  color: optional(z.string()),
  key: optional(z.string()),
  group: optional(z.string()),
  description: optional(z.string()),
  examples: names,
}
const attributes = listOf({ values: names })
const slots = listOf({ since, required: optional(z.boolean()), max: optional(z.int().min(1)), accepts: names })

const fileShape = z.strictObject({
  spanloopSchema: optional(z.number()),
  revision: since,
  entities: listOf({ ...common, attributes }),
  events: listOf({ ...common, attributes, roles: slots }),
  roles: listOf(common),
  relations: listOf({
    ...common,
    joins: optional(z.enum(['entity', 'event', 'either'])),
    symmetric: optional(z.boolean()),
    inverse: optional(z.string()),
    from: names,
    to: names,
  }),
  classes: listOf(common),
  ...ruleLists,
})

/** Whether a JSON object is a schema file rather than a document. */
export const looksLikeSchema = (object: JsonObject) =>
  'spanloopSchema' in object ||
  (Object.keys(object).length > 0 && Object.keys(object).every(key => key in fileShape.shape))

/** Reads a schema file. Its label ids are `nameId`s, so records fit it as they are. */
export function parseSchemaFile(text: string): Schema {
  const object = parseObject(text)
  const version = object.spanloopSchema
  if (typeof version === 'number' && version > VERSION) fail('file.newer', { version })
  const file = shaped(fileShape, object)
  const { entities = [], events = [], roles = [], relations = [], classes = [] } = file
  const base = <Item extends { name: string; since?: number }, Kind extends LabelKind>(kind: Kind, item: Item) =>
    defined({ ...item, kind, id: nameId(kind, item.name), since: item.since ?? 0 })
  // An entity type and an event type may share a name, which then stands for both.
  const nodeIds = (list?: readonly string[]) =>
    list?.flatMap(name => {
      const kinds = [
        ...entities.filter(each => each.name === name).map(() => 'entity' as const),
        ...events.filter(each => each.name === name).map(() => 'event' as const),
      ]
      return kinds.length > 0 ? kinds.map(kind => nameId(kind, name)) : fail('schema.unknownType', { label: name })
    })
  const usedRoles = new Set(events.flatMap(event => event.roles ?? []).map(slot => slot.name))
  for (const { name } of roles) usedRoles.delete(name)
  const labels: Label[] = [
    ...entities.map(item => base('entity', item)),
    ...events.map(item => ({
      ...base('event', item),
      roles: (item.roles ?? []).map(({ name, since = 0, accepts, ...limits }) =>
        defined({ role: nameId('role', name), since, ...limits, accepts: nodeIds(accepts) }),
      ),
    })),
    ...[...roles, ...Array.from(usedRoles, name => ({ name }))].map(item => base('role', item)),
    ...relations.map(item =>
      defined({
        ...base('relation', item),
        joins: item.joins ?? 'either',
        from: nodeIds(item.from),
        to: nodeIds(item.to),
      }),
    ),
    ...classes.map(item => base('class', item)),
  ]
  const rules = parseRules(file, labels)
  const schema = { revision: file.revision ?? 0, labels, ...(rules.length > 0 && { rules }) }
  const broken = checkSchema(schema)
  if (broken) throw new ProblemError(broken)
  return schema
}

/** The schema's live labels and rules as a schema file, which holds names and no ids. */
export function schemaFileText(schema: Schema): string {
  const isKept = (id: LabelId) => {
    const label = findLabel(schema, id)
    return label !== undefined && isLive(label)
  }
  const namesOf = (ids?: readonly LabelId[]) => ids && [...new Set(ids.filter(isKept).map(id => labelName(schema, id)))]
  const commonOf = ({ name, since, color, key, group, description, examples }: Label) => ({
    name,
    since: since || undefined,
    ...{ color, key, group, description, examples },
  })
  const slotOf = ({ role, since, required, max, accepts }: RoleSlot) => ({
    name: labelName(schema, role),
    since: since || undefined,
    ...{ required, max, accepts: namesOf(accepts) },
  })
  const rules = namedRules(schema)
  const file = {
    spanloopSchema: rules ? VERSION : 1,
    revision: schema.revision,
    entities: liveLabels(schema, 'entity').map(label => ({ ...commonOf(label), attributes: label.attributes })),
    events: liveLabels(schema, 'event').map(label => ({
      ...commonOf(label),
      roles: label.roles.filter(slot => isKept(slot.role)).map(slotOf),
      attributes: label.attributes,
    })),
    roles: liveLabels(schema, 'role').map(commonOf),
    relations: liveLabels(schema, 'relation').map(label => ({
      ...commonOf(label),
      joins: label.joins,
      symmetric: label.symmetric,
      inverse: label.inverse,
      from: namesOf(label.from),
      to: namesOf(label.to),
    })),
    classes: liveLabels(schema, 'class').map(commonOf),
    ...rules,
  }
  return `${JSON.stringify(file, null, 2)}\n`
}
