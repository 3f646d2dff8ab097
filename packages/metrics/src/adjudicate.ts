import {
  compareRanges,
  dependenciesOf,
  fillerSpan,
  groupBy,
  indexMarks,
  type Mark,
  type MarkId,
  type MarkIndex,
  type NodeMark,
  type Schema,
  type Sheet,
  type Span,
  spanKey,
  spansOverlap,
} from '#core'
import type { DifferenceKind } from './agreement/types.ts'
import { type AlignedMark, alignVersions, type Version } from './align.ts'
import { wasPossibleAt } from './facts.ts'

/** One answer to a dispute. Without marks, it says that there is nothing there. */
export interface DisputeOption {
  readonly marks: readonly MarkId[]
  /** Positions among the versions. */
  readonly annotators: readonly number[]
}

export interface Dispute {
  readonly id: string
  readonly kind: DifferenceKind
  /** Where to look. Absent for document classes. */
  readonly span?: Span
  /** The entities and events without which the question does not arise. */
  readonly requires: readonly MarkId[]
  /** The one with the most annotators first. That there is nothing there is always among them. */
  readonly options: readonly DisputeOption[]
}

/** Plain JSON. The same versions in the same order always give the same ids. */
export interface Adjudication {
  /** Everything that anyone marked. Disputes point into it. */
  readonly marks: Sheet
  /** Those over entities and events first, then those over their links, each in reading order. */
  readonly disputes: readonly Dispute[]
}

/** The position of the chosen option, by dispute id. */
export type Choices = Readonly<Record<string, number>>

interface Contested extends AlignedMark {
  readonly span: Span | undefined
  readonly requires: readonly MarkId[]
  /** Those who could have made it. */
  readonly voters: readonly number[]
}

/** An argument does not need the entity that fills it, since the entity's span can stand in. */
function requirementsOf(mark: Mark, index: MarkIndex): MarkId[] {
  const ids = dependenciesOf(mark)
  return mark.kind === 'argument' ? ids.filter(id => index.get(id)!.kind === 'event') : ids
}

function placeOf(mark: Mark, index: MarkIndex): Span | undefined {
  if (mark.kind === 'class') return undefined
  if (mark.kind === 'relation') return (index.get(mark.from) as NodeMark).span
  return mark.kind === 'argument' ? fillerSpan(mark, index) : mark.span
}

const byPlace = (a: { span?: Span }, b: { span?: Span }) =>
  a.span && b.span ? compareRanges(a.span, b.span) : Number(!!a.span) - Number(!!b.span)

/** Gathers the marks that are alternatives to each other: they overlap, and nobody made two of them. */
function rivalries(contested: readonly Contested[]): Contested[][] {
  const all: Contested[][] = []
  let reachable: Contested[][] = []
  for (const entry of contested.toSorted(byPlace)) {
    const { span, mark, members } = entry
    const byPosition = span && mark.kind !== 'relation'
    if (byPosition) reachable = reachable.filter(group => group.some(rival => rival.span!.end > span.start))
    const candidates = reachable.filter(
      group =>
        group.every(rival => rival.members.every((member, who) => !member || !members[who])) &&
        (!byPosition || group.some(rival => spansOverlap(rival.span!, span))),
    )
    const isClose = (rival: Contested) =>
      rival.mark.label === mark.label || (span && spanKey(rival.span!) === spanKey(span))
    const group = candidates.find(each => each.some(isClose)) ?? candidates[0]
    if (group) group.push(entry)
    else {
      all.push([entry])
      reachable.push(all.at(-1)!)
    }
  }
  return all
}

function disputeOf(rivals: readonly Contested[]): Dispute {
  const { mark, span, requires } = rivals[0]!
  const voters = [...new Set(rivals.flatMap(rival => rival.voters))].sort((a, b) => a - b)
  const answers = groupBy(voters, who => rivals.find(rival => rival.members[who])?.mark.id)
  if (!answers.has(undefined)) answers.set(undefined, [])
  const options = Array.from(answers, ([id, annotators]) => ({ marks: id === undefined ? [] : [id], annotators }))
  const labelKind = mark.kind === 'argument' ? 'role' : 'label'
  const rivalKind = rivals.every(rival => rival.mark.label === mark.label) ? 'boundary' : labelKind
  return {
    id: mark.id,
    kind: mark.kind === 'relation' ? 'link' : rivals.length === 1 ? 'missed' : rivalKind,
    ...(span && { span }),
    requires,
    options: options.sort((a, b) => b.annotators.length - a.annotators.length),
  }
}

/**
 * Lines up several annotators' versions of a document and lists what they differ on. An argument or a relation is
 * judged among those who marked what it rests on, so if they all have it, it simply follows its event or its ends.
 */
export function adjudicate(schema: Schema, versions: readonly Version[]): Adjudication {
  const aligned = alignVersions(schema, versions)
  const marks = aligned.map(entry => entry.mark)
  const index = indexMarks(marks)
  const membersOf = new Map(aligned.map(entry => [entry.mark.id, entry.members]))
  const contested = aligned.flatMap(({ mark, members }): Contested[] => {
    const requires = requirementsOf(mark, index)
    const couldHave = (who: number) =>
      requires.every(id => membersOf.get(id)![who]) && wasPossibleAt(schema, versions[who]!.schemaRevision, mark, index)
    const voters = [...versions.keys()].filter(who => members[who] || couldHave(who))
    return voters.every(who => members[who]) ? [] : [{ mark, members, requires, voters, span: placeOf(mark, index) }]
  })
  const questions = groupBy(contested, ({ mark, requires }) => `${mark.kind}|${requires.toSorted()}`)
  const disputes = [...questions.values()].flatMap(rivalries).map(disputeOf)
  const isLink = (dispute: Dispute) => Number(dispute.requires.length > 0)
  return { marks, disputes: disputes.sort((a, b) => isLink(a) - isLink(b) || byPlace(a, b)) }
}

/**
 * The gold that follows from the choices so far, and the disputes that still need one. Without choices, it is what the
 * annotators agree on. A dispute about something that was decided against is no longer open.
 */
export function settle({ marks, disputes }: Adjudication, choices: Choices = {}): { marks: Sheet; open: Dispute[] } {
  const index = indexMarks(marks)
  const left = new Set<MarkId>()
  const refused = new Set<MarkId>()
  const chosenIn = (dispute: Dispute) => dispute.options[choices[dispute.id] ?? -1]
  for (const dispute of disputes) {
    const chosen = chosenIn(dispute)
    for (const id of dispute.options.flatMap(option => (option === chosen ? [] : option.marks))) {
      left.add(id)
      if (chosen) refused.add(id)
    }
  }
  const kept = marks.filter(mark => ![mark.id, ...requirementsOf(mark, index)].some(id => left.has(id)))
  const withFiller = (mark: Mark): Mark =>
    mark.kind === 'argument' && 'ref' in mark.filler && left.has(mark.filler.ref)
      ? { ...mark, filler: { span: fillerSpan(mark, index) } }
      : mark
  const open = disputes.filter(dispute => !chosenIn(dispute) && !dispute.requires.some(id => refused.has(id)))
  return { marks: kept.map(withFiller), open }
}

/** The option with the most annotators in each dispute. A tie gets no choice, and so stays open. */
export const majorityChoices = ({ disputes }: Adjudication): Choices =>
  Object.fromEntries(
    disputes
      .filter(({ options: [first, second] }) => first!.annotators.length > second!.annotators.length)
      .map(dispute => [dispute.id, 0]),
  )
