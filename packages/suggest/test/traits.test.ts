import fc from 'fast-check'
import { expect, test } from 'vitest'
import { emptyShareOf, layOut, liftOf, mayOverlap, overlapsIn, traitFeeds, withoutRivals } from '#suggest'
import { tokenizer } from './characters.ts'

/** Each token's row of traits, by window. */
function traitsOf(text, max = 50) {
  const layout = layOut(tokenizer, text, { target: 1, max })
  return layout.windows.map(window => {
    const { data, dims } = traitFeeds([{ layout, window }]).traits
    return Array.from(window.ids, (_, i) => data.subarray(i * dims[2], (i + 1) * dims[2]).join(''))
  })
}

test('traits tell apart the cases that a tokenizer folds', () => {
  const cases = ['flood', 'Flood', 'FLOOD']
  expect(new Set(cases.map(word => tokenizer.encode(word).ids.join())).size).toBe(1)
  expect(new Set(cases.map(word => traitsOf(word).join())).size).toBe(3)
})

test('an astral character before a sentence leaves its traits as they were', () => {
  const sentence = '甲县（地震）后，Flood 地震。'
  expect(traitsOf(`𠮷😀。 ${sentence}`)[1]).toEqual(traitsOf(`甲乙。 ${sentence}`)[1])
})

test('every token of any text has one value of each trait', () => {
  const unit = fc.constantFrom('地', '震', 'Flood', '7', ' ', '\n', '。', '（', '”', '😀', '\u0301', '\u200d')
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 40 }), fc.integer({ min: 2, max: 12 }), (text, max) => {
      for (const row of traitsOf(text, max).flat()) expect(row.replaceAll('0', '')).toBe('1111111')
    }),
  )
})

test('only a short text is read whole', () => {
  const windowsIn = text => layOut(tokenizer, text, { target: 1, max: 50, whole: 8 }).windows.length
  expect([windowsIn('地震！三人受伤。'), windowsIn('地震！十三人受伤。')]).toEqual([1, 2])
})

const entity = (label, start, end) => ({ kind: 'entity', id: `${label}${start}`, label, span: { start, end } })
const argument = (event, label, start, end) => ({
  kind: 'argument',
  id: `${event}${label}`,
  event,
  label,
  filler: { span: { start, end } },
})

test('labels overlap when their spans do, and roles only within one event', () => {
  const nested = [entity('Org', 0, 9), entity('Place', 0, 2), entity('Person', 4, 6), entity('Time', 9, 12)]
  const fillers = [argument('e1', 'Who', 0, 4), argument('e1', 'Where', 0, 2), argument('e2', 'When', 0, 4)]
  expect(overlapsIn([{ marks: nested }, { marks: fillers }])).toEqual([
    ['Org', 'Place'],
    ['Org', 'Person'],
    ['Who', 'Where'],
  ])
})

test('sure spans overlap only as they did in training, or freely where that is not known', () => {
  const labels = ['Org', 'Place']
  const found = [
    { output: 0, first: 0, last: 5, score: 0.9 },
    { output: 1, first: 0, last: 1, score: 0.8 },
    { output: 0, first: 2, last: 5, score: 0.7 },
  ]
  expect(withoutRivals(found, mayOverlap(labels, [['Place', 'Org']]))).toEqual(found.slice(0, 2))
  expect(withoutRivals(found, mayOverlap(labels))).toEqual(found)
})

test('a weak span is lifted only where it stands alone and many examples show that texts are seldom empty', () => {
  const [full, empty] = [{ marks: [entity('Place', 0, 2)] }, { marks: [] }]
  const shareIn = (fulls, empties) => emptyShareOf([...Array(fulls).fill(full), ...Array(empties).fill(empty)])
  const weak = [{ score: 0.2 }]
  expect(0.2 * liftOf(weak, shareIn(200, 0))).toBeGreaterThan(0.5)
  expect(liftOf([...weak, { score: 1 }], shareIn(200, 0))).toBe(1)
  for (const share of [shareIn(5, 0), shareIn(150, 50), undefined]) expect(liftOf(weak, share)).toBe(1)
})
