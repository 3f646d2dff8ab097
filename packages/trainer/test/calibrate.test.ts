import { expect, test } from 'vitest'
import { type Mark, seededRandom } from '#core'
import { centredOnWork, chanceOf, logit, sigmoid } from '#suggest'
import { argument, entity, event, schema } from '../../core/test/sample.ts'
import { calibrate, trialsOf } from '../src/calibrate.ts'

const scored = (mark: Mark, score: number) => ({ ...mark, score })

/** Entities whose real chance of being right is `truth` of their score. The wrong ones are near misses or spurious. */
function trialsFor(label: string, count: number, truth: (score: number) => number, nearMisses = false) {
  const random = seededRandom(count)
  return Array.from({ length: count }).flatMap(() => {
    const suggested = scored(entity('s', label, 0), 0.06 + 0.93 * random())
    const miss = nearMisses ? [{ ...entity('g', label, 0), span: { start: 0, end: 2 } }] : []
    const marks = random() < truth(suggested.score) ? [entity('g', label, 0)] : miss
    return trialsOf(schema, { id: '', text: '', marks }, [suggested])
  })
}

const offered = (calibration, label: string, score: number) =>
  centredOnWork([scored(entity('s', label, 0), score)], calibration)[0]!

test('an overconfident score becomes the chance of being right', () => {
  const truth = (score: number) => sigmoid(0.5 * logit(score) - 0.7)
  const calibration = calibrate(trialsFor('Place', 3000, truth))
  for (const score of [0.2, 0.5, 0.9])
    expect(chanceOf(offered(calibration, 'Place', score), calibration)).toBeCloseTo(truth(score), 1)
})

test('a label whose mistakes are quick to mend is shown sooner than one whose mistakes must be rejected', () => {
  const honest = (score: number) => score
  const { labels } = calibrate([...trialsFor('Place', 1500, honest), ...trialsFor('Person', 1501, honest, true)])
  // Right saves 2 - 0.25 and wrong costs 1 + 0.25, so they balance at 5 in 12.
  expect(labels.Place!.threshold).toBeCloseTo(5 / 12, 1)
  expect(labels.Person!.threshold).toBeLessThan(0.2)
})

test('a label that is confidently wrong is not suggested, and the others still are', () => {
  const calibration = calibrate([...trialsFor('Place', 300, score => score), ...trialsFor('Person', 40, () => 0.05)])
  expect(calibration.labels.Person!.threshold).toBeNull()
  expect(offered(calibration, 'Person', 0.999).score).toBe(0)
  expect(offered(calibration, 'Place', 0.8).score).toBeGreaterThan(0.5)
})

test('without held-out documents, scores are taken at their word', () => {
  const calibration = calibrate([])
  expect(chanceOf(offered(calibration, 'Place', 0.7), calibration)).toBeCloseTo(0.7, 3)
  expect(calibration.stages.argument.threshold).toBeLessThan(calibration.stages.span.threshold!)
})

test('an argument is judged as if its trigger were settled, and disputed marks are not judged', () => {
  const marks = [event('e', 'Quake', 2), argument('a', 'When', 'e', 4), entity('d', 'Place', 0)]
  const suggested = [scored(marks[0]!, 0.4), scored(marks[1]!, 0.36), scored(marks[2]!, 0.9)]
  expect(trialsOf(schema, { id: '', text: '', marks, disputed: ['d'] }, suggested)).toMatchObject([
    { label: 'Quake', right: true, saving: 1.75 },
    { label: 'When', right: true, saving: 2.75, odds: expect.closeTo(logit(0.9)) },
  ])
})
