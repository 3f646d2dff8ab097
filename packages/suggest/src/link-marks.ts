/**
 * Turns the link head's scores into arguments and relations that the schema allows. The head takes its nodes as true,
 * so a link's confidence is the head's times theirs.
 */
import {
  type ArgumentMark,
  currentId,
  findLabel,
  findSlot,
  groupBy,
  isLive,
  type LabelId,
  type NodeMark,
  type RelationMark,
  type RoleSlot,
  relationAllows,
  type Schema,
  type Span,
  slotAccepts,
  spanKey,
} from '#core'
import type { Feed } from './feeds.ts'
import { rangeOf } from './layout.ts'
import type { Node, Placed } from './link-feeds.ts'
import { evenOdds, type Pointed, sigmoid } from './pointer.ts'

export interface MarkedNode extends Node {
  readonly mark: NodeMark
}

export interface Decoding {
  readonly schema: Schema
  /** The label of each output. */
  readonly labels: readonly LabelId[]
  /** The least confidence worth keeping. */
  readonly floor: number
}

/** Today's label for an output of a head, unless it has been removed. */
export function liveLabel({ schema, labels }: Decoding, output: number) {
  const label = findLabel(schema, labels[output] ?? '')
  return label && isLive(label) ? label : undefined
}

/** An argument points to a firm entity that has its span, or to an event if the role names that type. */
function fillerOf(schema: Schema, slot: RoleSlot, span: Span, event: Placed<MarkedNode>): ArgumentMark['filler'] {
  const holder = event.passage.nodes.find(
    ({ mark, firm }) =>
      firm &&
      mark.span.start === span.start &&
      mark !== event.node.mark &&
      spanKey(mark.span) === spanKey(span) &&
      (mark.kind === 'entity' || slot.accepts) &&
      slotAccepts(schema, slot, mark.label),
  )
  return holder ? { ref: holder.mark.id } : { span }
}

/** `point` gives the event's spans above a confidence, for the outputs that are allowed, best first. */
export function argumentsOf(
  decoding: Decoding,
  event: Placed<MarkedNode>,
  point: (floor: number, allowed: (output: number) => boolean) => Pointed[],
) {
  const { schema } = decoding
  const { node, passage } = event
  const footing = node.mark.score ?? 1
  const floor = decoding.floor / footing
  if (floor >= 1) return []
  const { from } = passage.layout.windows[node.window]!
  const slotOf = (output: number) => {
    const role = liveLabel(decoding, output)
    return role && findSlot(schema, node.mark.label, role.id)
  }
  const found = new Map<string, ArgumentMark>()
  for (const { output, first, last, score } of point(floor, each => !!slotOf(each))) {
    const slot = slotOf(output)!
    const label = currentId(schema, slot.role)
    const span = rangeOf(passage.layout, { first: from + first, last: from + last })
    const id = `${node.mark.id}>${label}@${spanKey(span)}`
    const filler = fillerOf(schema, slot, span, event)
    if (!found.has(id))
      found.set(id, { kind: 'argument', id, label, event: node.mark.id, filler, score: score * footing })
  }
  return [...groupBy(found.values(), mark => mark.label)].flatMap(([role, marks]) =>
    marks.slice(0, findSlot(schema, node.mark.label, role)!.max),
  )
}

/** `forward` and `backward` hold the logit of each output from `a` to `b` and from `b` to `a`. */
export function relationsOf(
  decoding: Decoding,
  a: NodeMark,
  b: NodeMark,
  forward: Float32Array,
  backward: Float32Array,
) {
  const footing = (a.score ?? 1) * (b.score ?? 1)
  const found: (RelationMark & { score: number })[] = []
  for (const output of decoding.labels.keys()) {
    const [there, back] = [forward[output]!, backward[output]!]
    const type = footing * sigmoid(Math.max(there, back)) > decoding.floor ? liveLabel(decoding, output) : undefined
    if (type?.kind !== 'relation') continue
    const consider = (from: NodeMark, to: NodeMark, value: number) => {
      const [id, score] = [`${type.id}(${from.id},${to.id})`, footing * sigmoid(value)]
      if (score > decoding.floor && relationAllows(decoding.schema, type, from.label, to.label))
        found.push({ kind: 'relation', id, label: type.id, from: from.id, to: to.id, score })
    }
    consider(a, b, type.symmetric ? (there + back) / 2 : there)
    if (!type.symmetric) consider(b, a, back)
  }
  return found
    .sort((x, y) => y.score - x.score)
    .filter(
      ({ id, score }, rank) =>
        rank === 0 || (score > footing * evenOdds && found.findIndex(each => each.id === id) === rank),
    )
}

/** The relations of each passage's pairs. Each pair is followed by its reverse, and `links` has a row for each. */
export function* pairRelations(
  decoding: Decoding,
  pairs: readonly (readonly [Placed<MarkedNode>, Placed<MarkedNode>])[],
  { data, dims }: Feed<Float32Array>,
) {
  const logitsOf = (pair: number) => data.subarray(pair * dims[1]!, (pair + 1) * dims[1]!)
  for (let i = 0; i < pairs.length; i += 2) {
    const [a, b] = pairs[i]!
    yield [a.passage, relationsOf(decoding, a.node.mark, b.node.mark, logitsOf(i), logitsOf(i + 1))] as const
  }
}
