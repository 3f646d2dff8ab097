/** Counts that can be added across documents; ratios are derived last. */
export interface Tally {
  readonly hits: number
  readonly spurious: number
  readonly missed: number
}

/** An `argument` matches in event type, role and span; an `attachedArgument` in its trigger too. */
export type Layer = 'entity' | 'trigger' | 'argument' | 'attachedArgument' | 'relation' | 'eventRelation' | 'class'

export type LayerTallies = Readonly<Partial<Record<Layer, Tally>>>
