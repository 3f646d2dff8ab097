import { costOf, type GestureCounts, sumGestures } from '#learning'
import type { JobSurroundings } from '../run-job.ts'
import { arms, type ByArm, effortCounter } from './effort.ts'
import { lastQuarter, replayLoop, type Simulation } from './replay.ts'

export { replayLoop, type Simulation }

export interface SimulatedRound {
  readonly documents: number
  /** The share of the text that had been labelled before it. */
  readonly from: number
  /** Of the model in use, from 0 to 1. */
  readonly f1: number | null
  readonly gestures: ByArm<number>
}

export interface SimulationResult {
  readonly gestures: ByArm<number>
  /** The same, over the last quarter of the text. */
  readonly lastQuarter: ByArm<number>
  /** How often each gesture was made. */
  readonly counts: ByArm<GestureCounts>
  readonly rounds: readonly SimulatedRound[]
}

const byArm = <Value>(valueFor: (arm: (typeof arms)[number]) => Value) =>
  Object.fromEntries(arms.map(arm => [arm, valueFor(arm)])) as ByArm<Value>

/** Labels the whole corpus in each of three ways. */
export async function simulate(
  simulation: Simulation,
  surroundings: JobSurroundings,
  onRound?: (round: SimulatedRound) => void,
): Promise<SimulationResult> {
  const count = effortCounter(simulation, surroundings)
  const rounds: SimulatedRound[] = []
  const counted: ByArm<GestureCounts>[] = []
  for await (const round of replayLoop(simulation, surroundings)) {
    const counts = await count(round)
    counted.push(counts)
    const { documents, from, f1 } = round
    rounds.push({ documents: documents.length, from, f1, gestures: byArm(arm => costOf(counts[arm])) })
    onRound?.(rounds.at(-1)!)
  }
  const since = (share: number) =>
    byArm(arm => rounds.reduce((sum, round) => sum + (round.from >= share ? round.gestures[arm] : 0), 0))
  return {
    gestures: since(0),
    lastQuarter: since(lastQuarter),
    counts: byArm(arm => sumGestures(counted.map(counts => counts[arm]))),
    rounds,
  }
}
