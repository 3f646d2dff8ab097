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

/** Every character is an item, rated by the labels of the spans that cover it. */
function rateCharacters({ textLength, categories, emit }: Context, lists: readonly (readonly Claim[] | undefined)[]) {
  const edges: { at: number; who: number; claim: Claim; opens: boolean }[] = []
  lists.forEach((list, who) => {
    for (const claim of list ?? [])
      for (const { start, end } of rangesOf(claim.span))
        edges.push({ at: start, who, claim, opens: true }, { at: end, who, claim, opens: false })
  })
  edges.sort((a, b) => a.at - b.at)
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
    else covering.splice(covering.indexOf(claim), 1)
    ratings[who] = categories.of(withoutRepeatedLabels(covering))
  }
  emit(blank, unmarked)
}

/** For each key, every annotator's claims that have it, or undefined for an annotator with none. */
function across(lists: readonly (readonly Claim[])[], keyOf: (claim: Claim) => string) {
  const groups = new Map<string, (Claim[] | undefined)[]>()
  lists.forEach((list, who) => {
    for (const claim of list) {
      const key = keyOf(claim)
      let group = groups.get(key)
      if (!group) {
        group = lists.map(() => undefined)
        groups.set(key, group)
      }
      group[who] ??= []
      group[who].push(claim)
    }
  })
  return groups
}

const layerOf = ({ claims }: Context, layer: AgreementLayer) => claims.map(each => each[layer])

function rateEventTypes(context: Context) {
  for (const group of across(layerOf(context, 'eventType'), claim => spanKey(claim.span)).values())
    context.emit(
      group.map(events => (events ? context.categories.of(events) : ABSENT)),
      1,
    )
}

function rateArguments(context: Context) {
  const keyOf = (trigger: Span, event: string) => `${spanKey(trigger)}|${event}`
  const roles = across(layerOf(context, 'argument'), claim => keyOf(claim.other!, claim.event))
  for (const [key, events] of across(layerOf(context, 'eventType'), claim => keyOf(claim.span, claim.event))) {
    const filled = roles.get(key)
    rateCharacters(
      context,
      events.map((event, who) => event && (filled?.[who] ?? [])),
    )
  }
}

/** Every two marked spans are an item, rated by the relations between them. The unlinked ones are counted, not listed. */
function rateLinks(context: Context, nodeLayer: AgreementLayer, linkLayer: AgreementLayer) {
  const { categories, emit } = context
  const nodes = across(layerOf(context, nodeLayer), claim => spanKey(claim.span))
  type Holders = readonly unknown[]
  const unlinked = (a: Holders, b: Holders) => a.map((held, who) => (held && b[who] ? NOTHING : ABSENT))
  const kinds = [...groupBy(nodes.values(), holders => holders.map(held => (held ? 1 : 0)).join('')).values()]
  kinds.forEach((kind, i) => {
    emit(unlinked(kind[0]!, kind[0]!), (kind.length * (kind.length - 1)) / 2)
    for (const other of kinds.slice(0, i)) emit(unlinked(kind[0]!, other[0]!), kind.length * other.length)
  })
  for (const links of across(
    layerOf(context, linkLayer),
    link => `${spanKey(link.span)}|${spanKey(link.other!)}`,
  ).values()) {
    const link = links.find(Boolean)![0]!
    const [first, second] = [nodes.get(spanKey(link.span))!, nodes.get(spanKey(link.other!))!]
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
