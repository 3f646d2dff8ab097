/** Which suggestion stands for which right answer, and how many corrections part the two. */
import {
  fillerSpan,
  groupBy,
  isNode,
  isSymmetric,
  type Mark,
  type MarkIndex,
  type Schema,
  type Span,
  spanKey,
  spansOverlap,
} from '#core'

export type Fix = 'relabel' | 'boundary'

export interface Pair {
  readonly wanted: Mark
  readonly offered: Mark
}

/** The ends of both marks of a pair are looked up in one index. */
export interface Setting {
  readonly schema: Schema
  readonly index: MarkIndex
}

export function textOf(mark: Mark, index: MarkIndex): Span | undefined {
  if (isNode(mark)) return mark.span
  return mark.kind === 'argument' ? fillerSpan(mark, index) : undefined
}

/** In code points. Spans are compared only within such stretches, so that a long document takes linear time. */
const stretch = 200

/** Two marks that corrections can join have a family in common. */
function familiesOf(mark: Mark): string[] {
  if (mark.kind === 'argument') return [`argument ${mark.event}`]
  if (mark.kind === 'relation') return [`relation ${[mark.from, mark.to].sort().join(' ')}`]
  if (mark.kind === 'class') return [`class ${mark.label}`]
  const [first, last] = [Math.floor(mark.span.start / stretch), Math.floor(mark.span.end / stretch)]
  return Array.from({ length: last - first + 1 }, (_, i) => `${mark.kind} ${first + i}`)
}

/** The corrections that turn one mark into another of its family, or undefined if it has to be made afresh. */
export function fixesFor({ schema, index }: Setting, { wanted, offered }: Pair): Fix[] | undefined {
  const relabel: Fix[] = wanted.label === offered.label ? [] : ['relabel']
  if (wanted.kind === 'relation' && offered.kind === 'relation')
    return wanted.from === offered.from || isSymmetric(schema, wanted.label) ? relabel : undefined
  const [right, given] = [textOf(wanted, index), textOf(offered, index)]
  if (!right || !given || spanKey(right) === spanKey(given)) return relabel
  return !right.fragments && spansOverlap(right, given) ? [...relabel, 'boundary'] : undefined
}

/** Pairs marks one to one, those that need the fewest corrections first. Among equals, the earlier offer wins. */
export function pairUp(setting: Setting, wanted: readonly Mark[], offered: readonly Mark[]) {
  const members = wanted.flatMap(mark => familiesOf(mark).map(family => ({ mark, family })))
  const families = groupBy(members, member => member.family)
  const possible = offered.flatMap(offer =>
    familiesOf(offer)
      .flatMap(family => families.get(family) ?? [])
      .flatMap(({ mark }) => {
        const pair = { wanted: mark, offered: offer }
        const fixes = fixesFor(setting, pair)
        return fixes ? { ...pair, fixes } : []
      }),
  )
  const [answered, used] = [new Set<Mark>(), new Set<Mark>()]
  const pairs: typeof possible = []
  for (const pair of possible.sort((a, b) => a.fixes.length - b.fixes.length)) {
    if (answered.has(pair.wanted) || used.has(pair.offered)) continue
    answered.add(pair.wanted)
    used.add(pair.offered)
    pairs.push(pair)
  }
  return pairs
}
