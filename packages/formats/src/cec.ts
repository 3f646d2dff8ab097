import { posix } from 'node:path'
import { groupBy, indexText, type Schema, type Sheet } from '#core'
import { fail, type Problem, problem } from '#messages'
import { stemOf } from './paths.ts'
import { defined, note, type Reader, recordItem } from './reader.ts'
import { nameId, type ReadItem } from './record.ts'
import { SheetBuilder } from './sheet.ts'
import { wholeText } from './source.ts'
import { parseXml, type XmlElement } from './xml.ts'

/** Each relation type, with the attributes that list its first and its second events. */
const RELATIONS = [
  { name: 'Causal', from: 'cause_eid', to: 'effect_eid' },
  { name: 'Follow', from: 'bevent_eid', to: 'aevent_eid' },
  { name: 'Accompany', from: 'accompanya_eid', to: 'accompanyb_eid', symmetric: true },
  { name: 'Thoughtcontent', from: 'thoughtevent_eid', to: 'thoughtcontent_eids' },
  { name: 'Composite', from: 'fevent_eid', to: 'sevent_eids' },
  { name: 'Concurrency', from: 'concurrencya_eid', to: 'concurrencyb_eid', symmetric: true },
]

const ROLES = ['Participant', 'Object', 'Time', 'Location', 'Means']
/** The attributes that name an element's events, with the role that each implies where the tag is wrong. */
const ROLE_IDS = { sid: 'Participant', oid: 'Object', tid: 'Time', lid: 'Location', mid: 'Means' }
const MAX_RANGE = 1000

/** An element of the report's text, with the part of it that the element covers. */
interface Placed {
  readonly element: XmlElement
  /** The event that it is directly in. */
  readonly event: Placed | undefined
  start: number
  end: number
}

type Tell = (found: Problem, element: XmlElement) => void

/** The text of `Content`, a line for each paragraph and without the indentation, and its elements in UTF-16 offsets. */
function flatten(content: XmlElement) {
  const placed: Placed[] = []
  let text = ''
  let last = ''
  let gap: '' | ' ' | '\n' = ''
  let unstarted: Placed[] = []
  function append(piece: string) {
    // Space between elements is indentation, unless it is all that separates two words.
    if (text && (gap === '\n' || (gap && /[!-~]/.test(last) && /^[A-Za-z0-9]/.test(piece)))) text += gap
    for (const each of unstarted) each.start = text.length
    text += piece
    last = piece.at(-1)!
    gap = ''
    unstarted = []
  }
  function visit(element: XmlElement, event: Placed | undefined) {
    const own: Placed = { element, event, start: Number.POSITIVE_INFINITY, end: 0 }
    const isBlock = element.tag === 'paragraph' && !event
    placed.push(own)
    unstarted.push(own)
    if (isBlock) gap = '\n'
    for (const child of element.children) {
      if (typeof child !== 'string') visit(child, element.tag === 'event' ? own : event)
      else {
        for (const line of child.split(/(?=\n)/)) {
          if (/^\s/.test(line)) gap ||= ' '
          if (line.trim()) append(line.trim())
          if (/\s$/.test(line)) gap ||= ' '
        }
      }
    }
    if (unstarted.at(-1) === own) unstarted.pop()
    own.end = text.length
    if (isBlock) gap = '\n'
  }
  visit(content, undefined)
  return { text, placed }
}

/** The numbers in a hand-typed list such as `e2,e3`, `s8，s9` or `e10-14`, and the parts of it that are none. */
function numbersIn(list: string) {
  const numbers: number[] = []
  const broken: string[] = []
  for (const part of list.split(/[,，、;；\s]+/).filter(Boolean)) {
    const [, first, last = first] = /^[a-z]?(\d+)(?:-[a-z]?(\d+))?$/i.exec(part) ?? []
    const count = Number(last) - Number(first) + 1
    if (count > 0 && count <= MAX_RANGE) numbers.push(...Array.from({ length: count }, (_, i) => Number(first) + i))
    else broken.push(part)
  }
  return { numbers, broken: numbers.length + broken.length === 0 ? [list] : broken }
}

function marksOfReport(text: string, placed: readonly Placed[], links: readonly XmlElement[], tell: Tell): Sheet {
  const indexed = indexText(text)
  const sheet = new SheetBuilder(indexed)
  const spanOf = ({ start, end }: Placed) => ({ start: indexed.fromUtf16(start), end: indexed.fromUtf16(end) })
  const isEmpty = ({ start, end }: Placed) => end <= start
  const triggers = groupBy(
    placed.filter(each => each.element.tag === 'denoter'),
    each => each.event,
  )
  const ids = new Map<Placed | undefined, string>()
  const byNumber = new Map<number | undefined, string>()
  for (const event of placed.filter(each => each.element.tag === 'event')) {
    const { eid = '', polarity, type } = event.element.attributes
    const trigger = triggers.get(event)?.[0]
    const name = trigger?.element.attributes.type?.trim()
    if (!trigger || isEmpty(trigger) || !name) {
      tell(problem('cec.noTrigger', { id: eid }), event.element)
      continue
    }
    const [number] = numbersIn(eid).numbers
    let id = eid.trim() || 'e'
    while (sheet.has(id)) id += '+'
    if (byNumber.has(number)) tell(problem('cec.repeatedId', { id: eid }), event.element)
    else if (number !== undefined) byNumber.set(number, id)
    ids.set(event, id)
    const thoughtevent = type?.toLowerCase() === 'thoughtevent' || undefined
    const found = defined({ polarity: polarity ?? trigger.element.attributes.polarity, thoughtevent }) as Record<
      string,
      string | true
    >
    const attributes = Object.keys(found).length > 0 && { attributes: found }
    sheet.add({ kind: 'event', label: nameId('event', name), span: spanOf(trigger), ...attributes }, id)
  }

  function eventsIn(element: XmlElement, attribute: string): string[] {
    const value = element.attributes[attribute] ?? ''
    const { numbers, broken } = numbersIn(value)
    const missing = [...broken, ...numbers.filter(number => !byNumber.has(number)).map(number => `e${number}`)]
    if (missing.length > 0)
      tell(problem('cec.brokenReference', { attribute, value, missing: missing.join(', ').slice(0, 200) }), element)
    return numbers.flatMap(number => byNumber.get(number) ?? [])
  }

  for (const each of placed) {
    const { element, event } = each
    const lists = Object.entries(ROLE_IDS).filter(([attribute]) => attribute in element.attributes)
    const tagged = ROLES.find(role => role.toLowerCase() === element.tag)
    const role = tagged ?? (element.tag === 'denoter' || element.tag === 'event' ? undefined : lists[0]?.[1])
    if (!role) continue
    if (!tagged) tell(problem('cec.wrongTag', { tag: element.tag, role }), element)
    const values = lists.map(([attribute]) => element.attributes[attribute]).join(',')
    // A single id only repeats the number of the event that the element is in, and is often mistyped.
    const isShared = !event || numbersIn(values).numbers.length > 1
    const events = [
      ids.get(event) ?? [],
      isShared ? lists.flatMap(([attribute]) => eventsIn(element, attribute)) : [],
    ].flat()
    if (isEmpty(each) || events.length === 0) tell(problem('cec.looseElement', { role }), element)
    else
      for (const id of events)
        sheet.add({ kind: 'argument', label: nameId('role', role), event: id, filler: { span: spanOf(each) } })
  }

  for (const element of links) {
    const given = element.attributes.reltype ?? ''
    const named = RELATIONS.find(({ name }) => name.toLowerCase() === given.trim().toLowerCase())
    const type = named ?? RELATIONS.find(({ from }) => from in element.attributes)
    if (!named)
      tell(
        type ? problem('cec.wrongRelation', { given, label: type.name }) : problem('cec.unknownRelation', { given }),
        element,
      )
    if (!type) continue
    const targets = eventsIn(element, type.to)
    for (const from of eventsIn(element, type.from)) {
      for (const to of targets) {
        if (from === to) tell(problem('mark.selfLink', { label: type.name }), element)
        else sheet.add({ kind: 'relation', label: nameId('relation', type.name), from, to })
      }
    }
  }
  return sheet.finish()
}

function symmetricTypes(marks: Sheet): Schema {
  const labels = RELATIONS.filter(type => type.symmetric)
    .map(
      ({ name }) =>
        ({ kind: 'relation', id: nameId('relation', name), name, since: 0, joins: 'event', symmetric: true }) as const,
    )
    .filter(label => marks.some(mark => mark.label === label.id))
  return { revision: 0, labels }
}

/** One report of the Chinese Emergency Corpus. It was typed by hand, so its own slips are notes and stop nothing. */
export const readCec: Reader = async function* (file) {
  const body = parseXml(await wholeText(file))
  const parts = groupBy(
    body.children.filter(child => typeof child !== 'string'),
    child => child.tag,
  )
  const { text, placed } = flatten(parts.get('content')?.[0] ?? fail('cec.noContent'))
  const links = [
    ...placed.map(each => each.element).filter(each => each.tag === 'erelation'),
    ...(parts.get('erelation') ?? []),
  ]
  const notes: ReadItem[] = []
  const marks = marksOfReport(text, placed, links, (found, { line }) =>
    notes.push(note(found, { file: file.name, line })),
  )
  const textOf = (tag: string) =>
    parts
      .get(tag)
      ?.map(part => flatten(part).text)
      .join(' ')
  const credit = body.children
    .filter(child => typeof child === 'string')
    .join(' ')
    .trim()
    .replace(/\s+/g, ' ')
  const folder = posix.basename(posix.dirname(file.name))
  const meta = defined({
    source: /^\.*$/.test(folder) ? undefined : folder,
    title: textOf('title'),
    reportTime: textOf('reporttime'),
    credit: credit || undefined,
  })
  yield* notes
  yield { kind: 'schema', schema: symmetricTypes(marks) }
  yield recordItem({ id: stemOf(file.name), text, meta, status: 'finished', marks }, { file: file.name })
}
