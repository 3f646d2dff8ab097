import { groupBy, type LabelId, rangesOf, type Span, spanKey } from '#core'
import type { Claim, Claims } from './claims.ts'
import type { AgreementLayer, Misses, Unit } from './types.ts'

/** The rating of an annotator who did not mark what an item rests on, and so takes no part in it. */
export const ABSENT = -1
/** The category of an item that an annotator left unmarked. */
export const NOTHING = 0

/** Numbers each combination of labels, so that nested spans and double classes make categories of their own. */
export class Categories {
  /** The labels in each category. */
  readonly labels: (readonly LabelId[])[] = [[]]
  private readonly singles = new Map<LabelId, number>()
  private readonly combinations = new Map<string, number>()

  of(claims: readonly Claim[]): number {
    if (claims.length === 0) return NOTHING
    const single = claims.length === 1 && !claims[0]!.backward
    const known = single ? this.singles : this.combinations
    const key = single
      ? claims[0]!.label
      : claims
          .map(claim => `${claim.label}\0${claim.backward}`)
          .sort()
          .join('\0')
    let category = known.get(key)
    if (category === undefined) {
      category = this.labels.push([...new Set(claims.map(claim => claim.label))]) - 1
      known.set(key, category)
    }
    return category
  }
}

/** Reports `count` items that each annotator put in the category given for them. */
export type Emit = (ratings: readonly number[], count: number) => void

interface Context {
  /** Each annotator's claims. */
  readonly claims: readonly Claims[]
  readonly textLength: number
  readonly categories: Categories
  readonly emit: Emit
}

const withoutRepeatedLabels = (claims: Claim[]) =>
  claims.length < 2 ? claims : claims.filter((claim, i) => claims.findIndex(each => each.label === claim.label) === i)

interface Edge {
  readonly at: number
  readonly who: number
  readonly claim: Claim
  readonly opens: boolean
}

const FEW_EDGES = 64

/** Stable. Most lists are short, and for those the built-in sort costs several times as much as insertion. */
function sortEdges(edges: Edge[]) {
  if (edges.length > FEW_EDGES) edges.sort((a, b) => a.at - b.at)
  else
    for (let i = 1; i < edges.length; i++) {
      const edge = edges[i]!
      let to = i
      for (; to > 0 && edges[to - 1]!.at > edge.at; to--) edges[to] = edges[to - 1]!
      edges[to] = edge
    }
}

/** Every character is an item, rated by the labels of the spans that cover it. */
function rateCharacters({ textLength, categories, emit }: Context, lists: readonly (readonly Claim[] | undefined)[]) {
  const edges: Edge[] = []
  lists.forEach((list, who) => {
    for (const claim of list ?? [])
      for (const { start, end } of rangesOf(claim.span))
        edges.push({ at: start, who, claim, opens: true }, { at: end, who, claim, opens: false })
  })
  sortEdges(edges)
  const blank = lists.map(list => (list ? NOTHING : ABSENT))
  const ratings: number[] = [...blank]
  const open = lists.map((): Claim[] => [])
  let depth = 0
  let position = 0
  let unmarked = textLength
  for (const { at, who, claim, opens } of edges) {
    if (at > position && depth > 0) {
      emit(ratings, at - position)
      unmarked -= at - position
    }
    position = at
    depth += opens ? 1 : -1
    const covering = open[who]!
    if (opens) covering.push(claim)
    else if (covering.at(-1) === claim) covering.pop()
    else covering.splice(covering.indexOf(claim), 1)
    ratings[who] = categories.of(withoutRepeatedLabels(covering))
  }
  emit(blank, unmarked)
}

type Key = number | string
/** Every annotator's claims with one key, or undefined for an annotator with none. */
type Group = (Claim[] | undefined)[]

/** Equal for equal spans. Most are short, and get a small integer, which is much faster to look up than a string. */
const keyOf = (span: Span): Key =>
  span.fragments || span.end - span.start >= 1024 ? spanKey(span) : span.start * 1024 + (span.end - span.start)

function across(lists: readonly (readonly Claim[])[], keyFor: (claim: Claim) => Key): Map<Key, Group> {
  const groups = new Map<Key, Group>()
  for (let who = 0; who < lists.length; who++) {
    for (const claim of lists[who]!) {
      const key = keyFor(claim)
      let group = groups.get(key)
      if (!group) {
        group = lists.map(() => undefined)
        groups.set(key, group)
      }
      if (group[who]) group[who]!.push(claim)
      else group[who] = [claim]
    }
  }
  return groups
}

const bySpan = (claim: Claim) => keyOf(claim.span)

const layerOf = ({ claims }: Context, layer: AgreementLayer) => claims.map(each => each[layer])

function rateEventTypes(context: Context) {
  for (const group of across(layerOf(context, 'eventType'), bySpan).values())
    context.emit(
      group.map(events => (events ? context.categories.of(events) : ABSENT)),
      1,
    )
}

function rateArguments(context: Context) {
  const roles = across(layerOf(context, 'argument'), claim => keyOf(claim.other!))
  for (const [trigger, events] of across(layerOf(context, 'eventType'), bySpan)) {
    const filled = roles.get(trigger)
    const rated: string[] = []
    for (const own of events) for (const { event } of own ?? []) if (!rated.includes(event)) rated.push(event)
    for (const event of rated) {
      const isOf = (claim: Claim) => claim.event === event
      rateCharacters(
        context,
        events.map((own, who) => (own?.some(isOf) ? (filled?.[who]?.filter(isOf) ?? []) : undefined)),
      )
    }
  }
}

/** Every two marked spans are an item, rated by the relations between them. The unlinked ones are counted, not listed. */
function rateLinks(context: Context, nodeLayer: AgreementLayer, linkLayer: AgreementLayer) {
  const { categories, emit } = context
  const nodes = across(layerOf(context, nodeLayer), bySpan)
  type Holders = readonly unknown[]
  const unlinked = (a: Holders, b: Holders) => a.map((held, who) => (held && b[who] ? NOTHING : ABSENT))
  const kinds = [
    ...groupBy(nodes.values(), holders => holders.reduce((who, held) => who + (held ? '1' : '0'), '')).values(),
  ]
  kinds.forEach((kind, i) => {
    emit(unlinked(kind[0]!, kind[0]!), (kind.length * (kind.length - 1)) / 2)
    for (const other of kinds.slice(0, i)) emit(unlinked(kind[0]!, other[0]!), kind.length * other.length)
  })
  for (const links of across(
    layerOf(context, linkLayer),
    link => `${keyOf(link.span)}|${keyOf(link.other!)}`,
  ).values()) {
    const link = links.find(Boolean)![0]!
    const [first, second] = [nodes.get(keyOf(link.span))!, nodes.get(keyOf(link.other!))!]
    const blank = unlinked(first, second)
    // Two annotations on one span are no pair of spans, so such an item was not counted above.
    if (first !== second) emit(blank, -1)
    emit(
      blank.map((rating, who) => (rating === ABSENT ? ABSENT : categories.of(links[who] ?? []))),
      1,
    )
  }
}

/** What the chance-corrected measures count in each layer. */
export const RATINGS: Record<AgreementLayer, { unit: Unit; misses: Misses; rate(context: Context): void }> = {
  entity: {
    unit: 'character',
    misses: 'disagreement',
    rate: context => rateCharacters(context, layerOf(context, 'entity')),
  },
  triggerDetection: {
    unit: 'character',
    misses: 'disagreement',
    rate: context => rateCharacters(context, layerOf(context, 'triggerDetection')),
  },
  eventType: { unit: 'sharedTrigger', misses: 'triggerExcluded', rate: rateEventTypes },
  argument: { unit: 'eventCharacter', misses: 'eventExcluded', rate: rateArguments },
  relation: { unit: 'entityPair', misses: 'endExcluded', rate: context => rateLinks(context, 'entity', 'relation') },
  eventRelation: {
    unit: 'eventPair',
    misses: 'endExcluded',
    rate: context => rateLinks(context, 'triggerDetection', 'eventRelation'),
  },
  class: {
    unit: 'document',
    misses: 'disagreement',
    rate: context =>
      context.emit(
        layerOf(context, 'class').map(classes => context.categories.of(classes)),
        1,
      ),
  },
}
