import { expect, test } from 'vitest'
import { checkMarks, checkSchema, findLabel, type Schema } from '#core'
import { inferSchema, namedMarks, parseSchemaFile, SchemaMapper, schemaFileText } from '#formats'
import { lines, read, readLines, said } from './support.ts'

const line = {
  text: '甲县乙县地震',
  entities: [
    { id: 'a', label: 'Town', start: 0, end: 2 },
    { id: 'b', label: 'Place', start: 2, end: 4, attributes: { size: 'small' } },
  ],
  events: [{ type: 'Quake', trigger: { start: 4, end: 6 }, arguments: [{ role: 'Where', ref: 'a' }] }],
  relations: [
    { type: 'Near', from: 'a', to: 'b' },
    { type: 'Near', from: 'b', to: 'a' },
  ],
}

const project: Schema = {
  revision: 4,
  labels: [
    { kind: 'entity', id: 'L1', name: 'Place', since: 1 },
    { kind: 'entity', id: 'L2', name: 'Town', since: 1, mergedInto: 'L1' },
    { kind: 'event', id: 'L3', name: 'Quake', since: 2, roles: [] },
    { kind: 'relation', id: 'L4', name: 'Near', since: 2, joins: 'event', symmetric: true },
    { kind: 'role', id: 'L5', name: 'Where', since: 2, removed: true },
  ],
}

test('an inferred schema sets no limits on ends or fillers', async () => {
  const schema = inferSchema((await readLines([line])).records)
  expect(findLabel(schema, 'relation:Near')).toEqual({
    kind: 'relation',
    id: 'relation:Near',
    name: 'Near',
    since: 0,
    joins: 'entity',
  })
  expect(findLabel(schema, 'event:Quake')).toMatchObject({ roles: [{ role: 'role:Where', since: 0 }] })
})

test('records are mapped onto a project by name, and extend it in a new revision', async () => {
  const [record] = (await readLines([line])).records
  const mapper = new SchemaMapper(project, { newId: (_, name) => `new-${name}` })
  const marks = mapper.adopt(record!.marks)
  const { schema } = mapper
  expect([checkSchema(schema), checkMarks({ schema, textLength: 6 }, marks)]).toEqual([undefined, undefined])
  expect(marks.map(mark => mark.label)).toEqual(['L1', 'L1', 'L3', 'new-Where', 'L4'])
  expect(schema.revision).toBe(5)
  expect(findLabel(schema, 'L3')).toMatchObject({ since: 2, roles: [{ role: 'new-Where', since: 5 }] })
  expect(findLabel(schema, 'L1')).toMatchObject({ attributes: [{ name: 'size', values: ['small'] }] })
  expect(said({ ...record!, marks: namedMarks(schema, marks) })).toContain('Quake:地震 Where Place:甲县')

  const again = new SchemaMapper(schema)
  again.adopt(record!.marks)
  expect(again.schema).toBe(schema)
})

test('a hand-written schema file needs only names', () => {
  const file = {
    entities: ['Place'],
    events: [{ name: 'Quake', roles: ['When', { name: 'Where', accepts: ['Place'], max: 1 }] }],
    relations: [{ name: 'With', symmetric: true }],
  }
  const schema = parseSchemaFile(JSON.stringify(file))
  expect(schema.labels.map(label => label.id)).toEqual([
    'entity:Place',
    'event:Quake',
    'role:When',
    'role:Where',
    'relation:With',
  ])
  expect(findLabel(schema, 'relation:With')).toMatchObject({ symmetric: true, joins: 'either' })
  expect(parseSchemaFile(schemaFileText(schema))).toEqual(schema)
})

test("a project's schema file has its live labels by name, with their revisions", () => {
  const schema = parseSchemaFile(schemaFileText(project))
  expect([schema.revision, schema.labels.map(({ id, since }) => `${id} ${since}`)]).toEqual([
    4,
    ['entity:Place 1', 'event:Quake 2', 'relation:Near 2'],
  ])
})

const ruled = {
  events: ['Quake', 'Injury'],
  relations: ['Causes', { name: 'Near', symmetric: true }],
  pairRules: [
    { from: 'Injury', to: 'Quake', joins: 'event', oneOf: [{ reversed: 'Causes' }], reach: 1 },
    { from: 'Quake', to: 'Quake', joins: 'event', oneOf: ['Near', null] },
  ],
  chainRules: [{ first: 'Causes', second: null, never: ['Near'] }],
}

test('rules travel by name, and only a file that has them is of version 2', () => {
  const schema = parseSchemaFile(JSON.stringify(ruled))
  expect(schema.rules![2]).toEqual({
    kind: 'chain',
    first: '>relation:Causes',
    second: 'none',
    never: ['>relation:Near'],
  })
  const { pairRules, chainRules } = ruled
  expect(JSON.parse(schemaFileText(schema))).toMatchObject({ spanloopSchema: 2, pairRules, chainRules })
  expect(JSON.parse(schemaFileText(project)).spanloopSchema).toBe(1)
})

test("declared rules take a project's ids, and never replace its own", () => {
  const own = { kind: 'pair', from: 'L3', to: 'L3', never: ['>L4'] } as const
  const mapper = new SchemaMapper({ ...project, rules: [own] }, { newId: (_, name) => name })
  mapper.declare(parseSchemaFile(JSON.stringify(ruled)))
  const { schema } = mapper
  expect(schema.rules).toEqual([
    own,
    { kind: 'pair', from: 'Injury', to: 'L3', oneOf: ['<Causes'], reach: 1 },
    { kind: 'chain', first: '>Causes', second: 'none', never: ['>L4'] },
  ])
  mapper.declare(parseSchemaFile(JSON.stringify(ruled)))
  expect(mapper.schema).toBe(schema)
})

test.each([
  [{ relations: [{ name: 'With', symetric: true }] }, '"symetric" is not a field'],
  [{ relations: [{ name: 'With', from: ['Place'] }] }, 'refers to "Place"'],
  [{ entities: ['Place', 'Place'] }, 'Two labels'],
  [{ spanloopSchema: 3, shapes: [] }, 'newer Spanloop'],
  [{ events: ['Quake'], pairRules: [{ from: 'Quake', to: 'Quake', never: ['Causes'] }] }, 'the relation "Causes"'],
  [{ events: ['Quake'], entities: ['Place'], pairRules: [{ from: 'Quake', to: 'Place' }] }, '"Quake" and "Place"'],
  [{ chainRules: [{ first: null, second: null, oneOf: [null] }] }, 'Rule 1 cannot be used'],
])('a mistake in a schema file is named: %j', (file, message) => {
  expect(() => parseSchemaFile(JSON.stringify(file))).toThrow(message)
})

test("other tools' lists of labels are read as schemas, before the documents", async () => {
  const { schemas, records } = await read({
    'a.jsonl': lines({ text: '地震' }),
    'event_schema.json': lines({ event_type: '灾害-冰雹', class: '灾害', role_list: [{ role: '时间' }] }),
    'duie_schema.json': JSON.stringify([
      { subject_type: '人物', predicate: '饰演', object_type: { '@value': '人物', inWork: '作品' } },
    ]),
    'label_config.json': JSON.stringify([
      { id: 1, text: '地震触发词', prefixKey: null, suffixKey: 'd', backgroundColor: '#2a7f62' },
    ]),
  })
  expect(records).toHaveLength(1)
  expect(schemas.map(schema => schema.labels.map(label => label.id))).toEqual([
    ['event:灾害-冰雹', 'role:时间'],
    ['entity:人物', 'entity:作品', 'relation:饰演', 'relation:饰演/inWork'],
    ['event:地震'],
  ])
  expect(schemas[2]!.labels[0]).toMatchObject({ key: 'd', color: '#2a7f62' })
})
