import {
  compareRanges,
  fillerSpan,
  groupBy,
  isNode,
  isSymmetric,
  type LabelId,
  type Mark,
  type NodeMark,
  type Schema,
  type Span,
  spanKey,
} from '#core'
import { alignVersions, type Version } from '../align.ts'
import { wasPossibleAt } from '../facts.ts'
import type { AgreementLayer } from './types.ts'

/** What a mark says in one layer, free of ids. */
export interface Claim {
  /** Empty in trigger detection, which ignores types. */
  readonly label: LabelId
  /** An argument's filler, or the end of a relation that comes first in the text. */
  readonly span: Span
  /** An argument's trigger, or the other end of a relation. */
  readonly other: Span | undefined
  /** What tells an event, or an argument's event, from others on the same trigger. */
  readonly event: string
  /** The relation points from `other` to `span`. */
  readonly backward: boolean
  readonly mark: Mark
}

/** Each layer's claims in reading order. */
export type Claims = Record<AgreementLayer, Claim[]>

/** Stands for the whole document, so that classes can be compared as spans are. */
export const DOCUMENT: Span = { start: 0, end: 1 }

export const sameSpan = (a: Span, b: Span) =>
  a.start === b.start && a.end === b.end && (a.fragments === b.fragments || spanKey(a) === spanKey(b))

const inReadingOrder = (a: Claim, b: Claim) => compareRanges(a.span, b.span)

const isSorted = (claims: readonly Claim[]) =>
  claims.every((claim, i) => i === 0 || inReadingOrder(claims[i - 1]!, claim) <= 0)

function claimsOf(schema: Schema, { marks }: Version, revision: number | undefined, twins?: Map<Mark, string>): Claims {
  const claims: Claims = {
    entity: [],
    triggerDetection: [],
    eventType: [],
    argument: [],
    relation: [],
    eventRelation: [],
    class: [],
  }
  const index = new Map<string, Mark>()
  for (const mark of marks) if (isNode(mark)) index.set(mark.id, mark)
  const node = (id: string) => index.get(id) as NodeMark
  const add = (layer: AgreementLayer, mark: Mark, span: Span, other?: Span, event = '', backward = false) =>
    claims[layer].push({ label: mark.label, span, other, event, backward, mark })
  const identity = (event: Mark) => twins?.get(event) ?? event.label
  for (const mark of marks) {
    if (!wasPossibleAt(schema, revision, mark, index)) continue
    if (mark.kind === 'class') add('class', mark, DOCUMENT)
    else if (mark.kind === 'entity') add('entity', mark, mark.span)
    else if (mark.kind === 'event') add('eventType', mark, mark.span, undefined, identity(mark))
    else if (mark.kind === 'argument')
      add('argument', mark, fillerSpan(mark, index), node(mark.event).span, identity(node(mark.event)))
    else {
      const [from, to] = [node(mark.from), node(mark.to)]
      const layer = from.kind === 'event' ? 'eventRelation' : 'relation'
      if (compareRanges(from.span, to.span) <= 0) add(layer, mark, from.span, to.span)
      else add(layer, mark, to.span, from.span, '', !isSymmetric(schema, mark.label))
    }
  }
  for (const list of Object.values(claims)) if (!isSorted(list)) list.sort(inReadingOrder)
  for (const { span, mark } of claims.eventType) {
    if (!hasBefore(claims.triggerDetection, claims.triggerDetection.length, span, () => true))
      claims.triggerDetection.push({ label: '', span, other: undefined, event: '', backward: false, mark })
  }
  return claims
}

/** Whether one of the sorted claims before position `end` has this span and passes the test. */
function hasBefore(claims: readonly Claim[], end: number, span: Span, test: (claim: Claim) => boolean): boolean {
  for (let i = end - 1; i >= 0 && claims[i]!.span.start === span.start; i--)
    if (sameSpan(claims[i]!.span, span) && test(claims[i]!)) return true
  return false
}

const hasTwins = ({ eventType }: Claims) =>
  eventType.some(({ span, label }, i) => hasBefore(eventType, i, span, earlier => earlier.label === label))

/** Names the events that share a type and a trigger after their partners in the other versions. */
function twinNames(schema: Schema, versions: readonly Version[]): Map<Mark, string>[] {
  const names = versions.map(() => new Map<Mark, string>())
  const events = alignVersions(schema, versions).filter(entry => entry.mark.kind === 'event')
  for (const twins of groupBy(events, ({ mark }) => `${spanKey((mark as NodeMark).span)}|${mark.label}`).values()) {
    twins.forEach(({ members }, n) => {
      for (const [who, mark] of members.entries()) if (mark && n > 0) names[who]!.set(mark, `${n}#${mark.label}`)
    })
  }
  return names
}

/** The oldest schema revision among the versions, if that is older than today's. Later labels are left out. */
export function commonRevision(schema: Schema, versions: readonly Version[]): number | undefined {
  const oldest = Math.min(...versions.map(version => version.schemaRevision ?? schema.revision))
  return oldest < schema.revision ? oldest : undefined
}

/** Each version's claims, among those that all of the annotators could have made. */
export function documentClaims(schema: Schema, versions: readonly Version[]): Claims[] {
  const revision = commonRevision(schema, versions)
  const plain = versions.map(version => claimsOf(schema, version, revision))
  if (!plain.some(hasTwins)) return plain
  const names = twinNames(schema, versions)
  return versions.map((version, who) => claimsOf(schema, version, revision, names[who]))
}
