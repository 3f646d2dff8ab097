import { afterAll, beforeAll, expect, test } from 'vitest'
import { exportAddress } from '#api'
import type { Label, Rule } from '#core'
import { entity, finish, importFiles, type Lab, labels, refused, startLab, texts } from './support.ts'

let lab: Lab
beforeAll(async () => {
  lab = await startLab()
})
afterAll(() => lab.close())

const related: Label[] = [...labels, { id: 'on', kind: 'relation', name: 'On', since: 0, joins: 'entity' }]
const rule: Rule = { kind: 'pair', from: 'place', to: 'river', oneOf: ['>on'] }

const marked = (line: object, linked: boolean) => ({
  ...line,
  entities: [
    { id: 'p', label: 'Place', start: 0, end: 2 },
    { id: 'r', label: 'River', start: 5, end: 7 },
  ],
  relations: linked ? [{ type: 'On', from: 'p', to: 'r' }] : [],
})

async function setRules(projectId: string, rules: Rule[] | undefined, change = (label: Label) => label) {
  const { revision, labels } = await lab.admin.api.schema.get({ projectId })
  return lab.admin.api.schema.update({ projectId, baseRevision: revision, labels: labels.map(change), rules })
}

test('rules outlive changes of labels and imports, and travel with an export', async () => {
  const { api } = lab.admin
  const { projectId } = await lab.project({ labels: related })
  const { revision } = await setRules(projectId, [rule])
  expect((await setRules(projectId, [rule])).revision).toBe(revision)
  await expect(setRules(projectId, [{ ...rule, to: 'quake' }])).rejects.toMatchObject(refused('schema.badRule'))
  await setRules(projectId, undefined, label => ({ ...label, name: `${label.name}!` }))
  await importFiles(lab.admin, projectId, { 'a.jsonl': JSON.stringify(marked(texts(1)[0]!, true)) })
  expect(await api.schema.get({ projectId })).toMatchObject({ revision: revision + 2, rules: [rule] })

  const file = await (await lab.admin.fetch(exportAddress({ projectId, ratios: '1,0,0' }))).arrayBuffer()
  const copy = await lab.project({ labels: [] })
  await importFiles(lab.admin, copy.projectId, { 'corpus.zip': new Uint8Array(file) })
  const schema = await api.schema.get({ projectId: copy.projectId })
  const idOf = (name: string) => schema.labels.find(label => label.name === name)!.id
  expect(schema.rules).toEqual([{ kind: 'pair', from: idOf('Place!'), to: idOf('River!'), oneOf: [`>${idOf('On!')}`] }])
  expect((await setRules(projectId, [])).rules).toBeUndefined()
})

test('rules are proposed from the training documents, and counted in all that are finished', async () => {
  const { api } = lab.admin
  const lines = texts(60).map((line, i) => marked(line, i !== 7))
  const { projectId, ids } = await lab.project({ labels: related, lines })
  const { documents, proposals } = await api.rules.proposals({ projectId })
  expect(documents).toBeLessThan(60)
  expect(proposals).toMatchObject([{ rule, support: documents }])

  await setRules(projectId, [rule])
  expect(await api.rules.counts({ projectId })).toEqual([{ rule, cases: 60, broken: 1, documents: 1 }])
  expect(await api.rules.breaches({ projectId, rule })).toMatchObject({
    total: 1,
    items: [{ documentId: ids[7], nodes: [{ text: '甲县' }, { label: 'river' }], found: ['none'] }],
  })
  expect((await api.rules.proposals({ projectId })).proposals).toEqual([])
})

test("a reviewer learns nothing of a colleague's work on a document that they have still to label", async () => {
  const { projectId, ids } = await lab.project({ labels: related, lines: texts(1) })
  const [annotator, reviewer] = [
    await lab.invite(projectId, 'annotator', 'first'),
    await lab.invite(projectId, 'reviewer', 'second'),
  ]
  await setRules(projectId, [rule])
  for (const { user } of [annotator, reviewer])
    await lab.admin.api.documents.bulk({ projectId, selection: ids, action: { kind: 'assign', userId: user.id } })
  await finish(annotator, projectId, ids[0]!, [entity('p', 0, 2), entity('r', 5, 7, 'river')])
  const seen = async () => [
    (await reviewer.api.rules.counts({ projectId }))[0]!.cases,
    (await reviewer.api.rules.breaches({ projectId, rule })).total,
  ]
  expect(await seen()).toEqual([0, 0])
  await finish(reviewer, projectId, ids[0]!)
  expect(await seen()).toEqual([1, 1])
})
