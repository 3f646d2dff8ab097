/** A finished document, aligned to tokens. */
import {
  type Example,
  fillerSpan,
  groupBy,
  indexMarks,
  isKnownAt,
  isNode,
  isSymmetric,
  type LabelId,
  liveLabels,
  type MarkId,
  marksOf,
  type Schema,
} from '#core'
import { inReadingOrder, type Layout, locate, type Manifest, type Node } from '#suggest'

/** A span that bears a label. One that is not `sure` is taught neither as right nor as wrong. */
export interface Cell {
  readonly first: number
  readonly last: number
  readonly output: number
  readonly sure: boolean
}

/** One that annotators dispute is not `firm`, which leaves all of its links in doubt. */
export interface LessonNode extends Node, Cell {
  readonly label: LabelId
  readonly arguments: Cell[]
  /** By the node at the other end. */
  readonly relations: Map<LessonNode, Pick<Cell, 'output' | 'sure'>[]>
}

export interface Lesson {
  readonly layout: Layout
  /** For each window, in reading order. */
  readonly nodes: ReadonlyMap<number, readonly LessonNode[]>
  /** Whether the annotator could have used a label, so that its absence means something. */
  knows(label: LabelId, event?: LabelId): boolean
}

type Outputs = Manifest['outputs']

export function outputsOf(schema: Schema): Outputs {
  const ids = (kind: 'entity' | 'event' | 'role' | 'relation') => liveLabels(schema, kind).map(label => label.id)
  return { spans: [...ids('entity'), ...ids('event')], roles: ids('role'), relations: ids('relation') }
}

/**
 * A span that the model could not answer with (it is discontinuous, or splits a token or a window) is not moved to
 * fit: the nearest one that it could is left unsure. Events of one type on one trigger are taught as one.
 */
export function lessonOf(schema: Schema, outputs: Outputs, example: Example, layout: Layout): Lesson {
  const index = indexMarks(example.marks)
  const disputed = new Set(example.disputed)
  const byMark = new Map<MarkId, LessonNode>()
  const byPlace = new Map<string, LessonNode>()
  const undisputedFirst = example.marks.filter(isNode).sort((a, b) => +disputed.has(a.id) - +disputed.has(b.id))
  for (const { id, kind, label, span } of undisputedFirst) {
    const [where, output] = [locate(layout, span), outputs.spans.indexOf(label)]
    if (!where || output < 0) continue
    const key = `${output}:${where.first}:${where.last}`
    const firm = !disputed.has(id)
    const sure = firm && where.exact
    const node = byPlace.get(key) ?? { ...where, kind, label, output, firm, sure, arguments: [], relations: new Map() }
    byPlace.set(key, node)
    byMark.set(id, node)
  }

  for (const mark of marksOf(example.marks, 'argument')) {
    const [event, where] = [byMark.get(mark.event), locate(layout, fillerSpan(mark, index))]
    const output = outputs.roles.indexOf(mark.label)
    if (event && where?.window === event.window && output >= 0)
      event.arguments.push({ ...where, output, sure: where.exact && !disputed.has(mark.id) })
  }
  for (const mark of marksOf(example.marks, 'relation')) {
    const [from, to] = [byMark.get(mark.from), byMark.get(mark.to)]
    const relation = { output: outputs.relations.indexOf(mark.label), sure: !disputed.has(mark.id) }
    if (!from || !to || relation.output < 0) continue
    const join = (a: LessonNode, b: LessonNode) => a.relations.set(b, [...(a.relations.get(b) ?? []), relation])
    join(from, to)
    if (isSymmetric(schema, mark.label)) join(to, from)
  }

  return {
    layout,
    nodes: groupBy([...byPlace.values()].sort(inReadingOrder), node => node.window),
    knows: (label, event) => isKnownAt(schema, example.schemaRevision ?? schema.revision, label, event),
  }
}
