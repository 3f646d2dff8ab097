/** Only the beginning of a long document is scored for uncertainty. In code points. */
export const pooledLength = 4000
export const maxPoolSize = 200
const maxCharacters = 60_000

export interface PoolCandidate {
  readonly length: number
  /** From the last run, if it was in that run's pool. */
  readonly uncertainty: number | null
  /** The number of the last run that scored it, or 0. */
  readonly scoredBy: number
}

/**
 * The unlabelled documents that a run scores for uncertainty, out of candidates in random order. Scoring a whole corpus
 * would make a quick run slow, so most of the budget stays with the most uncertain, whose features are cached, and the
 * rest goes to those that have waited longest.
 */
export function choosePool<Candidate extends PoolCandidate>(candidates: readonly Candidate[]): Candidate[] {
  const pool = new Set<Candidate>()
  let characters = 0
  function fill(from: readonly Candidate[], share: number) {
    for (const candidate of from) {
      if (pool.size >= maxPoolSize * share || characters >= maxCharacters * share) return
      if (!pool.has(candidate)) characters += Math.min(candidate.length, pooledLength)
      pool.add(candidate)
    }
  }
  fill(
    candidates.filter(each => each.uncertainty !== null).sort((a, b) => b.uncertainty! - a.uncertainty!),
    0.75,
  )
  fill(
    candidates.toSorted((a, b) => a.scoredBy - b.scoredBy),
    1,
  )
  return [...pool]
}
