import { expect, test } from 'vitest'
import { type Rule, type Schema, seededRandom } from '#core'
import { linkFeeds } from '#suggest'
import { gradients, input, log, parameter, scalar, type Tensor } from '#tensor'
import { floats, ints, open } from '../../tensor/test/run.ts'
import { outputsOf } from '../src/lesson.ts'
import { balanced } from '../src/papers/cerminer.ts'
import {
  conjunctionLoss,
  constraintFeeds,
  excludingLoss,
  inferringLoss,
  symmetryLoss,
} from '../src/papers/cerminer-constraints.ts'
import { relationShares, tiesOf, tieTargets } from '../src/papers/cerminer-ties.ts'
import { pairLoss } from '../src/papers/pairs.ts'

const named = (id: string) => ({ id, name: id, since: 0 })
const ruled = (...rules: Rule[]): Schema => ({
  revision: 0,
  labels: [
    ...['P', 'H', 'M'].map(id => ({ ...named(id), kind: 'event' as const, roles: [] })),
    { ...named('Causes'), kind: 'relation', joins: 'event' },
    { ...named('In'), kind: 'relation', joins: 'entity' },
    { ...named('With'), kind: 'relation', joins: 'either', symmetric: true },
  ],
  rules,
})
const setup = { schema: ruled(), outputs: outputsOf(ruled()), settings: {}, dictionaries: [] }
const [ce, ec, ac, nr] = ['>Causes', '<Causes', '>With', 'none'] as const
const ties = [ce, ec, ac, nr]

/** One event of each type. M is in the next sentence. */
const passage = {
  layout: { windows: [{ from: 0, ids: new Int32Array(3) }], sentence: [0, 0, 1], clause: [0, 0, 1] },
  windows: [{ from: 0, ids: new Int32Array(3) }],
  from: 0,
  own: 1,
  nodes: ['P', 'H', 'M'].map((label, at) => ({ kind: 'event', label, window: 0, first: at, last: at, firm: true })),
}

/** The probabilities of CE, EC, AC and NR. */
const shares = {
  PH: [0.8, 0.05, 0.05, 0.1],
  HP: [0.05, 0.4, 0.05, 0.5],
  PM: [0.1, 0.1, 0.6, 0.2],
  MP: [0.1, 0.1, 0.6, 0.2],
  HM: [0.05, 0.05, 0.7, 0.2],
  MH: [0.05, 0.05, 0.7, 0.2],
}
const sharesInput = input('shares', 'float32', ['pairs', 4])
const logShares = log(sharesInput)

async function valuesOf(result: Tensor, schema = setup.schema, more = {}) {
  const passages = [passage]
  const feeds = {
    ...linkFeeds(passages, new Set(['event'])).feeds,
    ...constraintFeeds(schema, ties, passages, seededRandom(0)),
    shares: { data: Float32Array.from(Object.values(shares).flat()), dims: [6, 4] },
    ...more,
  }
  const session = await open({ result })
  const tensorOf = ({ data, dims }) => (data instanceof Int32Array ? ints : floats)(data, dims)
  const outputs = await session.run(Object.fromEntries(session.inputNames.map(name => [name, tensorOf(feeds[name])])))
  return [...outputs.result.data]
}

const expectLoss = async (wanted: number, ...given: Parameters<typeof valuesOf>) =>
  expect((await valuesOf(...given))[0]).toBeCloseTo(wanted, 4)

test('the classes are each relation between events, in each direction that it has, and none', () => {
  expect(tiesOf(setup)).toEqual(ties)
})

test('the annotation loss teaches a cause from both ends, and weighs the labels', async () => {
  const related = { data: new Float32Array(18).fill(1, 0, 1), dims: [6, 3] }
  const judged = { data: new Float32Array(18).fill(1), dims: [6, 3] }
  const weights = parameter('weights', [4], Float32Array.of(2, 2, 2, 1), 0)
  const loss = pairLoss(logShares, weights, tieTargets(setup, ties))
  await expectLoss(-2 * Math.log(0.8) - 2 * Math.log(0.4) - 4 * Math.log(0.2), loss, setup.schema, { related, judged })
})

test('the symmetry loss compares each tie with its converse in the opposite pair', async () => {
  const eachWay = (0.8 - 0.4) * Math.log(0.8 / 0.4) + (0.5 - 0.1) * Math.log(0.5 / 0.1)
  await expectLoss(2 * eachWay, symmetryLoss(setup.schema, ties, logShares, scalar(1)))
})

test('the conjunction loss is paid only where the premises are likelier than the conclusion', async () => {
  const lossUnder = (said: object) => {
    const schema = ruled({ kind: 'chain', first: ce, second: ac, ...said })
    return [conjunctionLoss(schema, ties, logShares)!, schema] as const
  }
  // P causes H, which goes with M: 0.8 x 0.7. No other chain's premises reach 0.1.
  await expectLoss(Math.log(0.56 / 0.2), ...lossUnder({ oneOf: [nr] }))
  await expectLoss(Math.log(0.56 / (0.1 + 0.2)), ...lossUnder({ oneOf: [ce, nr] }))
  await expectLoss(Math.log(0.56 / (1 - 0.6)), ...lossUnder({ never: [ac] }))
  await expectLoss(0, ...lossUnder({ oneOf: [ce, ac] }))
  expect(conjunctionLoss(setup.schema, ties, logShares)).toBeUndefined()
})

test('the inferring loss adds up the ties that a rule allows, from both ends of the pair', async () => {
  const allows = ruled({ kind: 'pair', from: 'P', to: 'H', oneOf: [ce, nr] })
  await expectLoss(-Math.log(0.8 + 0.1) - Math.log(0.4 + 0.5), inferringLoss(logShares), allows)
  const demand = { kind: 'pair', from: 'H', to: 'M', oneOf: [ac] } as const
  await expectLoss(-2 * Math.log(0.7 + 0.2), inferringLoss(logShares), ruled(demand))
  await expectLoss(-2 * Math.log(0.7), inferringLoss(logShares), ruled({ ...demand, reach: 1 }))
})

test('the excluding loss is paid for each tie that a rule forbids', async () => {
  const forbids = ruled({ kind: 'pair', from: 'H', to: 'P', never: [ec, ac] })
  const wanted = -Math.log(1 - 0.4) - Math.log(1 - 0.8) - 2 * Math.log(1 - 0.05)
  await expectLoss(wanted, excludingLoss(logShares), forbids)
})

test("a relation's probability is the mean of the pair's two readings", async () => {
  const found = await valuesOf(relationShares(setup, ties, sharesInput))
  expect(found.slice(0, 6)).toEqual([0.6, 0, 0.05, 0.05, 0, 0.05].map(share => expect.closeTo(share, 5)))
})

test('a loss weight starts at 1, keeps within its bounds, and rests where the weighted loss is 1 a pair', async () => {
  async function at(value: number) {
    const trust = parameter('trust', [], Float32Array.of(value), 1)
    const loss = balanced(scalar(3), trust, scalar(6))
    return { weight: (await valuesOf(loss))[0] / 3, slope: (await valuesOf(gradients(loss, [trust])[0]))[0] }
  }
  expect(await at(0)).toEqual({ weight: 1, slope: expect.closeTo((3 - 6) * Math.LN10, 4) })
  expect(await at(Math.atanh(Math.log10(2)))).toEqual({ weight: expect.closeTo(2, 4), slope: expect.closeTo(0, 4) })
  expect([(await at(-20)).weight, (await at(20)).weight]).toEqual([expect.closeTo(0.1, 4), expect.closeTo(10, 3)])
})
