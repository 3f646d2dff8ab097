import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import {
  bootstrap,
  f1,
  judgeAgainst,
  maskDisputes,
  meanF1,
  precision,
  recall,
  scoreSheet,
  sumLayerTallies,
  tallyByLabel,
} from '#metrics'
import { anySheet, argument, entity, event, relation, schema } from './fixtures.ts'

const tally = (hits: number, spurious: number, missed: number) => ({ hits, spurious, missed })

describe('scoring', () => {
  test('an argument on the wrong trigger is right only without its trigger', () => {
    const gold = [event('e', 'Quake', 0, 2), argument('e', 'Where', 5, 7)]
    const predicted = [event('x', 'Quake', 9, 11), argument('x', 'Where', 5, 7)]
    expect(scoreSheet(schema, { marks: gold }, predicted)).toEqual({
      trigger: tally(0, 1, 1),
      argument: tally(1, 0, 0),
      attachedArgument: tally(0, 1, 1),
    })
  })

  test('direction counts unless the relation is symmetric', () => {
    const events = [event('a', 'Quake', 0, 2), event('b', 'Fire', 4, 6)]
    const gold = [...events, relation('Causes', 'a', 'b'), relation('With', 'a', 'b')]
    const judged = judgeAgainst(schema, { marks: gold })([
      ...events,
      relation('Causes', 'b', 'a'),
      relation('With', 'b', 'a'),
    ])
    expect(tallyByLabel(judged).get('With')).toEqual({ eventRelation: tally(1, 0, 0) })
    expect(tallyByLabel(judged).get('Causes')).toEqual({ eventRelation: tally(0, 1, 1) })
  })

  test('a label added after the gold was finished is neither right nor wrong', () => {
    const predicted = [entity('a', 'Late', 0, 2), entity('b', 'Place', 3, 5), relation('Causes', 'a', 'b')]
    expect(scoreSheet(schema, { marks: [], schemaRevision: 0 }, predicted)).toEqual({ entity: tally(0, 1, 0) })
    expect(scoreSheet(schema, { marks: [], schemaRevision: 1 }, predicted).entity).toEqual(tally(0, 2, 0))
  })

  test('a claim made twice is judged once, with its better score', () => {
    const twins = [0.4, 0.9, 0.6].map((score, i) => ({ ...event(`e${i}`, 'Quake', 0, 2), score }))
    expect(judgeAgainst(schema, { marks: [] })(twins).map(each => each.mark.score)).toEqual([0.9])
  })

  test('no annotator is wrong against the example that masks their disputes', () => {
    fc.assert(
      fc.property(fc.array(anySheet, { minLength: 1, maxLength: 3 }), sheets => {
        const example = maskDisputes(
          schema,
          sheets.map(marks => ({ marks })),
        )
        for (const sheet of sheets)
          expect(judgeAgainst(schema, example)(sheet).filter(each => each.outcome !== 'hits')).toEqual([])
      }),
    )
  })

  test('a label that one annotator did not have yet is no dispute', () => {
    const masked = maskDisputes(schema, [
      { marks: [entity('a', 'Place', 0, 2)], schemaRevision: 0 },
      { marks: [entity('a', 'Late', 4, 6)], schemaRevision: 1 },
    ])
    expect(masked.marks.filter(mark => masked.disputed!.includes(mark.id)).map(mark => mark.label)).toEqual(['Place'])
    expect(masked.schemaRevision).toBe(1)
  })

  test('ratios are derived from summed counts, and are null without data', () => {
    const sum = sumLayerTallies([{ entity: tally(3, 1, 0) }, { entity: tally(0, 0, 3), trigger: tally(0, 2, 0) }])
    expect([precision(sum.entity!), recall(sum.entity!), f1(sum.entity!)]).toEqual([0.75, 0.5, 0.6])
    expect(recall(sum.trigger!)).toBeNull()
    expect(meanF1(sum)).toBe(0.6)
  })
})

describe('the bootstrap', () => {
  const mean = (values: readonly number[]) => values.reduce((a, b) => a + b) / values.length
  const coins = Array.from({ length: 400 }, (_, i) => i % 2)

  test('matches the normal interval of a mean, and repeats for a seed', () => {
    const interval = bootstrap(coins, mean)!
    expect(interval.low).toBeCloseTo(0.5 - 1.96 * 0.025, 2)
    expect(interval.high).toBeCloseTo(0.5 + 1.96 * 0.025, 2)
    expect(bootstrap(coins, mean)).toEqual(interval)
  })

  test('gives no interval for one document or an undefined statistic', () => {
    expect(bootstrap([1], mean)).toBeNull()
    expect(bootstrap(coins, () => null)).toBeNull()
  })
})
