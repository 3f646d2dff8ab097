import fc from 'fast-check'
import { expect, test } from 'vitest'
import { type Mark, seededRandom } from '#core'
import { type DatasetDocument, splitDocuments, trialData } from '#formats'

const span = { start: 0, end: 2 }
const marks: Mark[] = [
  { kind: 'entity', id: 'a', label: 'Place', span },
  { kind: 'event', id: 'b', label: 'Quake', span },
  { kind: 'argument', id: 'c', label: 'Where', event: 'b', filler: { ref: 'a' } },
]

function documents(count: number, more: (i: number) => Partial<DatasetDocument> = () => ({})): DatasetDocument[] {
  const random = seededRandom(count)
  const noise = () => String.fromCodePoint(...Array.from({ length: 20 }, () => 0x4e00 + Math.floor(random() * 500)))
  return Array.from({ length: count }, (_, i) => ({ id: `d${i}`, text: noise(), marks, ...more(i) }))
}

test('folds use every document once in each split, and single out each document in one of them', async () => {
  const plan = fc.record({ folds: fc.integer({ min: 2, max: 5 }), trainOn: fc.constantFrom('others', 'one') })
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 5, max: 260 }), plan, async (count, { folds, trainOn }) => {
      const all = documents(count)
      const sorted = (positions: readonly number[]) => positions.toSorted((a, b) => a - b)
      const splits = await splitDocuments(all, { kind: 'folds', folds, trainOn })
      for (const { train, dev, test } of splits) {
        expect(sorted([...train, ...dev, ...test])).toEqual([...all.keys()])
        expect(dev.length === 0 || dev.length >= 10).toBe(true)
      }
      const singled = splits.flatMap(({ train, dev, test }) => (trainOn === 'one' ? [...train, ...dev] : test))
      expect(sorted(singled)).toEqual([...all.keys()])
    }),
    { numRuns: 20 },
  )
})

test("a dataset's own parts and folds are kept, and dev documents come out of training only", async () => {
  const folded = documents(6, i => ({ part: `fold_${(i % 2) + 1}` }))
  const folds = await splitDocuments(folded, { kind: 'folds', folds: 2, trainOn: 'others' })
  expect(folds[0]).toEqual({ train: [1, 3, 5], dev: [], test: [0, 2, 4] })

  const parted = documents(203, i => ({ part: i < 3 ? 'test' : 'train' }))
  const [split] = await splitDocuments(parted, { kind: 'parts' })
  expect([split!.train.length, split!.dev.length, split!.test]).toEqual([180, 20, [0, 1, 2]])
  await expect(splitDocuments(folded, { kind: 'parts' })).rejects.toMatchObject({ problem: { code: 'lab.noTest' } })
})

test('what another source copied from the test source is not trained on', async () => {
  const all = documents(5, i => ({ meta: i < 4 ? { year: 2020 + (i % 2) } : {} }))
  all[0] = { ...all[0]!, text: `${all[1]!.text}。` }
  const splits = await splitDocuments(all, { kind: 'source', field: 'year', train: ['2020', ''], test: ['2021'] })
  expect(splits).toEqual([{ train: [2, 4], dev: [], test: [1, 3] }])
})

test("a trial has none of the test documents' answers but the spans that are given", () => {
  const all = documents(2)
  const split = { train: [0], dev: [], test: [1] }
  expect(trialData(all, split).test).toEqual([{ text: all[1]!.text }])
  expect(trialData(all, split, 'triggers')).toMatchObject({ test: [{ given: [marks[1]] }], find: ['entity'] })
})
