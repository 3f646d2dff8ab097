import {
  contentKey,
  currentId,
  type EventMark,
  fillerSpan,
  groupBy,
  indexMarks,
  isNode,
  isSymmetric,
  type Mark,
  type MarkId,
  type MarkIndex,
  mapIds,
  type Schema,
  type Sheet,
  spanKey,
} from '#core'
import { wasPossibleAt } from './facts.ts'

/** One annotator's valid marks on a document, with today's labels. */
export interface Version {
  readonly marks: Sheet
  /** Labels added after this revision are unknown in this version. Absent means that all are known. */
  readonly schemaRevision?: number
}

/** A mark that one or more of the versions make. */
export interface AlignedMark {
  /** Its id, and the ids that it points to, are those of the alignment. */
  readonly mark: Mark
  /** The mark itself in each version, where that version has it. */
  readonly members: (Mark | undefined)[]
}

/** What each event's arguments and relations say, to tell apart events that share a type and a trigger. */
function eventTraits(schema: Schema, sheet: Sheet, index: MarkIndex): (event: MarkId) => string[] {
  const links = sheet.flatMap((mark): { owner: MarkId; mark: Mark }[] => {
    if (mark.kind === 'argument') return [{ owner: mark.event, mark }]
    return mark.kind === 'relation' ? [mark.from, mark.to].map(owner => ({ owner, mark })) : []
  })
  const byOwner = groupBy(links, link => link.owner)
  return event => (byOwner.get(event) ?? []).map(link => contentKey(schema, link.mark, index))
}

/** Pairs items one to one, the most alike first. */
function pairGreedily<A, B>(left: readonly A[], right: readonly B[], likeness: (a: A, b: B) => number) {
  const candidates = left.flatMap(a => right.map(b => ({ a, b, likeness: likeness(a, b) })))
  const pairs = new Map<A, B>()
  const taken = new Set<B>()
  for (const { a, b } of candidates.sort((x, y) => y.likeness - x.likeness)) {
    if (pairs.has(a) || taken.has(b)) continue
    pairs.set(a, b)
    taken.add(b)
  }
  return pairs
}

/**
 * The union of several versions of one document, entities and events first. Two events of one type on one trigger stay
 * two: each is matched with the other versions' event whose arguments and relations are most like its own.
 */
export function alignVersions(schema: Schema, versions: readonly Version[]): AlignedMark[] {
  const aligned: AlignedMark[] = []
  const byKey = new Map<string, AlignedMark[]>()
  const indexes = versions.map(version => indexMarks(version.marks))
  const alignedIds = versions.map(() => new Map<MarkId, MarkId>())
  const traits: ((event: MarkId) => string[])[] = []
  const traitsOf = (who: number, event: Mark) => {
    traits[who] ??= eventTraits(schema, versions[who]!.marks, indexes[who]!)
    return traits[who](event.id)
  }

  function join(who: number, mark: Mark, key: string, match: AlignedMark | undefined) {
    const ids = alignedIds[who]!
    ids.set(mark.id, match?.mark.id ?? `m${aligned.length + 1}`)
    const entry = match ?? { mark: mapIds(mark, id => ids.get(id)!), members: versions.map(() => undefined) }
    entry.members[who] = mark
    if (match) return
    aligned.push(entry)
    byKey.set(key, [...(byKey.get(key) ?? []), entry])
  }

  function likeness(who: number, event: EventMark, entry: AlignedMark): number {
    const own = new Set(traitsOf(who, event))
    const theirs = new Set(entry.members.flatMap((member, other) => (member ? traitsOf(other, member) : [])))
    const all = new Set([...own, ...theirs]).size
    return all === 0 ? 1 : (own.size + theirs.size - all) / all
  }

  versions.forEach(({ marks }, who) => {
    for (const [key, nodes] of groupBy(marks.filter(isNode), mark => contentKey(schema, mark, indexes[who]!))) {
      const rivals = byKey.get(key) ?? []
      const events = nodes.filter(node => node.kind === 'event')
      if (events.length > 0 && rivals.length + events.length > 2) {
        const pairs = pairGreedily(events, rivals, (event, entry) => likeness(who, event, entry))
        for (const event of events) join(who, event, key, pairs.get(event))
      } else for (const node of nodes) join(who, node, key, node.kind === 'event' ? rivals[0] : byKey.get(key)?.[0])
    }
  })

  function linkKey(who: number, mark: Mark): string {
    const label = currentId(schema, mark.label)
    const idOf = (id: MarkId) => alignedIds[who]!.get(id)!
    if (mark.kind === 'relation') {
      const ends = [idOf(mark.from), idOf(mark.to)]
      return `${(isSymmetric(schema, label) ? ends.sort() : ends).join()}|${label}`
    }
    if (mark.kind !== 'argument') return `|${label}`
    // An entity and a bare span over the same text fill a role alike, but an event is more than its trigger.
    const inner = 'ref' in mark.filler ? indexes[who]!.get(mark.filler.ref) : undefined
    const filler = inner?.kind === 'event' ? idOf(inner.id) : spanKey(fillerSpan(mark, indexes[who]!))
    return `${idOf(mark.event)}>${filler}|${label}`
  }

  versions.forEach(({ marks }, who) => {
    for (const mark of marks) {
      if (isNode(mark)) continue
      const key = linkKey(who, mark)
      join(who, mark, key, byKey.get(key)?.[0])
    }
  })
  return aligned
}

/**
 * Several annotators' finished versions as the parts of one `Example`: every mark that any of them made, with those
 * that someone left out listed as disputed.
 */
export function maskDisputes(
  schema: Schema,
  versions: readonly Version[],
): Version & { readonly disputed?: readonly MarkId[] } {
  if (versions.length === 1) return { marks: versions[0]!.marks, schemaRevision: versions[0]!.schemaRevision }
  const aligned = alignVersions(schema, versions)
  const marks = aligned.map(entry => entry.mark)
  const index = indexMarks(marks)
  const disputed = aligned.filter(({ mark, members }) =>
    versions.some((version, who) => !members[who] && wasPossibleAt(schema, version.schemaRevision, mark, index)),
  )
  const newest = Math.max(...versions.map(version => version.schemaRevision ?? Number.POSITIVE_INFINITY))
  return {
    marks,
    disputed: disputed.map(entry => entry.mark.id),
    schemaRevision: Number.isFinite(newest) ? newest : undefined,
  }
}
