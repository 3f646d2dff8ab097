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

/** No correction takes a mark out of its family. */
function familyOf(mark: Mark): string {
  if (mark.kind === 'argument') return `argument ${mark.event}`
  if (mark.kind === 'relation') return `relation ${[mark.from, mark.to].sort().join(' ')}`
  return mark.kind === 'class' ? `class ${mark.label}` : mark.kind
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
  const families = groupBy(wanted, familyOf)
  const possible = offered.flatMap(offer =>
    (families.get(familyOf(offer)) ?? []).flatMap(right => {
      const pair = { wanted: right, offered: offer }
      const fixes = fixesFor(setting, pair)
      return fixes ? { ...pair, fixes } : []
    }),
  )
  const [answered, used] = [new Set<Mark>(), new Set<Mark>()]
  return possible
    .sort((a, b) => a.fixes.length - b.fixes.length)
    .filter(
      pair =>
        !answered.has(pair.wanted) && !used.has(pair.offered) && answered.add(pair.wanted) && used.add(pair.offered),
    )
}
