/** An annotator who knows the right answer, and reaches it through the editor's own gestures. */
import {
  type AnnotationSet,
  acceptSuggestions,
  addMark,
  applyChange,
  contentKey,
  discard,
  emptySet,
  type Gesture,
  indexMarks,
  isNode,
  isOpenSuggestion,
  type Mark,
  type MarkId,
  mapIds,
  type NodeMark,
  type Review,
  rangesOf,
  relabel,
  repeatKey,
  respan,
  reviewSuggestions,
  type Sheet,
  type SheetContext,
  type Suggested,
  setAttribute,
} from '#core'
import { ProblemError } from '#messages'
import type { GestureCounts, GestureKind } from './gesture-costs.ts'
import { fixesFor, pairUp, textOf } from './pairing.ts'

/** What the editor offers now. It is asked at the start, and after each gesture. */
export type Assistant = (set: AnnotationSet) => Promise<readonly Suggested[]>

interface Move {
  readonly counts: GestureCounts
  readonly gesture: Gesture
  /** What to do if the editor refuses it, as it does when a role is full. */
  readonly otherwise?: Move
}

const move = (kind: GestureKind, gesture: Gesture, otherwise?: Move): Move => ({
  counts: { [kind]: 1 },
  gesture,
  otherwise,
})

const rejection = (review: Review, mark: Mark) => move('reject', discard(review, mark.id))

/** Decides on one gesture at a time. It settles entities and triggers first, and leaves what is right for "accept all". */
class Annotator {
  /** For each gold mark, the annotation or suggestion that is to become it. */
  private readonly standIns = new Map<MarkId, MarkId>()
  private made = 0

  constructor(private readonly gold: Sheet) {}

  next(review: Review): Move | undefined {
    for (const [id, standIn] of this.standIns) if (!review.index.has(standIn)) this.standIns.delete(id)
    const acceptAll = () => (review.open.length > 0 ? move('acceptAll', acceptSuggestions(review)) : undefined)
    return this.settleNodes(review) ?? this.settleLinks(review) ?? acceptAll()
  }

  /** Finds stand-ins for the `wanted` marks that have none. What is left over on either side is missing or wrong. */
  private compare(review: Review, wanted: Sheet, isOfStage: (mark: Mark) => boolean) {
    const unclaimed = () => {
      const claimed = new Set(this.standIns.values())
      return [...review.index.values()].filter(mark => isOfStage(mark) && !claimed.has(mark.id))
    }
    const missing = () => wanted.filter(mark => !this.standIns.has(mark.id))
    for (const pair of pairUp(review, missing(), unclaimed())) this.standIns.set(pair.wanted.id, pair.offered.id)
    return { missing: missing(), wrong: unclaimed() }
  }

  private correction(review: Review, all: Sheet): Move | undefined {
    for (const wanted of all) {
      const offered = review.index.get(this.standIns.get(wanted.id) ?? '')
      const [fix] = (offered && fixesFor(review, { wanted, offered })) ?? []
      if (!offered || !fix) continue
      const gesture =
        fix === 'relabel'
          ? relabel(review, offered, wanted.label)
          : respan(review, offered, textOf(wanted, review.index)!)
      return move(fix, gesture, rejection(review, offered))
    }
    return undefined
  }

  private making(review: Review, wanted: Mark): Move {
    const { origin: _, score: __, ...bare } = wanted
    const mark: Mark = { ...bare, id: `m${++this.made}`, ...(isNode(wanted) && { attributes: undefined }) }
    const keyOf = (each: Mark) => contentKey(review.schema, each, review.index)
    // The editor takes a second event on a trigger for the first, while that is only suggested.
    const twin = mark.kind === 'event' && review.open.find(each => keyOf(each) === keyOf(mark))
    if (twin) return move('accept', acceptSuggestions(review, [twin.id]))
    const typed = isNode(mark) ? mark.span : mark.kind === 'argument' && 'span' in mark.filler && mark.filler.span
    const fragments = typed ? rangesOf(typed).length - 1 : 0
    const counts = isNode(mark)
      ? { span: 1 + fragments }
      : { [mark.kind === 'class' ? 'choice' : 'link']: 1, span: fragments }
    return { counts, gesture: addMark(review, mark) }
  }

  private attributeChoice(review: Review, nodes: readonly NodeMark[]): Move | undefined {
    for (const { id, attributes = {} } of nodes) {
      const own = review.index.get(this.standIns.get(id)!) as NodeMark
      const name = Object.keys({ ...own.attributes, ...attributes }).find(
        each => own.attributes?.[each] !== attributes[each],
      )
      if (name !== undefined) return move('choice', setAttribute(review, own, name, attributes[name]))
    }
    return undefined
  }

  private settleNodes(review: Review): Move | undefined {
    const nodes = this.gold.filter(isNode)
    const { missing, wrong } = this.compare(review, nodes, isNode)
    if (wrong[0]) return rejection(review, wrong[0])
    return (
      this.correction(review, nodes) ??
      (missing[0] && this.making(review, missing[0])) ??
      this.attributeChoice(review, nodes)
    )
  }

  /** Wrong suggestions go last, because a link that is made by hand withdraws its rivals. */
  private settleLinks(review: Review): Move | undefined {
    const links = this.gold
      .filter(mark => !isNode(mark))
      .map(mark => ({ ...mapIds(mark, id => this.standIns.get(id) ?? id), id: mark.id }))
    const { missing, wrong } = this.compare(review, links, mark => !isNode(mark))
    const accepted = wrong.find(mark => !isOpenSuggestion(review, mark.id))
    if (accepted) return rejection(review, accepted)
    return (
      this.correction(review, links) ??
      (missing[0] && this.making(review, missing[0])) ??
      (wrong[0] && rejection(review, wrong[0]))
    )
  }
}

/** A file may say a thing twice, which the editor does not allow. */
function withoutRepeats({ schema }: SheetContext, sheet: Sheet): Sheet {
  const index = indexMarks(sheet)
  return [...new Map(sheet.map(mark => [isNode(mark) ? mark.id : repeatKey(schema, mark, index), mark])).values()]
}

/**
 * Labels one document from nothing until it says what `gold` says, and counts the gestures. Every gesture passes
 * through `applyChange`, so gold that the schema forbids throws its problem.
 */
export async function labelDocument(context: SheetContext, gold: Sheet, assistant: Assistant = async () => []) {
  const annotator = new Annotator(withoutRepeats(context, gold))
  const counts: GestureCounts = {}
  const shown = new Set<MarkId>()
  let set: AnnotationSet = emptySet

  function perform({ gesture, counts: done, otherwise }: Move) {
    const change = { ...gesture, id: '', baseRevision: set.revision, schemaRevision: context.schema.revision }
    const outcome = applyChange(context, set, change)
    if (outcome.ok) {
      set = outcome.set
      for (const kind of Object.keys(done) as GestureKind[]) counts[kind] = (counts[kind] ?? 0) + done[kind]!
    } else if (otherwise) perform(otherwise)
    else throw new ProblemError(outcome.problem)
  }

  for (;;) {
    const review = reviewSuggestions(context, set, await assistant(set))
    for (const mark of review.open) shown.add(mark.id)
    const next = annotator.next(review)
    if (!next) return { set, counts: { ...counts, read: shown.size } }
    perform(next)
  }
}
