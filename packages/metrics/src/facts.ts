import {
  currentId,
  dependenciesOf,
  fillerSpan,
  isKnownAt,
  isSymmetric,
  type LabelId,
  type Mark,
  type MarkIndex,
  type NodeMark,
  type Schema,
  spanKey,
} from '#core'
import type { Layer, Task } from './tally.ts'

/** One thing that a mark claims. Claims with equal keys are the same claim, and count once. */
export interface Fact {
  readonly layer: Layer
  readonly label: LabelId
  readonly key: string
  readonly mark: Mark
}

/** What a valid mark claims. An argument makes two claims: one with its trigger and one without. */
export function factsOf(schema: Schema, mark: Mark, index: MarkIndex, task: Task = 'classification'): Fact[] {
  const typed = task === 'classification'
  const label = currentId(schema, mark.label)
  const named = typed ? label : ''
  const fact = (layer: Layer, place: string): Fact => ({ layer, label, key: `${layer}|${place}|${named}`, mark })
  const node = (id: string) => index.get(id) as NodeMark
  switch (mark.kind) {
    case 'class':
      return typed ? [fact('class', '')] : []
    case 'entity':
      return [fact('entity', spanKey(mark.span))]
    case 'event':
      return [fact('trigger', spanKey(mark.span))]
    case 'argument': {
      const event = node(mark.event)
      const place = `${spanKey(fillerSpan(mark, index))}|${currentId(schema, event.label)}`
      return [fact('argument', place), fact('attachedArgument', `${spanKey(event.span)}|${place}`)]
    }
    case 'relation': {
      const from = node(mark.from)
      const ends = [spanKey(from.span), spanKey(node(mark.to).span)]
      if (!typed || isSymmetric(schema, label)) ends.sort()
      return [fact(from.kind === 'event' ? 'eventRelation' : 'relation', ends.join('|'))]
    }
  }
}

/** Whether someone who finished at a schema revision could have made this mark, and the marks that it rests on. */
export function wasPossibleAt(schema: Schema, revision: number | undefined, mark: Mark, index: MarkIndex): boolean {
  if (revision === undefined) return true
  const event = mark.kind === 'argument' ? index.get(mark.event)!.label : undefined
  if (!isKnownAt(schema, revision, mark.label, event)) return false
  return mark.kind !== 'relation' || dependenciesOf(mark).every(id => isKnownAt(schema, revision, index.get(id)!.label))
}
