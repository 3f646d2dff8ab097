import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { type Sheet, seededRandom } from '#core'
import {
  type AgreementDocument,
  type AgreementLayer,
  agreementReport,
  agreementTable,
  bootstrap,
  listDisagreements,
  methodsParagraph,
} from '#metrics'
import { anySheet, argument, classOf, documentOf, entity, event, relation, schema } from './fixtures.ts'

const layerOf = (layer: AgreementLayer, documents: readonly AgreementDocument[], rounds = 0) =>
  agreementReport(schema, documents, { rounds }).layers.find(each => each.layer === layer)!

/** One document for each word, with a letter for each annotator's class and a dot for someone who did not finish it. */
const rated = (table: string) =>
  table.split(' ').map(word => documentOf(Array.from(word, letter => (letter === '.' ? null : [classOf(letter)]))))

describe('published values', () => {
  test("Cohen's table of 1960", () => {
    const counts = { AA: 88, AB: 14, AC: 18, BA: 10, BB: 40, BC: 10, CA: 2, CB: 6, CC: 12 }
    const table = Object.entries(counts).flatMap(([pair, count]) => Array(count).fill(pair))
    expect(layerOf('class', rated(table.join(' '))).figures.cohen).toMatchObject({
      value: expect.closeTo(0.492, 3),
      items: 200,
    })
  })

  test("Krippendorff's binary example", () => {
    expect(layerOf('class', rated('BA BB AB AA AA AB AA AB AA AA')).figures.alpha!.value).toBeCloseTo(0.095, 3)
  })

  test("Krippendorff's unitizing example", () => {
    const unit = (label: string, start: number, length: number) =>
      entity(`${label}${start}`, label, start - 150, start - 150 + length)
    const both = [unit('Time', 180, 60), unit('Time', 300, 50)]
    const first = [unit('Place', 225, 70), unit('Place', 370, 30), ...both]
    const second = [unit('Place', 220, 80), unit('Place', 355, 20), unit('Place', 400, 20), ...both]
    const { figures, labels } = layerOf('entity', [documentOf([first, second], 300)])
    expect(labels.map(label => label.figures.unitizingAlpha!.value)).toEqual([expect.closeTo(0.7286, 4), 1])
    // The book's 0.8591 is 1 - 0.0144 / (0.0532 + 0.0490), from disagreements rounded to four places.
    expect(figures.unitizingAlpha!.value).toBeCloseTo(0.8591, 3)
  })
})

describe('values from scikit-learn, statsmodels and the krippendorff package', () => {
  test('a complete table', () => {
    const { figures, pairs, labels } = layerOf(
      'class',
      rated('BBD CCC BBB AAD DDD DDD CCC BCC AAA DDD AAC BBB DCD DDC CDD DDC CDC CCC'),
    )
    const close = (value: number) => expect.closeTo(value, 9)
    expect(pairs.map(pair => pair.figures.cohen!.value)).toEqual(
      [0.694915254237, 0.454545454545, 0.442477876106].map(close),
    )
    expect(figures.fleiss!.value).toEqual(close(0.52861299709))
    expect(figures.alpha!.value).toEqual(close(0.537342386033))
    expect(labels[0]!.figures.fleiss!.value).toEqual(close(0.671732522796))
  })

  test('a table with gaps', () => {
    expect(
      layerOf('class', rated('BCB. ..AC A.AA .AAA .CCC CA.C C.CC CB.. CC.C CCC. B..C AAAA CAA. AAA. BBBB ACCA')).figures
        .alpha!.value,
    ).toBeCloseTo(0.520630505331, 9)
  })
})

describe('units and misses', () => {
  test('entities are rated by character, so an annotator who marked nothing disagrees', () => {
    const marked = [entity('a', 'Place', 0, 4)]
    const { figures } = layerOf('entity', [
      documentOf([marked, marked], 10),
      documentOf([marked, []], 10),
      documentOf([marked, null]),
    ])
    // Observed 16/20; by chance 0.4 * 0.2 + 0.6 * 0.8.
    expect(figures.cohen).toMatchObject({ value: expect.closeTo(0.24 / 0.44, 9), items: 20, unit: 'character' })
    expect(figures.f1).toMatchObject({ value: expect.closeTo(2 / 3, 9), items: 3 })
  })

  test('an emoji is one character', () => {
    const document = { ...documentOf([[entity('a', 'Place', 2, 3)], []]), text: '😀𠮷县' }
    expect(layerOf('entity', [document]).figures.cohen!.items).toBe(3)
    expect([...listDisagreements(schema, [document])][0]!.sides[0]!.spans[0]!.text).toBe('县')
  })

  test('detection, type and role are told apart', () => {
    const first = [
      event('a', 'Quake', 0, 2),
      event('b', 'Fire', 4, 6),
      argument('a', 'Where', 10, 12),
      argument('b', 'When', 14, 16),
    ]
    const second = [event('a', 'Quake', 0, 2), event('b', 'Quake', 4, 6), argument('a', 'Where', 10, 13)]
    const documents = [documentOf([first, second])]
    expect(layerOf('triggerDetection', documents).figures.cohen!.value).toBe(1)
    expect(layerOf('eventType', documents).figures).toMatchObject({ cohen: { value: 0, items: 2 }, f1: { value: 0.5 } })
    expect(layerOf('argument', documents).figures).toMatchObject({
      cohen: { items: 20 },
      f1: { value: 0 },
      overlapF1: { value: 2 / 3 },
    })
  })

  test('relations are rated over the pairs of spans that both marked', () => {
    const shared = [0, 2, 4, 6].map(start => entity(`t${start}`, 'Place', start, start + 1))
    const first = [
      ...shared,
      relation('With', 't0', 't2'),
      relation('Causes', 't4', 't6'),
      entity('x', 'Time', 9, 10),
      relation('Causes', 'x', 't0'),
    ]
    const second = [...shared, relation('With', 't2', 't0'), relation('Causes', 't6', 't4')]
    const { figures } = layerOf('relation', [documentOf([first, second])])
    // Of six pairs, four are unlinked for both, one agrees and one is reversed.
    expect(figures.cohen).toMatchObject({ items: 6, value: expect.closeTo((5 / 6 - 17 / 36) / (1 - 17 / 36), 9) })
    expect(figures.f1!.value).toBe(0.4)
  })

  test('arguments swapped between two events on one trigger are a disagreement', () => {
    const twins = [
      event('x', 'Quake', 0, 2),
      event('y', 'Quake', 0, 2),
      argument('x', 'Where', 4, 5),
      argument('y', 'Where', 6, 7),
    ]
    const swapped = [
      [...twins, argument('x', 'When', 9, 10)],
      [...twins, argument('y', 'When', 9, 10)],
    ]
    expect(layerOf('argument', [documentOf(swapped)]).figures.f1!.value).toBeCloseTo(2 / 3, 9)
  })

  test('a label is unknown, not absent, in a set finished before it was added', () => {
    const late = [entity('a', 'Late', 0, 2)]
    const versions = [
      { annotator: 'ann0', marks: late },
      { annotator: 'ann1', marks: [], schemaRevision: 0 },
    ]
    const { figures, labels } = layerOf('entity', [{ ...documentOf([]), versions }, documentOf([late, late])])
    expect(figures.f1!.value).toBe(1)
    expect(labels[0]!.figures.cohen).toMatchObject({ value: 1, items: 20 })
  })

  test('an undefined figure says why', () => {
    expect(layerOf('class', rated('AA AA')).figures.cohen).toMatchObject({
      value: null,
      reason: 'oneCategory',
      interval: null,
    })
    expect(layerOf('relation', rated('AA')).figures).toMatchObject({
      alpha: { reason: 'noItems' },
      f1: { reason: 'noItems' },
    })
    expect(agreementReport(schema, []).layers[0]!.figures.cohen).toMatchObject({ value: null, reason: 'noItems' })
  })
})

describe('laws', () => {
  const anyDocuments = fc.array(fc.array(anySheet, { minLength: 2, maxLength: 3 }), { minLength: 1, maxLength: 4 })

  test('a pair has the figures that it would have alone', () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(anySheet, anySheet, anySheet), { minLength: 1, maxLength: 3 }), documents => {
        const report = (count: number) =>
          agreementReport(
            schema,
            documents.map(sheets => documentOf(sheets.slice(0, count))),
            { rounds: 0 },
          )
        const alone = report(2).layers
        report(3).layers.forEach(({ pairs }, i) => {
          expect(pairs[0]!.figures).toEqual(alone[i]!.pairs[0]!.figures)
        })
      }),
    )
  })

  test('equal versions agree fully, whatever the order of their marks', () => {
    fc.assert(
      fc.property(anySheet, (sheet: Sheet) => {
        const documents = [documentOf([sheet, sheet.toReversed()])]
        const figures = agreementReport(schema, documents, { rounds: 0 }).layers.flatMap(layer =>
          Object.values(layer.figures),
        )
        expect(figures.filter(({ value }) => value !== null && value !== 1)).toEqual([])
        expect([...listDisagreements(schema, documents)]).toEqual([])
      }),
      { numRuns: 500 },
    )
  })

  test('each cell of the confusion matrix opens as many disagreements as it counts', () => {
    fc.assert(
      fc.property(anyDocuments, all => {
        const documents = all.map(sheets => documentOf(sheets))
        for (const { layer, confusion } of agreementReport(schema, documents, { rounds: 0 }).layers)
          for (const { first, second, disagreed } of confusion)
            expect([...listDisagreements(schema, documents, { layer, cell: [first, second] })]).toHaveLength(disagreed)
      }),
      { numRuns: 40 },
    )
  })
})

describe('intervals and subsets', () => {
  const random = seededRandom(1)
  const agrees = Array.from({ length: 1200 }, (_, i) => random() < (i < 600 ? 0.6 : 0.9))
  const documents = agrees.map((same, i) => ({
    ...rated(i % 2 ? (same ? 'AA' : 'AB') : same ? 'BB' : 'BA')[0]!,
    finishedAt: i * 1000,
    assisted: i >= 600,
  }))
  const layer = layerOf('class', documents, 1000)

  test('resampling batches gives the interval that resampling documents does', () => {
    const direct = bootstrap(agrees, sample => sample.filter(Boolean).length / sample.length)!
    expect(layer.figures.f1!.interval).toEqual({
      low: expect.closeTo(direct.low, 2),
      high: expect.closeTo(direct.high, 2),
    })
  })

  test('figures are given over time, and with and without suggestions', () => {
    expect(layer.periods.map(period => period.figures.f1!.value! > 0.75)).toEqual([
      false,
      false,
      false,
      true,
      true,
      true,
    ])
    expect(layer.withoutSuggestions!.figures.cohen!.value).toBeCloseTo(0.2, 1)
    expect(layer.withSuggestions!.figures.cohen!.value).toBeCloseTo(0.8, 1)
  })

  test('the methods paragraph states both figures, their unit and their count', () => {
    const report = agreementReport(schema, documents, { rounds: 50 })
    const kappa = layer.withoutSuggestions!.figures.cohen!.value!.toFixed(3)
    expect(methodsParagraph(report)).toContain(`without suggestions (N = 600), Cohen's κ = ${kappa}`)
    expect(methodsParagraph(report)).toContain('each document (n = 1,200; a miss counts as a disagreement)')
    expect(methodsParagraph(report, 'zh')).toContain(`不显示模型建议的 600 篇文档上，Cohen κ = ${kappa}`)
  })
})

test("people's names stay text in every kind of table", () => {
  const versions = ['=1+1', 'a_b|c&"d"'].map((annotator, i) => ({ annotator, marks: [classOf(i ? 'A' : 'B')] }))
  const report = agreementReport(schema, [{ id: 'd', text: 'x', versions }])
  expect(agreementTable(report, 'pairs', 'csv')).toContain(`"'=1+1 / a_b|c&""d"""`)
  expect(agreementTable(report, 'pairs', 'markdown')).toContain('| =1+1 / a\\_b\\|c&"d" |')
  expect(agreementTable(report, 'pairs', 'latex')).toContain('& =1+1 / a\\_b\\textbar{}c\\&"d" &')
})
