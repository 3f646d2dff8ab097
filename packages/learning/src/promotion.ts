import { bootstrap, type Interval, type LayerTallies, meanF1, sumLayerTallies } from '#metrics'

/** With fewer held-out documents than this, a score means nothing. */
export const minScoredDocuments = 10

/** One entry for each held-out document, in the same order for both models. */
export interface HeldOutTallies {
  readonly candidate: readonly LayerTallies[]
  readonly current?: readonly LayerTallies[]
}

export interface Promotion {
  readonly promote: boolean
  readonly scores: {
    readonly candidate: LayerTallies
    readonly previous: LayerTallies | null
    /** Of the candidate's mean F1. */
    readonly interval?: Interval
  } | null
}

/** The candidate wins unless a paired bootstrap over the held-out documents finds it worse. */
export function judgeCandidate({ candidate, current }: HeldOutTallies): Promotion {
  if (candidate.length < minScoredDocuments) return { promote: true, scores: null }
  const scores = {
    candidate: sumLayerTallies(candidate),
    previous: current ? sumLayerTallies(current) : null,
    interval: bootstrap(candidate, sample => meanF1(sumLayerTallies(sample))) ?? undefined,
  }
  if (!current) return { promote: true, scores }

  const gain = bootstrap([...candidate.keys()], sample => {
    const [after, before] = [candidate, current].map(model => meanF1(sumLayerTallies(sample.map(i => model[i]!))))
    return after == null || before == null ? null : after - before
  })
  return { promote: !gain || gain.high >= 0, scores }
}

/** Whether a candidate scored no higher than the checkpoint that it was compared with. */
export const isFruitless = (scores?: Promotion['scores']) =>
  !!scores?.previous && (meanF1(scores.candidate) ?? 0) <= (meanF1(scores.previous) ?? 0)
