import { currentId, findLabel, isSymmetric, type LabelId, type LabelKind, type Schema } from './schema.ts'
import { type Span, spanKey } from './span.ts'

/** Unique within its annotation set. */
export type MarkId = string

export const originKinds = ['model', 'lexicon', 'dictionary', 'llm', 'import'] as const

/** Where an accepted suggestion came from. A mark without an origin was made by hand. */
export interface Origin {
  readonly kind: (typeof originKinds)[number]
  /** The checkpoint, the dictionary, the language model or the import. */
  readonly source?: string
  /** The person corrected it. */
  readonly edited?: boolean
}

interface MarkBase {
  readonly id: MarkId
  readonly label: LabelId
  readonly origin?: Origin
  /** A suggestion's confidence, from 0 to 1. */
  readonly score?: number
}

export type Attributes = Readonly<Record<string, string | true>>

export interface EntityMark extends MarkBase {
  readonly kind: 'entity'
  readonly span: Span
  readonly attributes?: Attributes
}

/** `span` is the trigger. An event has its own identity, so one trigger can carry several, even of one type. */
export interface EventMark extends MarkBase {
  readonly kind: 'event'
  readonly span: Span
  readonly attributes?: Attributes
}

/** A role of an event, filled by a bare span or by an entity or another event. */
export interface ArgumentMark extends MarkBase {
  readonly kind: 'argument'
  readonly event: MarkId
  readonly filler: { readonly span: Span } | { readonly ref: MarkId }
}

/** Joins two entities or two events. */
export interface RelationMark extends MarkBase {
  readonly kind: 'relation'
  readonly from: MarkId
  readonly to: MarkId
}

/** A class of the whole document. */
export interface ClassMark extends MarkBase {
  readonly kind: 'class'
}

/** What arguments and relations can point to. */
export type NodeMark = EntityMark | EventMark
export type Mark = NodeMark | ArgumentMark | RelationMark | ClassMark

/** The marks of one annotation set, or one source's suggestions. Their order means nothing. */
export type Sheet = readonly Mark[]
export type MarkIndex = ReadonlyMap<MarkId, Mark>

export function indexMarks(sheet: Sheet) {
  const index = new Map<MarkId, Mark>()
  for (const mark of sheet) index.set(mark.id, mark)
  return index
}

export const isNode = (mark: Mark | undefined): mark is NodeMark => mark?.kind === 'entity' || mark?.kind === 'event'

export const marksOf = <Kind extends Mark['kind']>(sheet: Sheet, kind: Kind) =>
  sheet.filter((mark): mark is Extract<Mark, { kind: Kind }> => mark.kind === kind)

export const labelKindOf = (mark: Mark): LabelKind => (mark.kind === 'argument' ? 'role' : mark.kind)

/** The nodes that a mark cannot exist without. */
export function dependenciesOf(mark: Mark): MarkId[] {
  if (mark.kind === 'relation') return [mark.from, mark.to]
  if (mark.kind !== 'argument') return []
  return 'ref' in mark.filler ? [mark.event, mark.filler.ref] : [mark.event]
}

/** The mark with its own id and the ids that it points to replaced. */
export function mapIds(mark: Mark, map: (id: MarkId) => MarkId): Mark {
  const id = map(mark.id)
  if (mark.kind === 'relation') return { ...mark, id, from: map(mark.from), to: map(mark.to) }
  if (mark.kind !== 'argument') return { ...mark, id }
  const filler = 'ref' in mark.filler ? { ref: map(mark.filler.ref) } : mark.filler
  return { ...mark, id, event: map(mark.event), filler }
}

/** The text that fills an argument. The argument must be valid in `index`. */
export const fillerSpan = ({ filler }: ArgumentMark, index: MarkIndex): Span =>
  'span' in filler ? filler.span : (index.get(filler.ref) as NodeMark).span

/**
 * What a valid mark says, free of ids, so that it can be recognised in another set or a later model's suggestions.
 * Two events of one type on one trigger share a key.
 */
export function contentKey(schema: Schema, mark: Mark, index: MarkIndex): string {
  const keyOf = (id: MarkId) => contentKey(schema, index.get(id)!, index)
  const label = currentId(schema, mark.label)
  switch (mark.kind) {
    case 'class':
      return label
    case 'argument':
      return `${keyOf(mark.event)}>${label}@${spanKey(fillerSpan(mark, index))}`
    case 'relation': {
      const ends = [keyOf(mark.from), keyOf(mark.to)]
      return `${label}(${(isSymmetric(schema, label) ? ends.sort() : ends).join(',')})`
    }
    default:
      return `${label}@${spanKey(mark.span)}`
  }
}

/** A stored sheet as today's schema has it: merged labels followed, and removed ones left out with their dependents. */
export function currentSheet(schema: Schema, sheet: Sheet): Sheet {
  const isCurrent = (id: LabelId) => {
    const label = findLabel(schema, id)
    return label?.id === id && !label.removed
  }
  if (sheet.every(mark => isCurrent(mark.label))) return sheet
  const kept = sheet.flatMap(mark => {
    const label = findLabel(schema, mark.label)
    if (!label || label.removed) return []
    return label.id === mark.label ? mark : { ...mark, label: label.id }
  })
  if (kept.length === sheet.length) return kept
  const ids = new Set(kept.map(mark => mark.id))
  return kept.filter(mark => dependenciesOf(mark).every(id => ids.has(id)))
}
