import {
  type ArgumentMark,
  dependenciesOf,
  type EntityMark,
  isNode,
  type Mark,
  type Sheet,
  type Span,
  spanKey,
} from '#core'
import { type DocumentRecord, nameId, nameOf } from './record.ts'
import type { Losses } from './writer.ts'

/** What a record may hold and a format may lack. */
export type Feature =
  | 'entities'
  | 'events'
  | 'relations'
  | 'eventRelations'
  | 'classes'
  | 'eventArguments'
  | 'fragments'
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

function featureOf(mark: Mark, isEvent: (id: string) => boolean): Feature | undefined {
  if (mark.kind === 'relation') return isEvent(mark.from) ? 'eventRelations' : 'relations'
  if (mark.kind === 'argument') return 'ref' in mark.filler && isEvent(mark.filler.ref) ? 'eventArguments' : undefined
  return ({ entity: 'entities', event: 'events', class: 'classes' } as const)[mark.kind]
}

/**
 * The marks that a format can hold, given the features that it lacks, with everything else counted as lost. An argument
 * whose entity or event is lost keeps its span, and a discontinuous span is widened to its outer edges.
 */
export function fitMarks(record: DocumentRecord, lacks: readonly Feature[], losses: Losses): Sheet {
  const { marks } = record
  const lose = (feature: Feature, count: number | boolean) => {
    if (lacks.includes(feature)) losses.add(`loss.${feature}`, Number(count))
  }
  lose('comments', record.comments?.length ?? 0)
  lose('meta', Object.keys(record.meta).length > 0)
  lose('annotator', record.annotator !== undefined || record.gold === true)
  lose('status', record.status !== 'finished' && record.status !== 'unlabelled')

  const nodes = new Map(marks.filter(isNode).map(node => [node.id, node]))
  const isEvent = (id: string) => nodes.get(id)!.kind === 'event'
  const isLacking = (mark: Mark) => lacks.includes(featureOf(mark, isEvent)!)
  const fitSpan = (span: Span): Span => {
    if (!span.fragments || !lacks.includes('fragments')) return span
    lose('fragments', 1)
    return { start: span.start, end: span.end }
  }
  return marks.flatMap((mark): Mark | [] => {
    if (mark.kind === 'argument' && lacks.includes('events')) return []
    if (isLacking(mark)) lose(featureOf(mark, isEvent)!, 1)
    if (mark.kind !== 'argument' && isLacking(mark)) return []
    lose('provenance', mark.score !== undefined || mark.origin !== undefined)
    if (isNode(mark)) {
      lose('attributes', Object.keys(mark.attributes ?? {}).length)
      return { ...mark, span: fitSpan(mark.span) }
    }
    if (mark.kind !== 'argument') return mark
    const target = 'ref' in mark.filler ? nodes.get(dependenciesOf(mark)[1]!)! : undefined
    if (target && !isLacking(mark) && !isLacking(target)) return mark
    return { ...mark, filler: { span: fitSpan(target?.span ?? (mark.filler as { span: Span }).span) } }
  })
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
