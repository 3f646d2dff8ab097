import {
  type AnnotationSet,
  contentKey,
  currentSheet,
  dependenciesOf,
  editsBetween,
  fillerSpan,
  type Gesture,
  groupBy,
  indexMarks,
  type Mark,
  type MarkId,
  mapIds,
  type Schema,
  type Sheet,
} from '#core'
import { type Adjudication, type Choices, type Dispute, settle } from './adjudicate.ts'

/** Each mark's `contentKey`, numbered from the second time that it occurs. */
function keysOf(schema: Schema, marks: Sheet): Map<MarkId, string> {
  const index = indexMarks(marks)
  const groups = groupBy(marks, mark => contentKey(schema, mark, index))
  return new Map(
    [...groups].flatMap(([key, alike]) => alike.map((mark, n) => [mark.id, n === 0 ? key : `${key}#${n}`] as const)),
  )
}

/**
 * The gold's own mark for each mark of the adjudication that it has. It keeps their ids, but a reviewer may have made
 * the same mark by hand, and ids shift when an annotator's version changes.
 */
function counterparts(schema: Schema, marks: Sheet, gold: Sheet): Map<MarkId, Mark> {
  const [index, goldIndex] = [indexMarks(marks), indexMarks(gold)]
  const inGold = groupBy(gold, mark => contentKey(schema, mark, goldIndex))
  const found = new Map<MarkId, Mark>()
  for (const [key, alike] of groupBy(marks, mark => contentKey(schema, mark, index))) {
    const candidates = inGold.get(key) ?? []
    const spare = candidates.filter(candidate => !alike.some(mark => mark.id === candidate.id))
    for (const { id } of alike) {
      const own = candidates.find(candidate => candidate.id === id) ?? spare.shift()
      if (own) found.set(id, own)
    }
  }
  return found
}

const marksIn = (dispute: Dispute) => dispute.options.flatMap(option => option.marks)

/** The choices that a gold set shows. That there is nothing at a place is recorded as a verdict on each proposal. */
export function choicesIn(schema: Schema, { marks, disputes }: Adjudication, gold: AnnotationSet): Choices {
  const found = counterparts(schema, marks, currentSheet(schema, gold.marks))
  const keys = keysOf(schema, marks)
  const isRefused = (id: MarkId) => gold.status === 'finished' || gold.verdicts[keys.get(id)!] === 'rejected'
  return Object.fromEntries(
    disputes.flatMap(dispute => {
      const taken = dispute.options.findIndex(option => option.marks.some(id => found.has(id)))
      if (taken >= 0) return [[dispute.id, taken]]
      return marksIn(dispute).every(isRefused)
        ? [[dispute.id, dispute.options.findIndex(option => option.marks.length === 0)]]
        : []
    }),
  )
}

/**
 * What making some choices does to the gold. The first gesture also brings in what all annotators agree on. Whatever a
 * reviewer has added or removed by hand stays so.
 */
export function gestureFor(schema: Schema, adjudication: Adjudication, gold: AnnotationSet, picks: Choices): Gesture {
  const before = choicesIn(schema, adjudication, gold)
  const had = indexMarks(gold.revision === 0 ? [] : settle(adjudication, before).marks)
  const wanted = indexMarks(settle(adjudication, { ...before, ...picks }).marks)
  const current = currentSheet(schema, gold.marks)
  const found = counterparts(schema, adjudication.marks, current)
  const old = indexMarks(current)
  const next = new Map(old)
  for (const id of had.keys()) if (!wanted.has(id) && found.has(id)) next.delete(found.get(id)!.id)

  const taken = new Set(gold.marks.map(mark => mark.id))
  const ids = new Map(Array.from(found, ([id, mark]) => [id, mark.id]))
  for (const mark of wanted.values()) {
    if (had.has(mark.id) || found.has(mark.id)) continue
    let id = mark.id
    while (taken.has(id)) id += '+'
    ids.set(mark.id, id)
    next.set(
      id,
      mapIds(mark, each => ids.get(each) ?? ''),
    )
  }
  const withFiller = (mark: Mark): Mark =>
    mark.kind === 'argument' &&
    'ref' in mark.filler &&
    !next.has(mark.filler.ref) &&
    old.get(mark.filler.ref)?.kind === 'entity'
      ? { ...mark, filler: { span: fillerSpan(mark, old) } }
      : mark
  const marks = [...next.values()].map(withFiller).filter(mark => dependenciesOf(mark).every(id => next.has(id)))

  const keys = keysOf(schema, adjudication.marks)
  const verdicts = adjudication.disputes
    .filter(dispute => dispute.id in picks)
    .flatMap(dispute =>
      marksIn(dispute).map(id => [
        keys.get(id)!,
        dispute.options[picks[dispute.id]!]!.marks.includes(id) ? null : 'rejected',
      ]),
    )
  return { edits: editsBetween(schema, current, marks), verdicts: Object.fromEntries(verdicts) }
}
