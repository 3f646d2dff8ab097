/** Counts that can be added across documents; ratios are derived last. */
export interface Tally {
  readonly hits: number
  readonly spurious: number
  readonly missed: number
}

/** An `argument` matches in event type, role and span; an `attachedArgument` in its trigger too. */
export type Layer = 'entity' | 'trigger' | 'argument' | 'attachedArgument' | 'relation' | 'eventRelation' | 'class'

export type LayerTallies = Readonly<Partial<Record<Layer, Tally>>>

export const LAYERS: readonly Layer[] = [
  'entity',
  'trigger',
  'argument',
  'attachedArgument',
  'relation',
  'eventRelation',
  'class',
]

/** Identification ignores a mark's own label and a relation's direction. An argument still needs its event's type. */
export const TASKS = ['classification', 'identification'] as const
export type Task = (typeof TASKS)[number]

export type TaskTallies = Readonly<Record<Task, LayerTallies>>

export const emptyTally: Tally = { hits: 0, spurious: 0, missed: 0 }

export const addTallies = (a: Tally, b: Tally): Tally => ({
  hits: a.hits + b.hits,
  spurious: a.spurious + b.spurious,
  missed: a.missed + b.missed,
})

export function sumLayerTallies(all: Iterable<LayerTallies>): LayerTallies {
  const sum: Partial<Record<Layer, Tally>> = {}
  for (const tallies of all) {
    for (const layer of LAYERS) {
      const tally = tallies[layer]
      if (tally) sum[layer] = addTallies(sum[layer] ?? emptyTally, tally)
    }
  }
  return sum
}

/** A share from 0 to 1, or null when there is nothing to take a share of. */
export const ratio = (part: number, whole: number) => (whole === 0 ? null : part / whole)

export const precision = ({ hits, spurious }: Tally) => ratio(hits, hits + spurious)

export const recall = ({ hits, missed }: Tally) => ratio(hits, hits + missed)

export const f1 = ({ hits, spurious, missed }: Tally) => ratio(2 * hits, 2 * hits + spurious + missed)

/** The mean of the values that are defined. */
export function meanOf(values: readonly (number | null)[]): number | null {
  const defined = values.filter(value => value !== null)
  return ratio(
    defined.reduce((sum, value) => sum + value, 0),
    defined.length,
  )
}

/** One figure for a model: the mean F1 of the layers in which the gold has something. */
export const meanF1 = (tallies: LayerTallies) =>
  meanOf(Object.values(tallies).map(tally => (tally.hits + tally.missed > 0 ? f1(tally) : null)))
