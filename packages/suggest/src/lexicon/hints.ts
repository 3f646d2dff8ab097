import {
  countBelow,
  type EventMark,
  findSlot,
  type LabelId,
  type Origin,
  type Schema,
  type Span,
  spanKey,
  type TextRange,
} from '#core'

/** How often a phrase or a dictionary occurred in finished documents, and how often it had its label there. */
export interface Tally {
  right: number
  seen: number
}

/** A place where a phrase or a pattern says that a label may be. */
export interface Hint {
  readonly label: LabelId
  readonly span: TextRange
  /** Of being right, from 0 to 1. */
  readonly chance: number
  readonly origin: Origin
  /** Of this very phrase, if it has been met before. */
  readonly tally?: Tally
  /** The phrase was first marked so lately that no model can be expected to know it. */
  readonly isNew?: boolean
}

export interface RoleHint extends Hint {
  readonly sentence: TextRange
}

/** What the lexicon and the dictionaries say about one text. Unlikely hints are there too, as evidence against. */
export interface Hints {
  readonly nodes: readonly Hint[]
  readonly roles: readonly RoleHint[]
  /** How many examples of each label have been finished, and so how well a model can be expected to know it. */
  readonly examples: Readonly<Record<LabelId, number>>
}

export const noHints: Hints = { nodes: [], roles: [], examples: {} }

/** A node's `contentKey`. */
export const nodeKey = ({ label, span }: { label: LabelId; span: Span }) => `${label}@${spanKey(span)}`

/** A phrase that is often wrong is still mostly right where the model picks it. One that never was right is not. */
export const isRefuted = ({ tally }: Hint) => tally?.right === 0 && tally.seen >= 3

/** Hints are merged again after every edit, which must stay quick in a very long document. */
const mostHints = 1000

/** The likeliest, in their order. */
export function strongest<Each extends Hint>(hints: readonly Each[]): readonly Each[] {
  if (hints.length <= mostHints) return hints
  const kept = new Set(hints.toSorted((a, b) => b.chance - a.chance).slice(0, mostHints))
  return hints.filter(hint => kept.has(hint))
}

const triggersConsidered = 8

/** Gives a function that finds the event that a role belongs to: the nearest in its sentence that has that role. */
export function eventFinder(schema: Schema, events: readonly EventMark[]) {
  const ordered = events.toSorted((a, b) => a.span.start - b.span.start)
  const starts = ordered.map(event => event.span.start)
  return ({ label, span, sentence }: Pick<RoleHint, 'label' | 'span' | 'sentence'>): EventMark | undefined => {
    const at = countBelow(starts, span.start)
    const from = Math.max(at - triggersConsidered, countBelow(starts, sentence.start))
    const to = Math.min(at + triggersConsidered, countBelow(starts, sentence.end))
    const gap = (event: EventMark) => Math.max(event.span.start - span.end, span.start - event.span.end)
    return ordered
      .slice(from, to)
      .filter(event => gap(event) >= 0 && findSlot(schema, event.label, label))
      .sort((a, b) => gap(a) - gap(b))[0]
  }
}

/** Which characters are taken, at a cost that grows with the spans rather than with the text. */
export class Coverage {
  private readonly taken = new Map<string, Set<number>>()

  take(layer: string, { start, end }: TextRange): void {
    const taken = this.taken.get(layer) ?? new Set()
    for (let at = start; at < end; at++) taken.add(at)
    this.taken.set(layer, taken)
  }

  isFree(layer: string, { start, end }: TextRange): boolean {
    const taken = this.taken.get(layer)
    for (let at = start; taken && at < end; at++) if (taken.has(at)) return false
    return true
  }
}
