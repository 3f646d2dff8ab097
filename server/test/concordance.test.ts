import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { addition, type Mark } from '#core'
import { act, entity, exportLines, finish, type Lab, labels, startLab, texts, withPlace } from './support.ts'

let lab: Lab
beforeAll(async () => {
  lab = await startLab()
})
afterAll(() => lab.close())

const day = 86_400_000
const quake: Mark[] = [
  { id: 'e', kind: 'event', label: 'quake', span: { start: 2, end: 4 } },
  { id: 'a', kind: 'argument', label: 'where', event: 'e', filler: { span: { start: 0, end: 2 } } },
]

describe('the concordance', () => {
  test('lists every use of a phrase with its label or none, counting in code points', async () => {
    const { projectId } = await lab.project({
      lines: [
        { text: '😀甲县与𠮷甲县', entities: [{ label: 'Place', start: 1, end: 3 }] },
        { text: '甲县河', entities: [{ label: 'River', start: 0, end: 3 }] },
        { text: 'Rain (heavy) and more rain (HEAVY) on the terrain (heavy)' },
      ],
    })
    const search = (filter: object) => lab.admin.api.concordance.search({ projectId, ...filter })
    const all = await search({ phrase: '甲县' })
    expect(all.items.map(({ before, text, after, mark }) => [before, text, after, mark?.label])).toEqual([
      ['😀', '甲县', '与𠮷甲县', 'place'],
      ['😀甲县与𠮷', '甲县', '', undefined],
      ['', '甲县河', '', 'river'],
    ])
    expect(await search({ phrase: '甲县', unlabelled: true })).toMatchObject({ total: 1, labels: all.labels })
    expect(await search({ label: 'river' })).toMatchObject({ total: 1, items: [{ documentNumber: 2 }] })
    expect(await search({ phrase: '甲县', offset: 2 })).toMatchObject({ total: 3, items: [{ text: '甲县河' }] })
    expect((await search({ phrase: 'rain (heavy)' })).items.map(line => line.text)).toEqual([
      'Rain (heavy)',
      'rain (HEAVY)',
    ])
  })

  test("keeps others' work from an annotator, and from a reviewer who is labelling the document", async () => {
    const { projectId, ids } = await lab.project({
      lines: texts(1),
      settings: { annotatorsPerDocument: 3, overlapShare: 1 },
    })
    const documentId = ids[0]!
    const [first, reviewer] = [
      await lab.invite(projectId, 'annotator', 'first'),
      await lab.invite(projectId, 'reviewer', 'judge'),
    ]
    const second = await lab.invite(projectId, 'annotator', 'second')
    await finish(first, projectId, documentId, [entity('p', 0, 2)])
    const seenBy = async ({ api }: typeof first) => (await api.concordance.search({ projectId, phrase: '甲县' })).labels
    expect(await seenBy(second)).toEqual([{ label: null, count: 1 }])
    expect(await seenBy(reviewer)).toEqual([{ label: 'place', count: 1 }])
    await act(reviewer, projectId, documentId, { edits: quake.slice(0, 1).map(addition) })
    expect(await seenBy(reviewer)).toEqual([{ label: null, count: 1 }])

    // Not even a manager may change work that counts in agreement.
    const marks = [{ documentId, owner: first.user.id, markId: 'p', label: 'place', to: 'river' }]
    for (const { api } of [second, lab.admin]) {
      expect(await api.concordance.changeable({ projectId, label: 'place' })).toEqual([])
      expect(await api.concordance.relabel({ projectId, marks })).toMatchObject([{ code: 'access.denied' }])
    }
    expect(await first.api.concordance.relabel({ projectId, marks })).toEqual([null])
  })

  test('relabels what the schema allows, reports the rest, and leaves the work finished', async () => {
    const [one, two] = texts(2)
    const both = { ...two!, annotator: 'li', entities: ['Place', 'River'].map(label => ({ label, start: 0, end: 2 })) }
    const { projectId } = await lab.project({ lines: [withPlace(one!, 'li'), both] })
    const { api } = lab.admin
    const marks = (await api.concordance.changeable({ projectId, label: 'place' })).map(mark => ({
      ...mark,
      to: 'river',
    }))
    expect(await api.concordance.relabel({ projectId, marks })).toMatchObject([null, { code: 'mark.duplicate' }])
    expect(await api.concordance.relabel({ projectId, marks: marks.slice(0, 1) })).toMatchObject([
      { code: 'edit.conflict' },
    ])
    expect(await exportLines(lab.admin, { projectId })).toMatchObject([{ entities: [{ label: 'River' }] }, {}])
    expect((await api.usage.dashboard({ projectId })).days.at(-1)!.finished).toBe(0)
  })
})

describe('usage', () => {
  test('counts labels through a merge, and the arguments that a narrower schema leaves out', async () => {
    const { projectId, ids } = await lab.project({ lines: texts(2) })
    const { api } = lab.admin
    await finish(lab.admin, projectId, ids[0]!, [...quake, entity('p', 0, 2), entity('q', 5, 7)])
    await finish(lab.admin, projectId, ids[1]!, [entity('r', 0, 2, 'river')])
    const narrower = labels.map(label =>
      label.id === 'river'
        ? { ...label, mergedInto: 'place' }
        : label.kind === 'event'
          ? { ...label, roles: [] }
          : label,
    )
    await api.schema.update({
      projectId,
      baseRevision: (await api.schema.get({ projectId })).revision,
      labels: narrower,
    })
    expect((await api.usage.labels({ projectId })).toSorted((a, b) => a.label.localeCompare(b.label))).toEqual([
      { label: 'place', marks: 3, documents: 2, unfit: 0 },
      { label: 'quake', marks: 1, documents: 1, unfit: 1 },
      { label: 'where', marks: 1, documents: 1, unfit: 0 },
    ])
  })

  test('forecasts the finish from the pace of the last days, which imported work is no part of', async () => {
    const lines = texts(20)
    const { projectId, ids } = await lab.project({
      lines: lines.map((line, i) => (i < 2 ? withPlace(line, 'li') : line)),
    })
    const { api } = lab.admin
    // Noon where the reader is, so that no midnight falls inside the test.
    const utcOffsetMinutes = 720 - Math.floor((Date.now() % day) / 60_000)
    const dashboard = () => api.usage.dashboard({ projectId, utcOffsetMinutes })
    expect(await dashboard()).toMatchObject({ remaining: 18, forecast: null })

    for (const documentId of ids.slice(2, 8)) {
      lab.skip(60_000)
      await finish(lab.admin, projectId, documentId)
    }
    lab.skip(day)
    const { people, days, remaining, forecast } = await dashboard()
    expect(people).toMatchObject([
      { annotator: { name: 'admin' }, finished: 6, medianMs: expect.any(Number) },
      { annotator: { name: 'li' }, finished: 2, medianMs: null, lastActiveAt: null },
    ])
    expect(days.slice(-3).map(each => each.finished)).toEqual([0, 6, 0])
    expect([remaining, forecast!.perDay, forecast!.activeMs]).toEqual([12, 3, 12 * people[0]!.medianMs!])
    expect(Math.floor((forecast!.finishAt - days.at(-1)!.start) / day)).toBe(4)
  })
})
