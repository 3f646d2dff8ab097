// The labelling loop on three corpora: the gestures that suggestions save, and the text that the strategy saves.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { defaultStrategy, type Strategy } from '#learning'
import { meanOf } from '#metrics'
import { folderParts, replayLoop, type SimulatedRound, type SimulationResult, simulate } from '#trainer'
import { readSimulation } from '../../apps/cli/src/simulate.ts'
import { atLeast, atMost, type BenchContext, type Figure, measured } from '../benchmark.ts'
import { type Line, type Panel, plotOf } from './plot.ts'

const CORPORA = ['cec', 'duee', 'conll04']
const SEEDS = [1, 2, 3]
const HALF = 0.5
const [BLUE, GREY] = ['#1c64d8', '#7a828a']

type Progress = Pick<SimulatedRound, 'from' | 'f1'>

async function runSeed({ corpus, scratch, saved, log }: BenchContext, name: string, seed: number) {
  // One thread, so that the figures are the same on any number of cores.
  const surroundings = { device: 'cpu', threads: 1, parts: folderParts(scratch) } as const
  function read(strategy: Strategy) {
    log(`${name}, seed ${seed}, ${strategy}`)
    return readSimulation(corpus('bench', name), { seed, strategy, scoreOn: 'test' })
  }
  const random = await saved(`effort-${name}-random-${seed}`, async () => {
    const rounds: Progress[] = []
    for await (const { from, f1 } of replayLoop(await read('random'), surroundings)) {
      rounds.push({ from, f1 })
      if (from >= HALF) break
    }
    return rounds
  })
  const chosen = await saved(`effort-${name}-${defaultStrategy}-${seed}`, async () =>
    simulate(await read(defaultStrategy), surroundings),
  )
  return { random, chosen }
}

const mean = <Item>(items: readonly Item[], value: (item: Item) => number) => meanOf(items.map(value))!

/** A run's F1 at a share of the text, on the straight lines between its rounds. */
function f1At(rounds: readonly Progress[], share: number): number {
  const next = rounds.findIndex(round => round.from >= share)
  if (next <= 0) return rounds.at(next)!.f1 ?? 0
  const [a, b] = [rounds[next - 1]!, rounds[next]!]
  return (a.f1 ?? 0) + (((b.f1 ?? 0) - (a.f1 ?? 0)) * (share - a.from)) / (b.from - a.from)
}

const SHARES = Array.from({ length: 151 }, (_, i) => i / 200)

const meanCurve = (runs: readonly (readonly Progress[])[], until = 1): Line['points'] =>
  SHARES.filter(share => share <= until).map(share => [share, mean(runs, rounds => f1At(rounds, share))])

/** If the curve never reaches the F1, the whole text stands for what it needs. */
const textSaved = (curve: Line['points'], f1: number) =>
  100 * (1 - (curve.find(([, reached]) => reached >= f1)?.[0] ?? 1) / HALF)

function effortLine(results: readonly SimulationResult[], arm: 'lexicon' | 'assisted'): Line['points'] {
  const roundAt = ({ rounds }: SimulationResult, share: number) => rounds.findLast(round => round.from <= share)!
  return [...SHARES, 0.76, 1].map(share => [
    share,
    mean(results, result => roundAt(result, share).gestures[arm] / roundAt(result, share).gestures.manual),
  ])
}

function report(name: string, runs: readonly Awaited<ReturnType<typeof runSeed>>[]) {
  const results = runs.map(run => run.chosen)
  const effort = (part: 'gestures' | 'lastQuarter', arm: 'lexicon' | 'assisted') =>
    mean(results, result => (100 * result[part][arm]) / result[part].manual)
  const random = meanCurve(
    runs.map(run => run.random),
    HALF,
  )
  const chosen = meanCurve(results.map(result => result.rounds))
  const bar = random.at(-1)![1]
  const bySeed = runs.map(run => textSaved(meanCurve([run.chosen.rounds]), f1At(run.random, HALF)))
  const figures = [
    atMost(`${name} gestures with suggestions`, effort('gestures', 'assisted'), '%', 60),
    atMost(`${name} gestures with suggestions, last quarter`, effort('lastQuarter', 'assisted'), '%', 50),
    measured(`${name} gestures with the lexicon alone`, effort('gestures', 'lexicon'), '%'),
    measured(`${name} gestures with the lexicon alone, last quarter`, effort('lastQuarter', 'lexicon'), '%'),
    measured(`${name} random order at half of the text`, 100 * bar, 'F1'),
    measured(`${name} default strategy at half of the text`, 100 * chosen[random.length - 1]![1], 'F1'),
    atLeast(`${name} less text for random order's F1`, textSaved(chosen, bar), '%', 30),
    measured(`${name} less text, worst seed`, Math.min(...bySeed), '%'),
    measured(`${name} less text, best seed`, Math.max(...bySeed), '%'),
  ]
  const gestures: Panel = {
    title: `${name}: gestures, % of those by hand`,
    lines: [
      { name: 'Lexicon alone', color: GREY, points: effortLine(results, 'lexicon') },
      { name: 'Lexicon and model', color: BLUE, points: effortLine(results, 'assisted') },
    ],
  }
  const scores: Panel = {
    title: `${name}: test F1`,
    lines: [
      { name: 'Default strategy', color: BLUE, points: chosen },
      { name: 'Random order', color: GREY, points: random },
    ],
  }
  return { figures, gestures, scores }
}

export async function loopFigures(context: BenchContext): Promise<Figure[]> {
  const runs = new Map(CORPORA.map(name => [name, [] as Awaited<ReturnType<typeof runSeed>>[]]))
  for (const seed of SEEDS) for (const [name, own] of runs) own.push(await runSeed(context, name, seed))
  const reports = Array.from(runs, ([name, own]) => report(name, own))
  const path = join(context.rows ?? '.', 'effort.svg')
  writeFileSync(path, plotOf([reports.map(each => each.gestures), reports.map(each => each.scores)]))
  context.log(`The plot is in ${path}.`)
  return reports.flatMap(each => each.figures)
}
