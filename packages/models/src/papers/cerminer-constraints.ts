/** CERMiner's constraints as losses. Each takes the log-probabilities of the ties, as [pairs, ties], and gives a sum. */
import {
  type ChainRule,
  groupBy,
  liveRules,
  type Random,
  reverseTie,
  ruleBook,
  type Schema,
  shuffled,
  type Tie,
} from '#core'
import { allocate, linkFeeds, relatedKinds } from '#suggest'
import { add, exp, gather, log, matMul, maximum, mul, neg, relu, sub, sum, type Tensor, total } from '#tensor'
import { inputsOf } from '../inputs.ts'
import type { LessonPassage } from '../targets.ts'
import { ofOppositePair, selector } from './cerminer-ties.ts'

/** Chains grow with the cube of a passage's events, so a step sees at most this many. */
const mostChains = 2048

export const constraintInputs = (ties: number) =>
  ({
    /** 1 for the ties outside those that the types of a pair's ends imply. */
    unlisted: ['float32', 'pairs', ties],
    /** 1 for the ties that those types exclude. */
    excluded: ['float32', 'pairs', ties],
    /** For each three events P, H and M: the pairs (P, H), (H, M) and (P, M). */
    chainFirst: ['int32', 'chains'],
    chainSecond: ['int32', 'chains'],
    chainAcross: ['int32', 'chains'],
    /** 0 for the one entry of a batch without chains. */
    chainReal: ['float32', 'chains', 1],
  }) as const

const inputsFor = (logShares: Tensor) => inputsOf(constraintInputs(logShares.shape[1] as number))

export const safeLog = (share: Tensor) => log(maximum(share, 1e-6))

/**
 * Equation 14, for the pairs and ties where `chosen` is 1, with each term weighed by the gap between its two
 * probabilities. Unweighed, it pulls as hard on a tie that both readings dismiss, and the model gives every pair one answer.
 */
export function symmetryLoss(schema: Schema, ties: readonly Tie[], logShares: Tensor, chosen: Tensor): Tensor {
  const converse = selector(ties, ties, (a, b) => a === reverseTie(schema, b))
  const opposite = matMul(ofOppositePair(logShares), converse)
  return total(mul(mul(sub(logShares, opposite), sub(exp(logShares), exp(opposite))), chosen))
}

/** A chain rule as implications, each with the ties that satisfy it. "Not this" is "one of the others". */
function implicationsOf({ first, second, oneOf, never = [] }: ChainRule, ties: readonly Tie[]) {
  if (!ties.includes(first) || !ties.includes(second)) return []
  const excluding = never.map(excluded => ties.filter(tie => tie !== excluded))
  return [ties.filter(tie => oneOf?.includes(tie)), ...excluding]
    .filter(allowed => allowed.length > 0 && allowed.length < ties.length)
    .map(allowed => ({ first, second, allowed }))
}

/** Equations 15 to 17, as a hinge. Nothing if the schema has no chain rule about these ties. */
export function conjunctionLoss(schema: Schema, ties: readonly Tie[], logShares: Tensor): Tensor | undefined {
  const implications = liveRules(schema).flatMap(rule => (rule.kind === 'chain' ? implicationsOf(rule, ties) : []))
  if (implications.length === 0) return undefined
  const { chainFirst, chainSecond, chainAcross, chainReal } = inputsFor(logShares)
  const premise = (pairs: typeof chainFirst, place: 'first' | 'second') =>
    matMul(
      gather(logShares, pairs),
      selector(ties, implications, (tie, implication) => implication[place] === tie),
    )
  const satisfying = selector(ties, implications, (tie, { allowed }) => allowed.includes(tie))
  const conclusion = gather(safeLog(matMul(exp(logShares), satisfying)), chainAcross)
  return total(mul(relu(sub(add(premise(chainFirst, 'first'), premise(chainSecond, 'second')), conclusion)), chainReal))
}

/** Equation 18, where "one of these" is the sum of their probabilities. */
export const inferringLoss = (logShares: Tensor) =>
  neg(total(safeLog(sum(mul(exp(logShares), sub(1, inputsFor(logShares).unlisted)), -1))))

/** Equation 19. */
export const excludingLoss = (logShares: Tensor) =>
  neg(total(mul(safeLog(sub(1, exp(logShares))), inputsFor(logShares).excluded)))

type Pair = ReturnType<typeof linkFeeds<LessonPassage['nodes'][number]>>['pairs'][number]

/** What the rules for a pair's types say of it. Beyond its reach, a rule that demands a relation allows none too. */
function verdictOn(schema: Schema, ties: readonly Tie[], [{ node: from, passage }, { node: to }]: Pair) {
  const { sentence } = passage.layout
  const apart = Math.abs(sentence[from.first]! - sentence[to.first]!)
  const rules = ruleBook(schema).between(from.label, to.label)
  const unlisted = ties.map(tie =>
    rules.some(({ oneOf, reach = 0 }) => oneOf && !oneOf.includes(tie) && (tie !== 'none' || apart <= reach)),
  )
  return {
    // Rules that leave no tie at all are in conflict, and teach nothing.
    unlisted: unlisted.includes(false) ? unlisted : [],
    excluded: ties.map(tie => rules.some(({ never }) => never?.includes(tie))),
  }
}

/** The pairs are in the order of `joint`'s. */
export function constraintFeeds(schema: Schema, ties: readonly Tie[], passages: LessonPassage[], random: Random) {
  const { pairs } = linkFeeds(passages, relatedKinds(schema))
  const ofEvents = pairs
    .map((pair, row) => ({ row, pair, from: pair[0].index, to: pair[1].index }))
    .filter(({ pair }) => pair[0].node.kind === 'event')
  const leaving = groupBy(ofEvents, ({ from }) => from)
  const rowOf = new Map(ofEvents.map(({ row, from, to }) => [`${from} ${to}`, row]))
  const all = ofEvents.flatMap(first =>
    leaving.get(first.to)!.flatMap(second => {
      const across = rowOf.get(`${first.from} ${second.to}`)
      return across === undefined ? [] : [{ first: first.row, second: second.row, across }]
    }),
  )
  const chains = all.length > mostChains ? shuffled(all, random).slice(0, mostChains) : all

  const feeds = allocate(constraintInputs(ties.length), { pairs: pairs.length, chains: chains.length })
  for (const { row, pair } of ofEvents) {
    const { unlisted, excluded } = verdictOn(schema, ties, pair)
    feeds.unlisted.data.set(unlisted.map(Number), row * ties.length)
    feeds.excluded.data.set(excluded.map(Number), row * ties.length)
  }
  feeds.chainFirst.data.set(chains.map(chain => chain.first))
  feeds.chainSecond.data.set(chains.map(chain => chain.second))
  feeds.chainAcross.data.set(chains.map(chain => chain.across))
  feeds.chainReal.data.fill(1, 0, chains.length)
  return feeds
}
