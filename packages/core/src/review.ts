import type { AnnotationSet } from './change.ts'
import { groupBy } from './group-by.ts'
import {
  contentKey,
  currentSheet,
  dependenciesOf,
  fillerSpan,
  indexMarks,
  isNode,
  type Mark,
  type MarkId,
  type MarkIndex,
  mapIds,
  type NodeMark,
  type Origin,
  type Sheet,
} from './marks.ts'
import { hashText } from './random.ts'
import { findSlot } from './schema.ts'
import { spansOverlap } from './span.ts'
import { checkMark, repeatKey, type SheetContext } from './validate.ts'

/** What one source suggests for a document. Its marks are valid among themselves. */
export interface Suggested {
  /** Absent if each mark names its own. */
  readonly origin?: Origin
  readonly marks: Sheet
  /** Those of `marks` that are the annotator's own, handed to a model so that it could suggest their links. */
  readonly given?: readonly MarkId[]
}

/** An annotation set together with the suggestions that still await an answer. */
export interface Review extends SheetContext {
  readonly set: AnnotationSet
  /** The set's marks under today's schema. */
  readonly marks: Sheet
  /** They may rest on `marks` and on each other, and all of them can be accepted together. */
  readonly open: Sheet
  /** Both `marks` and `open`. */
  readonly index: MarkIndex
  /** For each open suggestion, the key under which its verdict is stored. */
  readonly verdictKeys: ReadonlyMap<MarkId, string>
}

/** Scores are scaled so that this is the threshold that a checkpoint chose for itself. */
export const defaultThreshold = 0.5

/**
 * A suggestion's id follows from its content and is kept on acceptance. So it is the same after a retrain and in
 * another tab, and the annotation is still recognised after it has been corrected.
 */
const suggestionId = (key: string) => `s${hashText(key).toString(36)}${hashText(`+${key}`).toString(36)}`

/** Marks that can compete for the same thing share a place. */
function placeOf(mark: Mark): string {
  if (mark.kind === 'relation') return [mark.from, mark.to].sort().join()
  return mark.kind === 'argument' ? `${mark.event}/${mark.label}` : mark.label
}

/** Whether `own`, in the same place, is the annotator's own answer to what `suggestion` proposes. */
function supersedes(own: Mark, suggestion: Mark, index: MarkIndex): boolean {
  if (own.origin && !own.origin.edited) return false
  if (isNode(own) && isNode(suggestion)) return spansOverlap(own.span, suggestion.span)
  if (own.kind !== 'argument' || suggestion.kind !== 'argument') return true
  return spansOverlap(fillerSpan(own, index), fillerSpan(suggestion, index))
}

const byScore = (a: Mark, b: Mark) => (b.score ?? 1) - (a.score ?? 1)

/** Builds a review, one source at a time. */
class Merger {
  readonly index: Map<MarkId, Mark>
  readonly open: Mark[] = []
  readonly verdictKeys = new Map<MarkId, string>()
  /** The nodes so far by content, and the other marks so far by `repeatKey`. */
  private readonly nodes: Map<string, Mark[]>
  private readonly links: Set<string>
  private readonly own: Map<string, Mark[]>
  private readonly offered = new Map<string, number>()
  private readonly storedIds: Set<MarkId>

  constructor(
    private readonly context: SheetContext,
    private readonly set: AnnotationSet,
    marks: Sheet,
    private readonly threshold: number,
  ) {
    this.index = indexMarks(marks)
    this.nodes = groupBy(marks.filter(isNode), mark => this.keyOf(mark))
    this.links = new Set(marks.filter(mark => !isNode(mark)).map(mark => repeatKey(context.schema, mark, this.index)))
    this.own = groupBy(marks, placeOf)
    this.storedIds = new Set(set.marks.map(mark => mark.id))
  }

  private keyOf(mark: Mark) {
    return contentKey(this.context.schema, mark, this.index)
  }

  private hasRoom(mark: Mark, place: string): boolean {
    if (mark.kind !== 'argument') return true
    const max = findSlot(this.context.schema, this.index.get(mark.event)!.label, mark.label)?.max
    return max === undefined || (this.own.get(place)?.length ?? 0) + (this.offered.get(place) ?? 0) < max
  }

  /** Opens a suggestion if it still needs an answer. Gives the id of what stands for it in the review, if anything. */
  private offer(mark: Mark, key: string): MarkId | undefined {
    const place = placeOf(mark)
    const answer = this.own.get(place)?.find(each => supersedes(each, mark, this.index))
    if (answer) return answer.id
    if (this.storedIds.has(mark.id) || Object.hasOwn(this.set.verdicts, key)) return undefined
    if ((mark.score ?? 1) < this.threshold || checkMark(this.context, mark, this.index)) return undefined
    if (!this.hasRoom(mark, place)) return undefined
    this.offered.set(place, (this.offered.get(place) ?? 0) + 1)
    this.index.set(mark.id, mark)
    this.verdictKeys.set(mark.id, key)
    this.open.push(mark)
    return mark.id
  }

  /** Gives what stands for each of the source's nodes. The second event of one type on one trigger is told by `#2`. */
  private addNodes(nodes: readonly NodeMark[], origin?: Origin): Map<MarkId, MarkId | undefined> {
    const standIns = new Map<MarkId, MarkId | undefined>()
    for (const [content, twins] of groupBy(nodes, node => this.keyOf(node))) {
      const keys = twins.map((_, i) => (i === 0 ? content : `${content}#${i + 1}`))
      const ids = keys.map(suggestionId)
      const present = this.nodes.get(content) ?? []
      const unclaimed = present.filter(mark => !ids.includes(mark.id))
      for (const [i, node] of twins.entries()) {
        const mark = { ...node, id: ids[i]!, origin: origin ?? node.origin }
        const refused = this.set.verdicts[keys[i]!] === 'rejected' && unclaimed[0]?.origin
        const known = this.index.has(mark.id) ? mark.id : refused ? undefined : unclaimed.shift()?.id
        standIns.set(node.id, known ?? this.offer(mark, keys[i]!))
        if (!known && this.index.has(mark.id)) this.nodes.set(content, [...(this.nodes.get(content) ?? []), mark])
      }
    }
    return standIns
  }

  private addLink(link: Mark, origin?: Origin) {
    const identity = repeatKey(this.context.schema, link, this.index)
    const content = this.keyOf(link)
    const { verdicts } = this.set
    if (this.links.has(identity) || Object.hasOwn(verdicts, identity) || verdicts[content] === 'rejected') return
    // Content alone does not say which of two such events the verdict was about.
    const onTwin = dependenciesOf(link).some(id => (this.nodes.get(this.keyOf(this.index.get(id)!))?.length ?? 0) > 1)
    const mark = { ...link, id: suggestionId(identity), origin: origin ?? link.origin }
    if (this.offer(mark, onTwin ? identity : content) === mark.id) this.links.add(identity)
  }

  add({ marks, origin, given: givenIds }: Suggested) {
    const sheet = currentSheet(this.context.schema, marks)
    const sourceIndex = indexMarks(sheet)
    const given = new Set(givenIds)
    const standIns = this.addNodes(
      sheet.filter(isNode).filter(node => !given.has(node.id)),
      origin,
    )
    for (const id of given) if (this.index.has(id)) standIns.set(id, id)
    for (const found of sheet.filter(mark => !isNode(mark)).sort(byScore)) {
      let link: Mark = found
      // Rejecting an entity says nothing against the role that its text plays.
      if (link.kind === 'argument' && 'ref' in link.filler && !standIns.get(link.filler.ref))
        link = { ...link, filler: { span: fillerSpan(link, sourceIndex) } }
      if (dependenciesOf(link).every(id => standIns.get(id)))
        this.addLink(
          mapIds(link, id => standIns.get(id) ?? id),
          origin,
        )
    }
  }
}

/**
 * Merges the sources, the earlier winning, and leaves out what is marked already, was answered, scores under
 * `threshold` or is not allowed. Links suggested for something that is marked already move onto that annotation.
 */
export function reviewSuggestions(
  { schema, textLength }: SheetContext,
  set: AnnotationSet,
  sources: readonly Suggested[],
  threshold = defaultThreshold,
): Review {
  const marks = currentSheet(schema, set.marks)
  const base = { schema, textLength, set, marks }
  if (sources.length === 0) return { ...base, open: [], index: indexMarks(marks), verdictKeys: new Map() }
  const merger = new Merger(base, set, marks, threshold)
  for (const source of sources) merger.add(source)
  return { ...base, open: merger.open, index: merger.index, verdictKeys: merger.verdictKeys }
}

export const isOpenSuggestion = (review: Review, id: MarkId) => review.verdictKeys.has(id)
