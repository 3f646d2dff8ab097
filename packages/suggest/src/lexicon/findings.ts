import { dependenciesOf, isNode, type Mark, type MarkId, type NodeMark, type Sheet, type Suggested } from '#core'
import { nodeKey } from './hints.ts'

/** What the model has said about one document. It only ever grows, so that nothing shifts under the annotator. */
export interface Findings {
  readonly checkpointId: string
  readonly textRevision: number
  /** The first answer, then one for each time that it was asked to link entities or triggers from elsewhere. */
  readonly sources: readonly Suggested[]
  /** The nodes that the model has been given, as they then were. */
  readonly seen: ReadonlyMap<MarkId, string>
}

/** In characters. The model links nothing further apart, and a long document has thousands of nodes. */
const reach = 2000

const signatures = (nodes: readonly NodeMark[]) => nodes.map(node => [node.id, nodeKey(node)] as const)

const sourceOf = (checkpointId: string, given: Sheet, marks: Sheet): Suggested => ({
  origin: { kind: 'model', source: checkpointId },
  given: given.map(node => node.id),
  marks,
})

export const firstFindings = (
  checkpointId: string,
  textRevision: number,
  given: readonly NodeMark[],
  answer: Sheet,
): Findings => ({
  checkpointId,
  textRevision,
  sources: [sourceOf(checkpointId, given, answer)],
  seen: new Map(signatures(given)),
})

/** The entities and triggers, marked or suggested, that did not come from the model and that it has yet to link. */
export const unseenNodes = (findings: Findings, marks: Iterable<Mark>) =>
  [...marks].filter(
    (mark): mark is NodeMark =>
      isNode(mark) &&
      (mark.origin?.kind !== 'model' || !!mark.origin.edited) &&
      findings.seen.get(mark.id) !== nodeKey(mark),
  )

/** The nodes that `fresh` ones could be linked to, themselves included. */
export function neighbours(marks: Iterable<Mark>, fresh: readonly NodeMark[]): NodeMark[] {
  const zones = new Set(fresh.flatMap(node => [-1, 0, 1].map(side => Math.floor(node.span.start / reach) + side)))
  return [...marks].filter((mark): mark is NodeMark => isNode(mark) && zones.has(Math.floor(mark.span.start / reach)))
}

/** Adds the links that the model sees for `fresh`, in place of those that it saw for their earlier forms. */
export function withLinks(
  findings: Findings,
  checkpointId: string,
  fresh: readonly NodeMark[],
  given: readonly NodeMark[],
  answer: Sheet,
): Findings {
  const ids = new Set(fresh.map(node => node.id))
  const touches = (mark: Mark) => dependenciesOf(mark).some(id => ids.has(id))
  const links = answer.filter(touches)
  const ends = new Set(links.flatMap(dependenciesOf))
  const nodes = given.filter(node => ends.has(node.id))
  const earlier = findings.sources.map(source => ({ ...source, marks: source.marks.filter(mark => !touches(mark)) }))
  return {
    ...findings,
    sources: links.length > 0 ? [...earlier, sourceOf(checkpointId, nodes, [...nodes, ...links])] : earlier,
    seen: new Map([...findings.seen, ...signatures(fresh)]),
  }
}
