import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { type Schema, type Sheet, seededRandom } from '#core'
import {
  choosePool,
  drawsFor,
  judgeCandidate,
  type LoopState,
  NearDuplicates,
  type PastRun,
  placeDocument,
  planRuns,
  type Split,
  signatureOf,
  similarity,
  usableSheet,
} from '#learning'

function prose(seed: number, length = 200, first = 0x4e00, letters = 500) {
  const random = seededRandom(seed)
  return String.fromCodePoint(...Array.from({ length }, () => first + Math.floor(random() * letters)))
}

describe('held-out documents', () => {
  const place = (placed: NearDuplicates<Split>, text: string, draw = drawsFor(text).split) =>
    placeDocument(placed, signatureOf(text), draw)

  test('case, width and punctuation make no difference', () => {
    expect(signatureOf('Ｍ６ quake hits Jia, 3 hurt.')).toEqual(signatureOf('m6 Quake hits Jia - 3 hurt'))
    expect(similarity(signatureOf('？！'), signatureOf('……'))).toBeLessThan(0.1)
  })

  test('a lightly edited copy follows its original, in Chinese and in Latin letters', () => {
    fc.assert(
      fc.property(fc.nat(), fc.nat(190), fc.boolean(), (seed, at, latin) => {
        const text = latin ? prose(seed, 400, 97, 26) : prose(seed)
        const placed = new NearDuplicates<Split>()
        place(placed, text, 0)
        expect(place(placed, `据报道 ${text.slice(0, at)}12${text.slice(at + 2)}`, 0.9)).toBe('heldOut')
        expect(place(placed, prose(seed + 1), 0.9)).toBe('train')
      }),
    )
  })

  test('about a fifth is held out, even of texts that share an opening', () => {
    const placed = new NearDuplicates<Split>()
    const splits = Array.from({ length: 2000 }, (_, i) => place(placed, prose(0, 30) + prose(i + 1, 60)))
    expect(splits.filter(split => split === 'heldOut').length / 2000).toBeCloseTo(0.2, 1)
    expect(splits).not.toContain('neither')
  })

  test('a text that resembles both sides is used by neither', () => {
    const placed = new NearDuplicates<Split>()
    placed.add(signatureOf(`${prose(1)}甲`), 'train')
    placed.add(signatureOf(`${prose(1)}乙`), 'heldOut')
    expect(place(placed, prose(1))).toBe('neither')
  })
})

describe('promotion', () => {
  const model = (...hits: number[]) => hits.map(count => ({ entity: { hits: count, spurious: 0, missed: 9 - count } }))
  const current = model(5, 6, 5, 7, 4, 5, 6, 5, 6, 5)

  test('a candidate wins unless it is worse beyond chance', () => {
    expect(judgeCandidate({ candidate: current, current }).promote).toBe(true)
    expect(judgeCandidate({ candidate: model(6, 4, 6, 5, 5, 4, 6, 5, 5, 6), current }).promote).toBe(true)
    expect(judgeCandidate({ candidate: model(4, 5, 4, 6, 3, 4, 5, 4, 5, 5), current }).promote).toBe(false)
  })

  test('under ten documents the newest wins and has no score', () => {
    expect(judgeCandidate({ candidate: model(0, 0, 0), current: model(9, 9, 9) })).toEqual({
      promote: true,
      scores: null,
    })
  })
})

describe('when to train', () => {
  const run = (more: Partial<PastRun>): PastRun => ({
    mode: 'quick',
    failed: false,
    workRevision: 1,
    trainDocuments: 5,
    startedAt: 1000,
    endedAt: 5000,
    ...more,
  })
  const plan = (more: Partial<LoopState>) =>
    planRuns({ trainDocuments: 5, workRevision: 2, hasCheckpoint: true, reconfiguredAt: 0, runs: [], ...more })

  test('a quick run needs a few documents and something new, and rests as long as the last one took', () => {
    expect(plan({ trainDocuments: 2 })).toEqual([])
    expect(plan({})).toEqual([{ mode: 'quick', notBefore: 0 }])
    expect(plan({ runs: [run({ workRevision: 2 })] })).toEqual([])
    expect(plan({ runs: [run({ endedAt: null })] })).toEqual([])
    expect(plan({ runs: [run({})] })).toEqual([{ mode: 'quick', notBefore: 9000 }])
  })

  test('failures double the pause, until a setting changes', () => {
    const failures = (count: number) => Array.from({ length: count }, () => run({ failed: true }))
    expect([1, 2, 8].map(count => plan({ runs: failures(count) })[0]!.notBefore - 5000)).toEqual([
      60_000, 120_000, 3_600_000,
    ])
    expect(plan({ runs: failures(3), workRevision: 1 })).toEqual([])
    expect(plan({ runs: failures(3), reconfiguredAt: 6000 })).toEqual([{ mode: 'quick', notBefore: 5000 }])
  })

  test('a full run follows a first checkpoint, and then each growth by half, or more if it gained nothing', () => {
    const isFullDue = (more: Partial<LoopState>) => plan(more).some(({ mode }) => mode === 'full')
    const runs = [run({ mode: 'full', trainDocuments: 40, failed: true })]
    expect([29, 30].map(trainDocuments => isFullDue({ trainDocuments }))).toEqual([false, true])
    expect(isFullDue({ trainDocuments: 50, hasCheckpoint: false })).toBe(false)
    expect([59, 60].map(trainDocuments => isFullDue({ trainDocuments, runs }))).toEqual([false, true])
    const fruitless = [run({ mode: 'full', trainDocuments: 40, fruitless: true })]
    expect([99, 100].map(trainDocuments => isFullDue({ trainDocuments, runs: fruitless }))).toEqual([false, true])
    expect(isFullDue({ trainDocuments: 99, runs: [run({ mode: 'full', endedAt: null })] })).toBe(false)
  })
})

test('the pool keeps the most uncertain documents, and brings in those never scored', () => {
  const candidates = Array.from({ length: 2000 }, (_, i) => ({
    i,
    length: 10,
    uncertainty: i < 400 ? i / 400 : null,
    scoredBy: i < 1000 ? 1 : 0,
  }))
  const pool = choosePool(candidates).map(({ i }) => i)
  expect(pool).toHaveLength(400)
  expect(pool.filter(i => i < 100 || (i >= 400 && i < 1000))).toEqual([])
  expect(choosePool(candidates.map(each => ({ ...each, length: 1e6 })))).toHaveLength(8)
})

test('an argument whose role its event no longer has is not learned', () => {
  const schema: Schema = {
    revision: 2,
    labels: [
      { id: 'quake', kind: 'event', name: 'Quake', since: 1, roles: [] },
      { id: 'where', kind: 'role', name: 'Where', since: 1 },
    ],
  }
  const span = { start: 0, end: 2 }
  const marks: Sheet = [
    { id: 'e', kind: 'event', label: 'quake', span },
    { id: 'a', kind: 'argument', label: 'where', event: 'e', filler: { span } },
  ]
  expect(usableSheet(schema, 5, marks)).toEqual([marks[0]])
})
