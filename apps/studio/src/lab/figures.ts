/** What the lab's tables show of an experiment. */
import type { Experiment, LabSystem, Trial } from '#api'
import { LAYERS, type Layer, type Measured, type Spread, type Tally, type Task } from '#metrics'

export type Measure = (tally: Tally) => number | null

export const isUnderway = ({ state }: Trial) => state === 'queued' || state === 'running'

export const trialsIn = ({ systems }: Experiment) => systems.flatMap(system => system.trials)

/** The layers that the test documents have, without the one that was given, and without classes if no one predicts any. */
export function layersOf(experiment: Experiment): Layer[] {
  const given =
    experiment.design.given && ({ entities: 'entity', triggers: 'trigger' } as const)[experiment.design.given]
  const talliesOf = (layer: Layer) => trialsIn(experiment).flatMap(({ scores }) => scores?.classification[layer] ?? [])
  return LAYERS.filter(layer => {
    const tallies = talliesOf(layer)
    const predicted = layer !== 'class' || tallies.some(({ hits, spurious }) => hits + spurious > 0)
    return layer !== given && predicted && tallies.some(({ hits, missed }) => hits + missed > 0)
  })
}

export const measured = ({ trials }: LabSystem, layer: Layer, task: Task, measure: Measure): Measured[] =>
  trials.map(({ fold, seed, scores }) => {
    const tally = scores?.[task][layer]
    return { fold, seed, value: tally ? measure(tally) : null }
  })

/** In percent, without the sign, as papers print it. */
export const points = (share: number | null | undefined) => (share == null ? '–' : (100 * share).toFixed(1))

export const spreadText = (spread: Spread | null) =>
  spread?.deviation == null ? points(spread?.mean) : `${points(spread.mean)} ± ${points(spread.deviation)}`

export const pText = (p: number | null | undefined) => (p == null ? '–' : p < 0.001 ? '< 0.001' : p.toFixed(3))

/** The value if it is still on offer, and otherwise the first that is. */
export const offered = <Value>(wanted: Value | undefined, values: readonly Value[]) =>
  values.find(value => value === wanted) ?? values[0]
