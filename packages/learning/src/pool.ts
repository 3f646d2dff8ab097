import { indexText } from '#core'

/** Only the beginning of a long document is ranked. In code points. */
const pooledLength = 4000
export const maxPoolSize = 400
export const maxPoolCharacters = 30_000

export interface PoolCandidate {
  readonly length: number
  /** Its priority, if it was in the last run's ranking. */
  readonly uncertainty: number | null
  /** The number of the last run that scored it, or 0. */
  readonly scoredBy: number
}

/**
 * The unlabelled documents that a run ranks, out of candidates in random order. Reading a whole corpus would keep the
 * trainer from the next run, so most of the budget stays with the best so far, whose features are cached, and the rest
 * goes to those that have waited longest. `runs` gives the budget of several runs at once.
 */
export function choosePool<Candidate extends PoolCandidate>(candidates: readonly Candidate[], runs = 1): Candidate[] {
  const pool = new Set<Candidate>()
  let characters = 0
  function fill(from: readonly Candidate[], share: number) {
    for (const candidate of from) {
      if (pool.size >= maxPoolSize * runs * share || characters >= maxPoolCharacters * runs * share) return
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

export const poolEntryOf = ({ id, text }: { id: string; text: string }) => ({
  id,
  text: indexText(text).slice({ start: 0, end: pooledLength }),
})
