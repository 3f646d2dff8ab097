import {
  type AttributeType,
  isLive,
  type Label,
  type LabelId,
  labelName,
  liveLabels,
  type RoleSlot,
  type Schema,
} from '#core'
import { defined } from '../reader.ts'
import { nameId } from '../record.ts'
import { bratName, plainName, roleName } from './names.ts'

interface Definition {
  readonly name: string
  /** Each `key:A|B` after the name. */
  readonly fields: readonly { readonly key: string; readonly values: readonly string[] }[]
}

function sectionsOf(text: string): Map<string, Definition[]> {
  const sections = new Map<string, Definition[]>()
  const macros = new Map<string, string[]>()
  const expand = (list: string) => [...new Set(list.split('|').flatMap(each => macros.get(each.trim()) ?? each.trim()))]
  let current: Definition[] = []
  for (const line of text.split(/\r\n|\r|\n/).map(each => each.trim())) {
    const [, section] = /^\[(.+)\]$/.exec(line) ?? []
    const [, macro, meaning] = /^(<[\w-]+>)\s*=(.*)$/.exec(line) ?? []
    if (section) {
      current = []
      sections.set(section, current)
    } else if (macro) macros.set(macro, expand(meaning!))
    else if (line && !/^(#|!|<|-+$)/.test(line)) {
      const [name = '', ...rest] = line.split(/\s+/)
      const fields = rest
        .join('')
        .split(',')
        .map(field => field.split(':'))
        .filter(parts => parts.length > 1)
      current.push({
        name: plainName(name),
        fields: fields.map(([key, list]) => ({ key: key!, values: expand(list!) })),
      })
    }
  }
  return sections
}

/** The schema in an annotation.conf. Groups of types are flattened, and overlap rules are not kept. */
export function parseBratConfig(text: string): Schema {
  const sections = sectionsOf(text)
  const named = (section: string) =>
    [
      ...new Map(
        sections
          .get(section)
          ?.toReversed()
          .map(each => [each.name, each]),
      ).values(),
    ].reverse()
  const nodes = (['entity', 'event'] as const).flatMap(kind =>
    named(kind === 'entity' ? 'entities' : 'events').map(({ name, fields }) => ({
      kind,
      name,
      fields,
      id: nameId(kind, name),
    })),
  )
  const matching = (values: readonly string[]) =>
    nodes.filter(({ kind, name }) =>
      values.some(value => [name, '<ANY>', `<${kind.toUpperCase()}>`].includes(plainName(value))),
    )
  const limit = (values: readonly string[]): LabelId[] | undefined => {
    const ids = matching(values).map(node => node.id)
    return ids.length === nodes.length || ids.length === 0 ? undefined : ids
  }
  const valuesOf = ({ fields }: Pick<Definition, 'fields'>, key: string) =>
    fields.filter(field => field.key === key).flatMap(field => field.values)
  function attributesOf(id: LabelId): AttributeType[] | undefined {
    const own = named('attributes').filter(each => matching(valuesOf(each, 'Arg')).some(node => node.id === id))
    const types = own.map(each => ({ name: each.name, values: valuesOf(each, 'Value').map(plainName) }))
    return types.length > 0 ? types.map(type => (type.values.length > 0 ? type : { name: type.name })) : undefined
  }
  const roles = new Set<string>()
  function slotsOf(fields: Definition['fields']): RoleSlot[] {
    const slots = fields.map(({ key, values }) => {
      const [, name = '', count = '', least, most = least] = /^(.*?)([?*+]|\{(\d+)(?:-(\d+))?\})?$/.exec(key)!
      roles.add(roleName(name))
      const required = count === '' || count === '+' || Number(least) > 0 || undefined
      const max = count === '' || count === '?' ? 1 : most ? Number(most) : undefined
      return defined({ role: nameId('role', roleName(name)), since: 0, required, max, accepts: limit(values) })
    })
    // `Theme, Theme2` declare one role twice, so neither's limits hold.
    const isRepeated = (slot: RoleSlot) => slots.some(other => other !== slot && other.role === slot.role)
    return [
      ...new Map(slots.map(slot => [slot.role, isRepeated(slot) ? { role: slot.role, since: 0 } : slot])).values(),
    ]
  }
  const labels: Label[] = nodes.map(({ kind, id, name, fields }) => {
    const common = defined({ id, name, since: 0, attributes: attributesOf(id) })
    return kind === 'entity' ? { kind, ...common } : { kind, ...common, roles: slotsOf(fields) }
  })
  for (const { name } of named('relations')) {
    const lines = sections.get('relations')!.filter(each => each.name === name)
    const [from = [], to = []] = [0, 1].map(i =>
      lines.flatMap(each => each.fields.filter(field => !field.key.startsWith('<'))[i]?.values ?? []),
    )
    const kinds = [...new Set(matching([...from, ...to]).map(node => node.kind))]
    const symmetric =
      lines.some(each => valuesOf(each, '<REL-TYPE>').some(value => value.includes('symmetric'))) || undefined
    const joins = kinds.length === 1 ? kinds[0]! : 'either'
    const ends = (values: readonly string[]) =>
      values.some(value => value.startsWith('<')) ? undefined : limit(values)
    labels.push(
      defined({
        kind: 'relation',
        id: nameId('relation', name),
        name,
        since: 0,
        joins,
        symmetric,
        from: ends(from),
        to: ends(to),
      }),
    )
  }
  for (const name of roles) labels.push({ kind: 'role', id: nameId('role', name), name, since: 0 })
  return { revision: 0, labels }
}

export function annotationConfig(schema: Schema): string {
  const nameOf = (id: LabelId) => bratName(labelName(schema, id))
  const types = (ids: readonly LabelId[] | undefined, any: string) => (ids?.length ? ids.map(nameOf).join('|') : any)
  const slot = ({ role, required, max, accepts }: RoleSlot) => {
    const count =
      max === undefined ? (required ? '+' : '*') : max === 1 ? (required ? '' : '?') : `{${required ? 1 : 0}-${max}}`
    // A bare span is written as an entity named after its role, which the role must then accept.
    const standIns = liveLabels(schema, 'entity').filter(entity => entity.name === labelName(schema, role))
    const allowed = accepts && [...new Set([...accepts, ...standIns.map(entity => entity.id)])]
    return `${bratName(labelName(schema, role), true)}${count}:${types(allowed, '<ANY>')}`
  }
  const owners = new Map<string, { types: string[]; values: Set<string> }>()
  for (const label of [...liveLabels(schema, 'entity'), ...liveLabels(schema, 'event')]) {
    for (const { name, values = [] } of label.attributes ?? []) {
      const known = owners.get(name)
      owners.set(name, {
        types: [...(known?.types ?? []), nameOf(label.id)],
        values: new Set([...(known?.values ?? []), ...values]),
      })
    }
  }
  return [
    '[entities]',
    ...liveLabels(schema, 'entity').map(label => nameOf(label.id)),
    '[relations]',
    '<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>',
    ...liveLabels(schema, 'relation').map(({ id, joins, from, to, symmetric }) => {
      const any = joins === 'either' ? '<ANY>' : `<${joins.toUpperCase()}>`
      return `${nameOf(id)}\tArg1:${types(from, any)}, Arg2:${types(to, any)}${symmetric ? ', <REL-TYPE>:symmetric' : ''}`
    }),
    '[events]',
    ...liveLabels(schema, 'event').map(label => `${nameOf(label.id)}\t${label.roles.map(slot).join(', ')}`.trimEnd()),
    '[attributes]',
    ...Array.from(owners, ([name, { types, values }]) => {
      const listed = values.size > 0 ? `, Value:${Array.from(values, value => bratName(value)).join('|')}` : ''
      return `${bratName(name)}\tArg:${types.join('|')}${listed}`
    }),
    '',
  ].join('\n')
}

/** Makes brat show the names that had to be escaped as they really are. */
export function visualConfig(schema: Schema): string {
  const shown = schema.labels
    .filter(label => isLive(label) && label.kind !== 'class')
    .map(({ kind, name }) => `${bratName(name, kind === 'role')} | ${name.replace(/[|\r\n]/g, ' ')}`)
  return ['[labels]', ...new Set(shown), '[drawing]', ''].join('\n')
}
