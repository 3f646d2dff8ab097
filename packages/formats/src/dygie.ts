import { z } from 'zod'
import {
  type EntityMark,
  emptySchema,
  fillerSpan,
  groupBy,
  indexMarks,
  indexText,
  type Mark,
  marksOf,
  type RelationMark,
  type Sheet,
  type Span,
  spanKey,
  withoutRepeats,
} from '#core'
import { problem } from '#messages'
import { shaped } from './json.ts'
import { Fitting, withoutOrphans } from './losses.ts'
import { corpusRecord, type Reader, readObjects } from './reader.ts'
import { nameId, nameOf } from './record.ts'
import { idShape, metaShape, optional } from './shapes.ts'
import { SheetBuilder } from './sheet.ts'
import { BEYOND_TOKENS, joinTokens, Tokenized, tokenSpan } from './tokens.ts'
import { jsonLinesWriter, metaOf } from './writer.ts'

/** A cluster becomes a chain of relations of this type. */
const COREFERENCE = nameId('relation', 'Coreference')

const [token, label] = [z.number(), z.string()]
const bySentence = <Item extends z.ZodType>(item: Item) =>
  optional(z.array(z.array(item)).transform(lists => lists.flat() as z.output<Item>[]))
const labelled = z.tuple([token, token, label])
const lineShape = z.object({
  doc_key: optional(idShape),
  sentences: z.array(z.array(z.string().min(1))),
  ner: bySentence(labelled),
  relations: bySentence(z.tuple([token, token, token, token, label])),
  events: bySentence(
    z.tuple(
      [z.union([z.tuple([token, label]).transform(([at, type]) => [at, at, type] as const), labelled])],
      labelled,
    ),
  ),
  clusters: optional(z.array(z.array(z.tuple([token, token])))),
  _meta: metaShape,
})

/** Each sentence becomes a line of the text. */
export const readDygie: Reader = file =>
  readObjects(file, (object, tell) => {
    const line = shaped(lineShape, object)
    const { text, ranges } = joinTokens(line.sentences)
    const sheet = new SheetBuilder(indexText(text))
    const entities = new Map<string, string>()
    const entityAt = (first: number, last: number) => entities.get(spanKey(tokenSpan(ranges, first, last)))
    line.ner?.forEach(([first, last, type], i) => {
      const span = tokenSpan(ranges, first, last)
      sheet.add({ kind: 'entity', label: nameId('entity', type), span }, `t${i + 1}`)
      if (!entities.has(spanKey(span))) entities.set(spanKey(span), `t${i + 1}`)
    })
    function link(type: string, from: string | undefined, to: string | undefined) {
      if (from && to && from !== to) sheet.add({ kind: 'relation', label: type, from, to })
      else tell(problem(from && to ? 'mark.selfLink' : 'dygie.noEntity', { label: nameOf(type) }))
    }
    for (const [a, b, c, d, type] of line.relations ?? [])
      link(nameId('relation', type), entityAt(a, b), entityAt(c, d))
    for (const cluster of line.clusters ?? []) {
      const mentions = cluster.flatMap(([first, last]) => entityAt(first, last) ?? [])
      if (mentions.length < cluster.length) tell(problem('dygie.noEntity', { label: nameOf(COREFERENCE) }))
      for (let i = 1; i < mentions.length; i++) link(COREFERENCE, mentions[i - 1], mentions[i])
    }
    line.events?.forEach(([[start, end, type], ...roles], i) => {
      const event = `e${i + 1}`
      sheet.add({ kind: 'event', label: nameId('event', type), span: tokenSpan(ranges, start, end) }, event)
      for (const [first, last, role] of roles) {
        const ref = entityAt(first, last)
        sheet.add({
          kind: 'argument',
          label: nameId('role', role),
          event,
          filler: ref ? { ref } : { span: tokenSpan(ranges, first, last) },
        })
      }
    })
    const annotations = line.ner ?? line.relations ?? line.events
    return corpusRecord(object, lineShape.shape, { id: line.doc_key, meta: line._meta, annotations }, sheet)
  })

/** The groups of entities that the links join. */
function clustersOf(links: readonly RelationMark[]): string[][] {
  const clusterOf = new Map<string, string[]>()
  for (const link of links) {
    const [into, from] = [link.from, link.to]
      .map(id => clusterOf.get(id) ?? [id])
      .sort((a, b) => b.length - a.length) as [string[], string[]]
    if (into === from) continue
    for (const id of [into[0]!, ...from]) clusterOf.set(id, into)
    for (const id of from) into.push(id)
  }
  return [...new Set(clusterOf.values())]
}

/** Links name their ends by position alone, so each will be read as pointing to the first entity there. */
function linkedByPosition(marks: Sheet): Sheet {
  const index = indexMarks(marks)
  const entities = groupBy(marksOf(marks, 'entity'), entity => spanKey(entity.span))
  const firstAt = (span: Span) => entities.get(spanKey(span))?.[0]?.id
  const linked = marks.flatMap((mark): Mark | [] => {
    if (mark.kind === 'argument') {
      const ref = firstAt(fillerSpan(mark, index))
      return ref === undefined ? mark : { ...mark, filler: { ref } }
    }
    if (mark.kind !== 'relation') return mark
    const [from, to] = [mark.from, mark.to].map(id => firstAt((index.get(id) as EntityMark).span))
    return from === to ? [] : { ...mark, from: from!, to: to! }
  })
  return withoutRepeats(emptySchema, linked)
}

export const dygieWriter = jsonLinesWriter((record, { losses }, position) => {
  const fitting = new Fitting(record, BEYOND_TOKENS)
  const { text, marks: fitted } = fitting
  const triggers = marksOf(fitted, 'event')
  const tokens = new Tokenized(
    text,
    fitted,
    triggers.map(event => event.span),
  )
  const { ranges, placeOf } = tokens
  const long = new Set(triggers.filter(({ span }) => new Set(placeOf(span)).size > 1).map(event => event.id))
  const marks = linkedByPosition(withoutOrphans(fitted.filter(mark => !long.has(mark.id))))
  fitting.report(losses, marks, mark => (long.has(mark.id) ? 'loss.longTriggers' : undefined))
  const index = indexMarks(marks)
  const entityPlace = (id: string) => placeOf((index.get(id) as EntityMark).span)
  const links = groupBy(marksOf(marks, 'relation'), relation => relation.label === COREFERENCE)
  const roles = groupBy(marksOf(marks, 'argument'), argument => argument.event)
  const withLabel = (span: Span, id: string) => [...placeOf(span), nameOf(id)] as const

  const ner = marksOf(marks, 'entity').map(entity => withLabel(entity.span, entity.label))
  const relations = (links.get(false) ?? []).map(
    ({ from, to, label }) => [...entityPlace(from), ...entityPlace(to), nameOf(label)] as const,
  )
  const events = marksOf(marks, 'event').map(({ id, span, label }) => {
    const filled = (roles.get(id) ?? []).map(argument => withLabel(fillerSpan(argument, index), argument.label))
    return [[placeOf(span)[0], nameOf(label)], ...filled] as const
  })

  // A line of the text is a sentence, but DyGIE++ needs each annotation to lie within one.
  const tokensIn = (item: readonly unknown[]) => item.flat().filter(part => typeof part === 'number')
  const spanning = new Int32Array(ranges.length + 1)
  for (const places of [...ner, ...relations, ...events].map(tokensIn)) {
    spanning[Math.min(...places) + 1]!++
    spanning[Math.max(...places) + 1]!--
  }
  const sentences: string[][] = []
  let open = 0
  const sentenceOf = tokens.words().map((word, i) => {
    open += spanning[i]!
    if (i === 0 || (open === 0 && text.slice({ start: ranges[i - 1]!.end, end: ranges[i]!.start }).includes('\n')))
      sentences.push([])
    sentences.at(-1)!.push(word)
    return sentences.length - 1
  })
  const spread = <Item extends readonly unknown[]>(items: readonly Item[]) => {
    const groups = groupBy(items, item => sentenceOf[tokensIn(item)[0]!])
    return sentences.map((_, i) => groups.get(i) ?? [])
  }
  losses.add('loss.spacing', Number(joinTokens(sentences).text !== record.text))
  const clusters = clustersOf(links.get(true) ?? []).map(cluster =>
    cluster.map(entityPlace).sort((a, b) => a[0] - b[0]),
  )
  const chained = new Set(clusters.flatMap(cluster => cluster.slice(1).map((place, i) => `${cluster[i]} ${place}`)))
  const isChained = ({ from, to }: RelationMark) => chained.has(`${entityPlace(from)} ${entityPlace(to)}`)
  losses.add('loss.clusters', links.get(true)?.filter(link => !isChained(link)).length ?? 0)
  const { dataset, ...meta } = record.meta
  const line = {
    doc_key: record.id ?? String(position),
    dataset: dataset ?? 'spanloop',
    sentences,
    ...(record.status !== 'unlabelled' && { ner: spread(ner), relations: spread(relations), events: spread(events) }),
    clusters: clusters.length > 0 ? clusters : undefined,
    _meta: metaOf({ meta }),
  }
  return `${JSON.stringify(line)}\n`
})
