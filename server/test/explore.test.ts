import { TextWriter, Uint8ArrayReader, ZipReader } from '@zip.js/zip.js'
import { parse } from 'csv-parse/sync'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { graphAddress } from '#api'
import { parseXml, type XmlElement } from '../../packages/formats/src/xml.ts'
import { dateOf, periodsOf } from '../src/explore/dates.ts'
import { entity, finish, type Lab, labels, refused, startLab, texts, withPlace } from './support.ts'

/** A place, a trigger, and a trigger that it caused. */
function report(place: string, trigger: string, meta: object) {
  const [middle, end] = [[...place].length, [...place].length + trigger.length]
  const where = { role: 'Where', start: 0, end: middle }
  return {
    text: `${place}${trigger}，余震不断。`,
    meta,
    events: [
      { id: 'a', type: 'Quake', trigger: { start: middle, end }, arguments: [where] },
      { id: 'b', type: 'Quake', trigger: { start: end + 1, end: end + 3 }, arguments: [] },
    ],
    relations: [{ type: 'Causes', from: 'a', to: 'b' }],
  }
}

const awkward = '=😀<a&"b'
let lab: Lab
let projectId: string
beforeAll(async () => {
  lab = await startLab()
  const lines = [
    report('甲县', '地震', { source: 'news', date: '2021-07-20T23:30:00-05:00' }),
    report('Ａ县', '地震', { source: 'news', date: '2021年7月22日' }),
    report('a县', '强震', { source: 'blog', date: 'unknown' }),
    {
      ...report(awkward, '地震', { date: '2021/7/22' }),
      entities: [1, 3].map(end => ({ label: 'Place', start: 0, end })),
    },
    { text: '尚未标注。', meta: { source: 'blog' } },
  ]
  const causes = { id: 'causes', kind: 'relation', name: 'Causes', joins: 'event', since: 0 } as const
  ;({ projectId } = await lab.project({ lines, labels: [...labels, causes] }))
})
afterAll(() => lab.close())

const axes = { field: 'source', dateField: 'date' }
const topOf = async (label: string, id = projectId, who = lab.admin) =>
  (await who.api.explore.counts({ projectId: id })).frequent
    .find(row => row.label === label)
    ?.top.map(({ name, count }) => `${name} ${count}`)

test('the corpus and its labels are counted by source and by date', async () => {
  const { explore } = lab.admin.api
  expect(await explore.fields({ projectId })).toEqual([
    { key: 'source', documents: 4, values: 2, dates: 0 },
    { key: 'date', documents: 4, values: 4, dates: 3 },
  ])
  const corpus = await explore.corpus({ projectId, ...axes })
  expect(corpus.all).toMatchObject({
    documents: 5,
    labelled: 4,
    characters: 50,
    medianLength: 10,
    longest: 15,
    lengths: [0, 0, 1, 4],
  })
  expect(corpus.all).toMatchObject({ marks: { entity: 2, event: 8, argument: 4, relation: 4 }, spans: 14, nested: 2 })
  expect(corpus.groups.map(({ kind, value, figures }) => [kind, value, figures.documents, figures.labelled])).toEqual([
    ['value', 'news', 2, 2],
    ['value', 'blog', 2, 1],
    ['none', '', 1, 1],
  ])
  const { counts } = await explore.counts({ projectId, ...axes })
  expect(counts.periods.map(({ period, figures }) => [period, figures.labels.quake])).toEqual([
    ['2021-07-20', 2],
    ['2021-07-21', undefined],
    ['2021-07-22', 4],
  ])
  expect(counts.undated).toBe(1)
  expect((await explore.counts({ projectId, query: '强震' })).counts.all.documents).toBe(1)
})

test('aliases merge words in the counts and the graph, where each node and edge has as much evidence as its count', async () => {
  const { explore } = lab.admin.api
  expect(await topOf('where')).toEqual(['Ａ县 2', '甲县 1', `${awkward} 1`])
  await explore.putAlias({ projectId, name: '地震', aliases: ['强震'] })
  await explore.putAlias({ projectId, name: '甲县', aliases: ['A县'] })
  await explore.putAlias({ projectId, name: '地震', aliases: ['大震', '强震'] })
  await expect(explore.putAlias({ projectId, name: '乙县', aliases: ['a县'] })).rejects.toMatchObject(
    refused('aliases.repeated'),
  )
  expect(await explore.aliases({ projectId })).toMatchObject([{ aliases: ['强震', '大震'] }, { name: '甲县' }])
  expect(await topOf('quake')).toEqual(['地震 4', '余震 4'])
  expect(await topOf('where')).toEqual(['甲县 3', `${awkward} 1`])

  for (const events of ['trigger', 'type'] as const) {
    const { nodes, edges } = await explore.graph({ projectId, events })
    expect(edges.map(({ label, count }) => `${label} ${count}`)).toEqual(['causes 4', 'where 3', 'where 1'])
    for (const node of nodes) expect((await explore.evidence({ projectId, subject: { node } })).total).toBe(node.count)
    for (const { from, to, label, count } of edges) {
      const subject = { link: label, from: nodes[from], to: nodes[to] }
      expect((await explore.evidence({ projectId, subject })).total).toBe(count)
    }
  }
  expect((await explore.graph({ projectId, around: 'a县' })).edges).toMatchObject([{ label: 'where', count: 3 }])
})

test("the graph's files keep awkward names as text", async () => {
  const download = (format: 'graphml' | 'neo4j') => lab.admin.fetch(graphAddress({ projectId, format, query: 'b' }))
  const inside = (element: XmlElement, tag: string) =>
    element.children.filter((child): child is XmlElement => typeof child !== 'string' && child.tag === tag)
  const [graph] = inside(parseXml(await (await download('graphml')).text()), 'graph')
  const names = new Map(
    inside(graph!, 'node').map(node => [node.attributes.id, inside(node, 'data')[0]!.children.join('')]),
  )
  expect(
    inside(graph!, 'edge').map(({ attributes }) => [names.get(attributes.source), names.get(attributes.target)]),
  ).toEqual([
    ['地震', awkward],
    ['地震', '余震'],
  ])

  const zip = new ZipReader(new Uint8ArrayReader(new Uint8Array(await (await download('neo4j')).arrayBuffer())))
  const files = (await zip.getEntries()).map(async entry =>
    entry.directory ? [] : parse(await entry.getData(new TextWriter()), { columns: true }),
  )
  const [nodes, relationships] = await Promise.all(files)
  expect(nodes).toContainEqual(
    expect.objectContaining({ ':LABEL': 'Filler', name: `'${awkward}`, 'mentions:int': '1' }),
  )
  expect(relationships).toMatchObject([{ ':TYPE': 'Where' }, { ':TYPE': 'Causes', 'predicted:int': '0' }])
})

test("only what annotators agree on counts, and a colleague's work stays hidden from one who has still to label it", async () => {
  const [shared, blind] = texts(2)
  const lines = [
    withPlace(shared!, 'wang'),
    { ...withPlace(shared!, 'li'), entities: [2, 4].map(end => ({ label: 'Place', start: 0, end })) },
    blind!,
  ]
  const project = await lab.project({ lines, settings: { annotatorsPerDocument: 2, overlapShare: 1 } })
  const [zhao, sun] = [
    await lab.invite(project.projectId, 'annotator', 'zhao'),
    await lab.invite(project.projectId, 'reviewer', 'sun'),
  ]
  await lab.admin.api.documents.bulk({
    projectId: project.projectId,
    selection: [project.ids[1]!],
    action: { kind: 'assign', userId: sun.user.id },
  })
  await finish(zhao, project.projectId, project.ids[1]!, [entity('a', 2, 4)])
  expect(await topOf('place', project.projectId)).toEqual(['甲县 1', '地震 1'])
  expect(await topOf('place', project.projectId, sun)).toEqual(['甲县 1'])
})

test.each([
  ['2021-07-20 08:00', '2021-07-20'],
  ['２０２１年７月', '2021-07'],
  ['2021.7.2', '2021-07-02'],
  [20210720, '2021-07-20'],
  [2021, '2021'],
  ['Tue, 20 Jul 2021 08:00:00 GMT', '2021-07-20'],
  ['July 4, 2021', '2021-07-04'],
  ['3/4/2021', undefined],
  ['2021-02-30', undefined],
  [1234, undefined],
])('the date %s is read as %s', (written, date) => expect(dateOf(written)).toBe(date))

test('periods are as fine as the dates and the chart allow', () => {
  expect(periodsOf(['2020-12-31', '2021-04-30'])).toEqual(['2020-12', '2021-01', '2021-02', '2021-03', '2021-04'])
  expect(periodsOf(['2020-12-31', '2022'])).toEqual(['2020', '2021', '2022'])
})
