/** From what a language model wrote to marks that lie in the text and that the schema allows. */
import * as z from 'zod'
import {
  checkCounts,
  checkMark,
  findSlot,
  type LabelKind,
  liveLabels,
  type Mark,
  type MarkId,
  marksOf,
  type NodeMark,
  type Schema,
  slotAccepts,
  spanKey,
  type TextRange,
} from '#core'
import { foldName } from '#formats'
import { fail } from '#messages'
import { compileDictionaries } from '#suggest'
import type { Conversation } from './conversations.ts'

const mostItems = 200
const longestQuote = 300

const word = z.coerce.string().catch('')
/** A list that is missing or is something else counts as empty, and an item of the wrong form as one that fits nothing. */
const listOf = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item.optional().catch(undefined))
    .catch([])
    .transform(items => items.slice(0, mostItems))
const quote = z.string().trim().min(1).max(longestQuote)

const lists = {
  entities: listOf(z.object({ id: word, type: word, text: quote })),
  events: listOf(
    z.object({ id: word, type: word, trigger: quote, arguments: listOf(z.object({ role: word, text: quote })) }),
  ),
  relations: listOf(z.object({ type: word, from: word, to: word })),
  classes: listOf(z.string()),
}

/** Models put reasoning, a sentence or a code fence around what they were asked for. */
function parseAnswer(content: string) {
  const answer = content.split('</think>').at(-1)!
  let json: unknown
  try {
    json = JSON.parse(answer.slice(answer.indexOf('{'), answer.lastIndexOf('}') + 1))
  } catch {
    fail('llm.unreadable')
  }
  const keys = Object.keys(json as object)
  if (keys.length > 0 && !keys.some(key => key in lists)) fail('llm.unreadable')
  return z.object(lists).parse(json)
}

const gapBetween = (a: TextRange, b: TextRange) => Math.max(0, a.start - b.end, b.start - a.end)

/** Collects one document's marks, passage by passage. */
export class DraftSheet {
  private readonly index = new Map<MarkId, Mark>()
  /** How many answers were not in the text, or not allowed. */
  dropped = 0

  constructor(private readonly schema: Schema) {}

  get marks(): Mark[] {
    return [...this.index.values()]
  }

  /** Fails if `content` is no answer at all. */
  add({ start, text }: Pick<Conversation, 'start' | 'text'>, content: string): void {
    const { schema } = this
    const answer = parseAnswer(content)
    const context = { schema, textLength: start + text.length }
    const own = new Map<MarkId, Mark>()
    const byGivenId = new Map<string, MarkId>()
    const labelOf = (kind: LabelKind, name = '') =>
      liveLabels(schema, kind).find(label => foldName(label.name) === foldName(name))?.id
    const placesOf = (phrase: string): TextRange[] =>
      compileDictionaries([{ kind: 'phrases', name: '', phrases: [phrase] }])(text).map(match => ({
        start: start + match.start,
        end: start + match.end,
      }))
    const newId = () => `d${this.index.size + own.size}`
    const admit = (mark: Mark | undefined | false | '') => {
      const isSound = mark && own.size < mostItems && !checkMark(context, mark, own)
      if (isSound && !checkCounts(schema, [mark], own.set(mark.id, mark))) return mark
      if (mark) own.delete(mark.id)
      this.dropped++
      return undefined
    }

    /** Mentions come in the order of the text, so each takes the next place that its label has not had. */
    const nodeReader = (kind: NodeMark['kind']) => {
      const taken = new Set<string>()
      let reached = 0
      return (givenId = '', type = '', phrase = '') => {
        const label = labelOf(kind, type)
        const free = placesOf(phrase).filter(place => !taken.has(`${label}@${place.start}-${place.end}`))
        const span = free.find(place => place.start >= reached) ?? free[0]
        const node = admit(label && span && { kind, id: newId(), label, span }) as NodeMark | undefined
        if (!node) return undefined
        taken.add(`${label}@${spanKey(node.span)}`)
        reached = node.span.end
        byGivenId.set(givenId, node.id)
        return node
      }
    }

    const readEntity = nodeReader('entity')
    for (const item of answer.entities) readEntity(item?.id, item?.type, item?.text)
    const entities = marksOf([...own.values()], 'entity')
    const readEvent = nodeReader('event')
    const events = answer.events.map(item => ({ item, event: readEvent(item?.id, item?.type, item?.trigger) }))
    for (const { item, event } of events) {
      for (const role of event ? item!.arguments : []) {
        const label = labelOf('role', role?.role)
        const slot = label && findSlot(schema, event!.label, label)
        const [span] = placesOf(role?.text ?? '').sort(
          (a, b) => gapBetween(a, event!.span) - gapBetween(b, event!.span),
        )
        const entity =
          slot &&
          span &&
          entities.find(each => spanKey(each.span) === spanKey(span) && slotAccepts(schema, slot, each.label))
        const filler = entity ? { ref: entity.id } : span && { span }
        admit(label && filler && { kind: 'argument', id: newId(), label, event: event!.id, filler })
      }
    }
    for (const item of answer.relations) {
      const [label, from, to] = [
        labelOf('relation', item?.type),
        byGivenId.get(item?.from ?? ''),
        byGivenId.get(item?.to ?? ''),
      ]
      admit(label && from && to && { kind: 'relation', id: newId(), label, from, to })
    }
    // The start of a document says what it is.
    for (const name of this.index.size === 0 ? answer.classes : []) {
      const label = labelOf('class', name)
      admit(label && { kind: 'class', id: newId(), label })
    }
    for (const mark of own.values()) this.index.set(mark.id, mark)
  }
}
