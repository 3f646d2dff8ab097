import {
  type ArgumentMark,
  dependenciesOf,
  type EntityMark,
  emptySchema,
  fillerSpan,
  type IndexedText,
  indexMarks,
  indexText,
  isNode,
  type Mark,
  type MarkId,
  type MarkIndex,
  rangesOf,
  type Sheet,
  type Span,
  spanKey,
  spanOfRanges,
  withoutRepeats,
} from '#core'
import { type DocumentRecord, nameId, nameOf } from './record.ts'
import type { LossCode, Losses } from './writer.ts'

/** What a record may hold and a format may lack. */
export type Feature =
  | 'entities'
  | 'events'
  | 'relations'
  | 'eventRelations'
  | 'classes'
  | 'eventArguments'
  | 'fragments'
  | 'spanSpaces'
  | 'lineBreaks'
  | 'attributes'
  | 'provenance'
  | 'comments'
  | 'meta'
  | 'annotator'
  | 'status'

/** What none of the formats of published corpora has a place for. */
export const BEYOND_CORPORA: readonly Feature[] = [
  'eventRelations',
  'classes',
  'eventArguments',
  'fragments',
  'attributes',
  'provenance',
  'comments',
  'annotator',
  'status',
]

function kindOf(mark: Mark, index: MarkIndex) {
  if (mark.kind === 'relation') return index.get(mark.from)!.kind === 'event' ? 'eventRelations' : 'relations'
  return ({ entity: 'entities', event: 'events', argument: 'arguments', class: 'classes' } as const)[mark.kind]
}

const targetOf = (mark: ArgumentMark, index: MarkIndex) =>
  'ref' in mark.filler ? index.get(mark.filler.ref) : undefined

/** How a span is written without each feature, in order: the same object if it is unaffected, or undefined if nothing is left. */
const RESHAPINGS: readonly [Feature, (span: Span, text: IndexedText) => Span | undefined][] = [
  ['fragments', span => (span.fragments ? { start: span.start, end: span.end } : span)],
  [
    'spanSpaces',
    (span, text) => {
      const covered = text.slice(span)
      const { length } = covered.trim()
      if (length === covered.length) return span
      // All white space is in the basic plane, where a code unit is a character.
      const [before, after] = [covered.length - covered.trimStart().length, covered.length - covered.trimEnd().length]
      return length > 0 ? { start: span.start + before, end: span.end - after } : undefined
    },
  ],
  [
    'lineBreaks',
    (span, text) => {
      if (!/[\r\n]/.test(text.slice(span))) return span
      const pieces = rangesOf(span).flatMap(range =>
        Array.from(text.slice(range).matchAll(/[^\r\n]+/g), ({ 0: piece, index }) => {
          const at = text.toUtf16(range.start) + index
          return { start: text.fromUtf16(at), end: text.fromUtf16(at + piece.length) }
        }),
      )
      return pieces.length > 0 ? spanOfRanges(pieces) : span
    },
  ],
]

/** The marks without those that rest on one that is gone. */
export function withoutOrphans(marks: Sheet): Sheet {
  const ids = new Set(marks.map(mark => mark.id))
  return marks.filter(mark => dependenciesOf(mark).every(id => ids.has(id)))
}

/** One record's marks, fitted to a format that lacks some features. */
export class Fitting {
  /**
   * What the format can hold. An argument whose entity or event is lost keeps its span, and marks that have come to say
   * the same are kept once.
   */
  readonly marks: Sheet
  readonly text: IndexedText
  private readonly index: MarkIndex
  /** The features that each mark has had to give up. */
  private readonly reshaped = new Map<MarkId, Feature[]>()

  constructor(
    private readonly record: DocumentRecord,
    private readonly lacks: readonly Feature[],
  ) {
    this.text = indexText(record.text)
    this.index = indexMarks(record.marks)
    const fitted = record.marks.flatMap(mark => this.fit(mark) ?? [])
    const whole = fitted.length < record.marks.length ? withoutOrphans(fitted) : fitted
    this.marks = this.reshaped.size > 0 ? withoutRepeats(emptySchema, whole) : whole
  }

  private isLacking = (mark: Mark) => this.lacks.includes(kindOf(mark, this.index) as Feature)

  private fitSpan(id: MarkId, given: Span): Span | undefined {
    let span = given
    for (const [feature, reshape] of RESHAPINGS) {
      const next = this.lacks.includes(feature) ? reshape(span, this.text) : span
      if (!next) return undefined
      if (next !== span) this.reshaped.set(id, [...(this.reshaped.get(id) ?? []), feature])
      span = next
    }
    return span
  }

  private fit(mark: Mark): Mark | undefined {
    if (this.isLacking(mark)) return undefined
    if (isNode(mark)) {
      const span = this.fitSpan(mark.id, mark.span)
      return span && { ...mark, span }
    }
    if (mark.kind !== 'argument') return mark
    const target = targetOf(mark, this.index)
    if (target && !this.lacks.includes(target.kind === 'event' ? 'eventArguments' : 'entities')) return mark
    if (target?.kind === 'event') this.reshaped.set(mark.id, ['eventArguments'])
    const span = this.fitSpan(mark.id, fillerSpan(mark, this.index))
    return span && { ...mark, filler: { span } }
  }

  /**
   * Counts how the marks that a writer has settled on differ from the record. A mark that is left out counts once,
   * under its kind unless `reasonOf` gives another code, and only one that is written counts for what it has lost.
   */
  report(losses: Losses, written: Sheet, reasonOf?: (mark: Mark) => LossCode | undefined): void {
    const { record, index } = this
    const lose = (feature: Feature, count: number | boolean) => {
      if (this.lacks.includes(feature)) losses.add(`loss.${feature}`, Number(count))
    }
    lose('comments', record.comments?.length ?? 0)
    losses.add('loss.parses', Number(record.parse !== undefined))
    lose('meta', Object.keys(record.meta).length > 0)
    lose('annotator', record.annotator !== undefined || record.gold === true)
    lose('status', record.status !== 'finished' && record.status !== 'unlabelled')
    const kept = indexMarks(written)
    for (const mark of record.marks) {
      const now = kept.get(mark.id)
      if (!now) {
        losses.add(reasonOf?.(mark) ?? `loss.${kindOf(mark, index)}`)
        continue
      }
      for (const feature of this.reshaped.get(mark.id) ?? []) lose(feature, 1)
      lose('provenance', mark.score !== undefined || mark.origin !== undefined)
      if (isNode(mark)) lose('attributes', Object.keys(mark.attributes ?? {}).length)
      const ends = dependenciesOf(mark)
      if (dependenciesOf(now).some((id, i) => id !== ends[i])) losses.add('loss.relinked')
    }
  }
}

/** The marks that a format can hold, given the features that it lacks, with everything else counted as lost. */
export function fitMarks(record: DocumentRecord, lacks: readonly Feature[], losses: Losses): Sheet {
  const fitting = new Fitting(record, lacks)
  fitting.report(losses, fitting.marks)
  return fitting.marks
}

/** For formats in which every argument is an annotation: a bare span becomes an entity, labelled with its role. */
export function withEntityFillers(marks: Sheet, losses: Losses): Sheet {
  const ids = new Set(marks.map(mark => mark.id))
  const keyOf = ({ label, span }: Pick<EntityMark, 'label' | 'span'>) => `${spanKey(span)}|${label}`
  const entities = new Map(marks.filter(mark => mark.kind === 'entity').map(entity => [keyOf(entity), entity]))
  const added: EntityMark[] = []
  const linked = marks.map((mark): Mark | ArgumentMark => {
    if (mark.kind !== 'argument' || 'ref' in mark.filler) return mark
    losses.add('loss.bareArguments')
    const wanted = { label: nameId('entity', nameOf(mark.label)), span: mark.filler.span }
    if (!entities.has(keyOf(wanted))) {
      let id = `${mark.id}+`
      while (ids.has(id)) id += '+'
      ids.add(id)
      added.push({ id, kind: 'entity', ...wanted })
      entities.set(keyOf(wanted), added.at(-1)!)
    }
    return { ...mark, filler: { ref: entities.get(keyOf(wanted))!.id } }
  })
  return [...linked, ...added]
}

/** The filler of an argument that has been through `withEntityFillers`. */
export const fillerId = (mark: ArgumentMark) => (mark.filler as { ref: string }).ref
