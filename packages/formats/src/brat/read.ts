import { posix } from 'node:path'
import { type Attributes, groupBy, type IndexedText, indexText, type Label, type Span, spanOfRanges } from '#core'
import { fail, type Place, type Problem, problem } from '#messages'
import { extensionOf, stemOf, withoutExtension } from '../paths.ts'
import { defined, note, type ReadContext, type Reader, recordItem, refusal } from '../reader.ts'
import { nameId, type ReadItem, type RecordComment } from '../record.ts'
import { quotedSpan, SheetBuilder } from '../sheet.ts'
import { linesOf, type Source, wholeText } from '../source.ts'
import { plainName, roleName } from './names.ts'

export const ANNOTATION_EXTENSIONS = ['ann', 'a1', 'a2']

/** One line of standoff: `ID<tab>words<tab>tail`. */
interface Entry {
  readonly id: string
  readonly words: readonly string[]
  readonly tail: string | undefined
  readonly place: Place
}

async function entriesOf(textName: string, sibling: ReadContext['sibling']): Promise<Entry[]> {
  const entries: Entry[] = []
  const open = (extension: string) => sibling(`${withoutExtension(textName)}.${extension}`)
  const joined = open('ann')
  for (const file of await Promise.all(joined ? [joined] : [open('a1'), open('a2')])) {
    if (!file) continue
    for await (const { line, text } of linesOf(file)) {
      const [id = '', body = '', ...tail] = text.split('\t')
      const place = { file: file.name, line }
      if (text.trim())
        entries.push({ id, words: body.trim().split(/ +/), tail: tail.length > 0 ? tail.join('\t') : undefined, place })
    }
  }
  return entries
}

/** Undefined for a span of no length, which brat allows. */
function spanOf(text: IndexedText, { words, tail }: Entry): Span | undefined {
  const offsets = words.slice(1).join(' ')
  if (!/^\d+ \d+(;\d+ \d+)*$/.test(offsets)) fail('brat.badLine')
  const ranges = offsets
    .split(';')
    .map(pair => pair.split(' ').map(Number))
    .map(([start, end]) => ({ start: start!, end: end! }))
  const filled = ranges.filter(range => range.start !== range.end).map(range => quotedSpan(text, range))
  if (filled.length === 0) return undefined
  const span = spanOfRanges(filled)
  const covered = filled.map(range => text.slice(range)).join(' ')
  const squeezed = (quote: string) => quote.trim().replace(/\s+/g, ' ')
  if (tail !== undefined && squeezed(tail) !== squeezed(covered))
    fail('brat.textMismatch', { quote: tail.slice(0, 80), covered: covered.slice(0, 80) })
  return span
}

const partsOf = (word: string | undefined) => {
  const [, name, id] = /^(.+):([^:]+)$/.exec(word ?? '') ?? fail('brat.badLine')
  return { name: name!, id: id! }
}

/** Gathers a document's standoff lines, which may come in any order. */
class Standoff {
  readonly sheet: SheetBuilder
  readonly comments: RecordComment[] = []
  readonly symmetric = new Set<string>()
  private readonly spans = new Map<string, { type: string; span: Span }>()
  private readonly triggers = new Set<string>()
  private readonly events = new Set<string>()
  private readonly attributes = new Map<string, Attributes>()

  constructor(private readonly text: IndexedText) {
    this.sheet = new SheetBuilder(text)
  }

  /** The first pass: what other lines refer to. */
  gather(entry: Entry): Problem | undefined {
    const { id, words, tail } = entry
    const [type = '', target = '', value] = words
    if (!/^[TERAMN#*]/.test(id) || !type) fail('brat.badLine')
    const setAttribute = (name: string, to: string | true) =>
      this.attributes.set(target, { ...this.attributes.get(target), [name]: to })
    if (id.startsWith('T')) {
      const span = spanOf(this.text, entry)
      if (!span) return problem('brat.leftOut', { id })
      if (this.spans.has(id)) fail('mark.duplicateId', { id })
      this.spans.set(id, { type: plainName(type), span })
    } else if (id.startsWith('E')) {
      this.triggers.add(partsOf(type).id)
      this.events.add(id)
    } else if (/^[AM]/.test(id)) setAttribute(plainName(type), value === undefined ? true : plainName(value))
    else if (id.startsWith('N')) setAttribute(plainName(type), value ?? fail('brat.badLine'))
    else if (id.startsWith('#') && tail) this.comments.push({ text: tail, mark: target })
    return undefined
  }

  private kindOf(id: string) {
    if (this.events.has(id)) return 'event'
    if (!this.spans.has(id)) fail('brat.missingTarget', { id })
    return this.triggers.has(id) ? 'trigger' : 'entity'
  }

  private link(type: string, from: string, to: string, id?: string): Problem | undefined {
    const label = plainName(type)
    const kind = this.kindOf(from)
    if (kind !== this.kindOf(to) || kind === 'trigger') return problem('brat.mixedRelation', { label })
    if (from === to) return problem('mark.selfLink', { label })
    this.sheet.add({ kind: 'relation', label: nameId('relation', label), from, to }, id)
    return undefined
  }

  /** The second pass: the line's marks, or why it has none. */
  build({ id, words }: Entry): Problem | undefined {
    const [type = '', ...rest] = words
    const extras = defined({ attributes: this.attributes.get(id) })
    const own = this.spans.get(id)
    if (own && !this.triggers.has(id))
      this.sheet.add({ kind: 'entity', label: nameId('entity', own.type), span: own.span, ...extras }, id)
    else if (id.startsWith('E')) {
      const trigger = partsOf(type)
      const { span } = this.spans.get(trigger.id) ?? fail('brat.missingTarget', { id: trigger.id })
      this.sheet.add({ kind: 'event', label: nameId('event', plainName(trigger.name)), span, ...extras }, id)
      for (const { name, id: ref } of rest.map(partsOf)) {
        const filler = this.kindOf(ref) === 'trigger' ? { span: this.spans.get(ref)!.span } : { ref }
        this.sheet.add({ kind: 'argument', label: nameId('role', roleName(name)), event: id, filler })
      }
    } else if (id.startsWith('R')) {
      const ends = [partsOf(rest[0]), partsOf(rest[1])]
      if (ends[0]!.name === 'Arg2') ends.reverse()
      return this.link(type, ends[0]!.id, ends[1]!.id, id)
    } else if (id.startsWith('*')) {
      this.symmetric.add(plainName(type))
      return rest.flatMap((from, i) => rest.slice(i + 1).map(to => this.link(type, from, to))).find(Boolean)
    } else if (
      /^[AMN]/.test(id) &&
      !this.events.has(rest[0]!) &&
      (!this.spans.has(rest[0]!) || this.triggers.has(rest[0]!))
    )
      return problem('brat.leftOut', { id })
    return undefined
  }
}

/** The folders that are one annotator's each: those with a text of the same name and size as in a folder beside them. */
export function annotatorFolders(sources: readonly Source[]): Set<string> {
  const texts = sources.filter(({ name }) => extensionOf(name) === 'txt')
  const copies = groupBy(
    texts,
    ({ name, size }) => `${posix.dirname(posix.dirname(name))}\0${posix.basename(name)}\0${size}`,
  )
  const folders = [...copies.values()].flatMap(same =>
    same.length > 1 ? same.map(({ name }) => posix.dirname(name)) : [],
  )
  return new Set(folders.filter(folder => folder !== '.'))
}

/** A text file with the `.ann`, or the `.a1` and `.a2`, of the same name. A broken line leaves out the document. */
export const readBrat: Reader = async function* (file, options, { sibling, annotator }) {
  const text = await wholeText(file)
  const entries = await entriesOf(file.name, sibling)
  const standoff = new Standoff(indexText(text))
  for (const pass of ['gather', 'build'] as const) {
    const items = entries.flatMap((entry): ReadItem | [] => {
      try {
        const found = standoff[pass](entry)
        return found ? note(found, entry.place) : []
      } catch (error) {
        return refusal(error, entry.place)
      }
    })
    yield* items
    if (items.some(item => item.kind === 'problem')) return
  }
  const marks = standoff.sheet.finish()
  const ids = new Set(marks.map(mark => mark.id))
  const comments = standoff.comments.map(({ text, mark }) => (ids.has(mark!) ? { text, mark } : { text }))
  const labels = Array.from(standoff.symmetric, (name): Label => {
    return { kind: 'relation', id: nameId('relation', name), name, since: 0, joins: 'either', symmetric: true }
  })
  if (labels.length > 0) yield { kind: 'schema', schema: { revision: 0, labels } }
  const status = entries.length > 0 ? 'finished' : (options.empty ?? 'finished')
  const record = {
    id: stemOf(file.name),
    text,
    meta: {},
    ...(annotator === 'gold' ? { gold: true } : defined({ annotator })),
    status,
    marks,
    ...(comments.length > 0 && { comments }),
  }
  yield recordItem(record, { file: file.name })
}
