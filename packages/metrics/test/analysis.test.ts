import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import type { Sheet } from '#core'
import {
  analyse,
  compareRuns,
  ERROR_KINDS,
  emptyTally,
  formatTable,
  LAYERS,
  listErrors,
  pairedTest,
  scoreSheet,
  spreadOf,
  sumLayerTallies,
  summarizeRuns,
} from '#metrics'
import { anySheet, argument, entity, event, relation, schema } from './fixtures.ts'

const text = '甲县。地震起火，乙市受灾。'
const analysed = (gold: Sheet, predicted: Sheet) => analyse(schema, [{ document: { text, marks: gold }, predicted }])
const sum = (counts: readonly number[]) => counts.reduce((a, b) => a + b, 0)

describe('an analysis', () => {
  test('accounts for every hit and error once, however it is cut', () => {
    const attempt = fc.record({
      gold: anySheet,
      predicted: anySheet,
      source: fc.constantFrom('', 'a'),
      pad: fc.nat(150),
    })
    fc.assert(
      fc.property(fc.array(attempt, { maxLength: 4 }), given => {
        const attempts = given.map(({ gold, pad, ...rest }) => ({
          document: { text: text + '。'.repeat(pad), marks: gold },
          ...rest,
        }))
        const { overall, slices, errors, confusion } = analyse(schema, attempts)
        const plain = sumLayerTallies(
          given.map(({ gold, predicted }) => scoreSheet(schema, { marks: gold }, predicted)),
        )
        expect(overall.classification).toEqual(plain)
        for (const by of ['label', 'length', 'source'] as const)
          expect(sumLayerTallies(slices[by].map(slice => slice.classification))).toEqual(plain)
        const byNesting = slices.case.filter(({ name }) => name === 'nested' || name === 'flat')
        expect(sumLayerTallies(byNesting.map(slice => slice.identification))).toEqual(overall.identification)

        for (const layer of LAYERS) {
          const { missed = 0, spurious = 0, wrongType = 0, wrongBoundary = 0 } = errors[layer] ?? {}
          const paired = wrongType + wrongBoundary
          expect(plain[layer] ?? emptyTally).toMatchObject({ missed: missed + paired, spurious: spurious + paired })
          const countOf = (side: 'gold' | 'predicted', label: string) =>
            sum((confusion[layer] ?? []).filter(cell => cell[side] === label).map(cell => cell.count))
          for (const { name, classification } of slices.label) {
            const { hits, missed, spurious } = classification[layer] ?? emptyTally
            expect([countOf('gold', name), countOf('predicted', name)]).toEqual([hits + missed, hits + spurious])
          }
        }
      }),
    )
  })

  test('lists the errors that it counts, and asks every system for the same in each case', () => {
    fc.assert(
      fc.property(anySheet, anySheet, fc.constantFrom(...LAYERS), (gold, predicted, layer) => {
        const { errors, confusion, slices } = analysed(gold, predicted)
        const listed = (filter: object) =>
          listErrors(schema, { text, marks: gold }, predicted, { layer, ...filter }).length
        for (const kind of ERROR_KINDS) expect(listed({ kind })).toBe(errors[layer]?.[kind] ?? 0)
        for (const cell of (confusion[layer] ?? []).filter(cell => cell.gold !== cell.predicted))
          expect(listed({ cell: [cell.gold, cell.predicted] })).toBe(cell.count)
        for (const { name, classification } of analysed(gold, []).slices.case) {
          const { hits, missed } = slices.case.find(slice => slice.name === name)!.classification[layer] ?? emptyTally
          expect(hits + missed).toBe(classification[layer]?.missed ?? 0)
        }
      }),
    )
  })

  test('sorts errors into the four kinds', () => {
    const gold = [
      entity('a', 'Place', 0, 2),
      entity('b', 'Place', 3, 5),
      entity('c', 'Time', 5, 7),
      entity('d', 'Place', 8, 10),
    ]
    const predicted = [
      entity('a', 'Place', 0, 1),
      entity('b', 'Time', 3, 5),
      entity('c', 'Place', 6, 7),
      entity('e', 'Time', 10, 12),
    ]
    const errors = listErrors(schema, { text, marks: gold }, predicted, { layer: 'entity' })
    expect(errors.map(({ kind, gold, predicted }) => [kind, gold?.spans[0]?.text, predicted?.spans[0]?.text])).toEqual([
      ['wrongBoundary', '甲县', '甲'],
      ['wrongType', '地震', '地震'],
      ['wrongType', '起火', '火'],
      ['missed', '乙市', undefined],
      ['spurious', undefined, '受灾'],
    ])
  })

  test("identification forgives a label and a direction, but not an argument's event type", () => {
    const gold = [
      event('q', 'Quake', 3, 5),
      event('f', 'Fire', 5, 7),
      argument('q', 'Where', 0, 2),
      argument('f', 'Where', 8, 10),
      relation('Causes', 'q', 'f'),
    ]
    const predicted = [
      event('q', 'Quake', 3, 5),
      event('f', 'Quake', 5, 7),
      argument('q', 'When', 0, 2),
      argument('f', 'Where', 8, 10),
      relation('Causes', 'f', 'q'),
    ]
    expect(analysed(gold, predicted)).toMatchObject({
      overall: {
        classification: { trigger: { hits: 1 }, argument: { hits: 0 }, eventRelation: { hits: 0 } },
        identification: { trigger: { hits: 2 }, argument: { hits: 1 }, eventRelation: { hits: 1 } },
      },
      errors: { argument: { wrongType: 2 }, eventRelation: { wrongType: 1 } },
    })
  })

  test('finds nested spans, links across sentences, and sentences with several events', () => {
    const gold = [
      ...[
        entity('a', 'Place', 0, 2),
        entity('b', 'Place', 0, 1),
        entity('c', 'Place', 8, 10),
        relation('With', 'b', 'c'),
      ],
      ...[
        event('q', 'Quake', 3, 5),
        event('f', 'Fire', 5, 7),
        argument('q', 'Where', 0, 2),
        argument('f', 'Where', 8, 10),
      ],
    ]
    const cases = analysed(gold, gold).slices.case.map(({ name, classification }) => [name, classification])
    expect(Object.fromEntries(cases)).toMatchObject({
      nested: { entity: { hits: 2 }, relation: { hits: 1 } },
      flat: { entity: { hits: 1 }, trigger: { hits: 2 } },
      crossSentence: { relation: { hits: 1 }, attachedArgument: { hits: 1 } },
      sameSentence: { attachedArgument: { hits: 1 } },
      multiEvent: { trigger: { hits: 2 }, argument: { hits: 1 }, attachedArgument: { hits: 2 } },
      singleEvent: { argument: { hits: 1 } },
    })
  })
})

describe('runs', () => {
  const first = [0.61, 0.64, 0.6, 0.66, 0.63, 0.7, 0.58]
  const second = [0.6, 0.61, 0.61, 0.62, 0.59, 0.64, 0.57]
  const bySeed = (values: readonly number[]) => values.map((value, seed) => ({ fold: 0, seed, value }))

  // From SciPy's ttest_rel.
  test.each([
    [2, 0.2951672353008665],
    [3, 0.4777670321329065],
    [4, 0.21257296315231972],
    [5, 0.08581037844004435],
    [6, 0.03822831689396996],
    [7, 0.028424575001196786],
  ])('the paired test of %i seeds agrees with SciPy', (count, p) => {
    expect(compareRuns(bySeed(first.slice(0, count)), bySeed(second).reverse())?.p).toBeCloseTo(p, 10)
  })

  test('the test is the same either way round, and a probability', () => {
    const share = fc.nat(1000).map(value => value / 1000)
    fc.assert(
      fc.property(fc.array(fc.tuple(share, share), { minLength: 1, maxLength: 12 }), pairs => {
        const [forward, backward] = [pairedTest(pairs)!, pairedTest(pairs.map(([a, b]) => [b, a]))!]
        expect(backward.p).toBe(forward.p)
        expect(forward.difference + backward.difference).toBeCloseTo(0)
        expect(Math.abs((forward.p ?? 0) - 0.5)).toBeLessThanOrEqual(0.5)
      }),
    )
  })

  test('one run has no deviation and no test, and seeds on one fold count once', () => {
    expect(spreadOf([0.5])).toEqual({ mean: 0.5, deviation: null, count: 1 })
    expect(compareRuns(bySeed([0.5]), bySeed([0.25]))).toEqual({ difference: 0.25, pairs: 1, p: null })
    const runs = [0, 0.5, 0.5, 1].map((value, i) => ({ fold: i >> 1, seed: i % 2, value }))
    expect(summarizeRuns(runs, 2)).toEqual({ mean: 0.5, deviation: Math.sqrt(0.125), count: 2 })
  })

  test('their figures stay numbers in CSV, and need no package in LaTeX', () => {
    const table = {
      rows: [
        ['', 'F1', 'Δ'],
        ['-1.5', '60.0 ± 1.0', '-1.5'],
      ],
      nameColumns: 1,
    }
    expect(formatTable(table, 'csv')).toContain(`"'-1.5","60.0 ± 1.0",-1.5`)
    expect(formatTable(table, 'latex')).toMatch(/^[\n -~]+$/)
  })

  test('imported predictions are paired with every seed', () => {
    const imported = [{ fold: 0, seed: null, value: 0.6 }]
    expect(compareRuns(imported, bySeed(first))).toEqual(pairedTest(first.map(value => [0.6, value])))
  })
})
