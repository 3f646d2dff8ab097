export type TrainingMode = 'quick' | 'full'

export const minQuickDocuments = 3
export const minFullDocuments = 30
/** A full run is repeated when the training set has grown by this factor, or by the second if the last was fruitless. */
const fullGrowth = { usual: 1.5, afterFruitless: 2.5 }

const minute = 60_000
const maxRest = 2 * minute
const maxBackOff = 60 * minute

export interface PastRun {
  readonly mode: TrainingMode
  readonly failed: boolean
  /** Its checkpoint scored no higher than the one in use. */
  readonly fruitless?: boolean
  /** The loop's, when the run took its data. */
  readonly workRevision: number
  readonly trainDocuments: number
  readonly startedAt: number | null
  /** `null` while it waits or runs. */
  readonly endedAt: number | null
}

/** Times are in milliseconds. */
export interface LoopState {
  readonly trainDocuments: number
  /** Goes up whenever the examples, the schema or the settings change. */
  readonly workRevision: number
  /** Whether a checkpoint of today's encoder is in use. */
  readonly hasCheckpoint: boolean
  /** Failures before this time are forgiven. */
  readonly reconfiguredAt: number
  /** The latest runs of each mode with today's encoder, newest first. */
  readonly runs: readonly PastRun[]
}

export interface PlannedRun {
  readonly mode: TrainingMode
  readonly notBefore: number
}

function failuresInARow(runs: readonly PastRun[], since: number): number {
  const streak = runs.findIndex(run => !run.failed || run.endedAt! <= since)
  return streak < 0 ? runs.length : streak
}

/** A run rests as long as it worked, so that training takes at most half of a machine that annotators share. */
function planQuick(state: LoopState, runs: readonly PastRun[]): PlannedRun[] {
  const [last] = runs
  if (state.trainDocuments < minQuickDocuments) return []
  if (!last) return [{ mode: 'quick', notBefore: 0 }]
  if (last.endedAt === null || last.workRevision >= state.workRevision) return []
  const failures = failuresInARow(runs, state.reconfiguredAt)
  const worked = last.failed ? 0 : last.endedAt - (last.startedAt ?? last.endedAt)
  const pause = failures > 0 ? Math.min(minute * 2 ** (failures - 1), maxBackOff) : Math.min(worked, maxRest)
  return [{ mode: 'quick', notBefore: last.endedAt + pause }]
}

export type LastFullRun = Pick<PastRun, 'trainDocuments' | 'fruitless'>

export function isFullWorthIt(trainDocuments: number, last?: LastFullRun): boolean {
  const growth = last?.fruitless ? fullGrowth.afterFruitless : fullGrowth.usual
  return trainDocuments >= Math.max(minFullDocuments, (last?.trainDocuments ?? 0) * growth)
}

/** A run that failed or was cancelled counts as done, so it is not tried again until there is much more to learn. */
function planFull(state: LoopState, [last]: readonly PastRun[]): PlannedRun[] {
  const due = state.hasCheckpoint && isFullWorthIt(state.trainDocuments, last) && last?.endedAt !== null
  return due ? [{ mode: 'full', notBefore: 0 }] : []
}

/** The runs to start, if nothing changes meanwhile. Quick and full runs go side by side, one of each at most. */
export function planRuns(state: LoopState): PlannedRun[] {
  const runsOf = (mode: TrainingMode) => state.runs.filter(run => run.mode === mode)
  return [...planQuick(state, runsOf('quick')), ...planFull(state, runsOf('full'))]
}
