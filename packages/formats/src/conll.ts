import { compareRanges, indexMarks, indexText, isNode, marksOf, type Sheet, type Span, spanKey } from '#core'
import { fail } from '#messages'
import { type FlatSpan, flatOfMarks, marksOfFlat, UIE_TRIGGERS } from './flat.ts'
import { Fitting, withoutOrphans } from './losses.ts'
import type { ReadOptions } from './options.ts'
import { note, type Reader, recordItem, refusal } from './reader.ts'
import { nameOf, type ReadItem } from './record.ts'
import { checkPiece, type Line, linesOf } from './source.ts'
import { BEYOND_TOKENS, joinTokens, Tokenized, tokenSpan } from './tokens.ts'
import { batched, type Writer } from './writer.ts'

/** The token is the first column and the tag the last. A token that is a space leaves only the tag. */
function columnsOf(line: string) {
  const columns = line.trimEnd().split(line.includes('\t') ? '\t' : / +/)
  const [, prefix = 'O', label] = /^(?:O|([BIESLUM])[-_](.+))$/.exec(columns.at(-1)!) ?? []
  const isTagged = columns.length > 1 && (label !== undefined || columns.at(-1) === 'O')
  return isTagged ? { token: columns[0] || ' ', prefix, label } : undefined
}

const isBreak = (line: string) => !line.trim() || line.startsWith('-DOCSTART-')

/** Whether the first lines are tokens with tags, some of which name a type. */
export function looksLikeConll(head: string): boolean {
  const lines = head.split(/\r\n|\r|\n/, 2000).filter(line => !isBreak(line) && !line.startsWith('# '))
  const tagged = lines.map(columnsOf).filter(columns => columns !== undefined)
  return tagged.length > 1 && tagged.length >= 0.9 * (lines.length - 1) && tagged.some(columns => columns.label)
}

/** Reads IOB1, IOB2, IOE, BIOES, BILOU and BMES alike: a span goes on until a tag starts another or ends it. */
function itemsOfSentence(file: string, lines: readonly Line[], options: ReadOptions): ReadItem[] {
  const place = { file, line: lines[0]!.line }
  const notes: ReadItem[] = []
  const tagged = lines.map(({ text }) => columnsOf(text))
  try {
    const broken = tagged.indexOf(undefined)
    if (broken >= 0) {
      place.line = lines[broken]!.line
      fail('conll.badLine')
    }
    const { text, ranges } = joinTokens([tagged.map(each => each!.token)])
    const runs: { label: string; first: number; last: number }[] = []
    tagged.forEach((each, i) => {
      const { prefix, label } = each!
      const before = tagged[i - 1]
      if (label === undefined) return
      if (before?.label === label && 'BIM'.includes(before.prefix) && 'IMEL'.includes(prefix)) runs.at(-1)!.last = i
      else runs.push({ label, first: i, last: i })
    })
    const spans = runs.map(
      ({ label, first, last }, i): FlatSpan => ({ id: `t${i + 1}`, label, span: tokenSpan(ranges, first, last) }),
    )
    const settings = { ...options, triggers: options.triggers ?? UIE_TRIGGERS }
    const marks = marksOfFlat(indexText(text), { spans, links: [], classes: [] }, settings, found =>
      notes.push(note(found, place)),
    )
    return [...notes, recordItem({ text, meta: {}, status: 'finished', marks }, place)]
  } catch (error) {
    return [refusal(error, place)]
  }
}

/** Each sentence is a document. */
export const readConll: Reader = async function* (file, options) {
  let sentence: Line[] = []
  let length = 0
  for await (const line of linesOf(file)) {
    if (isBreak(line.text)) {
      if (sentence.length > 0) yield* itemsOfSentence(file.name, sentence, options)
      sentence = []
      length = 0
    } else if (!line.text.startsWith('# ') || columnsOf(line.text)) {
      sentence.push(line)
      length += line.text.length
      checkPiece(length, sentence[0]!.line)
    }
  }
  if (sentence.length > 0) yield* itemsOfSentence(file.name, sentence, options)
}

/** The marks that one tag for each token can hold. Entities and triggers choose first, and bare arguments after them. */
function withoutOverlaps(marks: Sheet, textLength: number): Sheet {
  const taken = new Uint8Array(textLength)
  const tagged = new Set<string>()
  function claim(span: Span, name?: string): boolean {
    const key = `${spanKey(span)}|${name}`
    if (name !== undefined && tagged.has(key)) return true
    if (taken.subarray(span.start, span.end).includes(1)) return false
    taken.fill(1, span.start, span.end)
    tagged.add(key)
    return true
  }
  const inOrder = <Item extends { span: Span }>(items: Item[]) => items.sort((a, b) => compareRanges(a.span, b.span))
  const nodes = inOrder(marks.filter(isNode)).filter(({ kind, span, label }) =>
    claim(span, kind === 'entity' ? nameOf(label) : undefined),
  )
  const linked = marksOf(withoutOrphans([...nodes, ...marksOf(marks, 'argument')]), 'argument')
  const bare = inOrder(linked.flatMap(mark => ('span' in mark.filler ? { mark, span: mark.filler.span } : [])))
  return [
    ...nodes,
    ...linked.filter(mark => 'ref' in mark.filler),
    ...bare.filter(({ mark, span }) => claim(span, nameOf(mark.label))).map(({ mark }) => mark),
  ]
}

/** Two columns with a tab between them, in IOB2, and a blank line after each document. */
export const conllWriter: Writer = {
  extension: 'conll',
  mediaType: 'text/plain',
  write: (records, { losses }) =>
    batched(records, record => {
      const fitting = new Fitting(record, ['relations', 'meta', ...BEYOND_TOKENS])
      const marks = withoutOverlaps(fitting.marks, fitting.text.length)
      const fitted = indexMarks(fitting.marks)
      fitting.report(losses, marks, mark => (isNode(fitted.get(mark.id)) ? 'loss.overlaps' : undefined))
      const tokens = new Tokenized(fitting.text, marks)
      const { spans, links } = flatOfMarks(marks, losses)
      const words = tokens.words()
      const tags = words.map(() => 'O')
      for (const { label, span } of spans) {
        const [first, last] = tokens.placeOf(span)
        const name = label.trim().replace(/[\t\r\n]/g, ' ')
        tags.fill(`I-${name}`, first, last + 1)[first] = `B-${name}`
      }
      losses.add('loss.argumentLinks', links.length)
      losses.add('loss.ids', Number(record.id !== undefined))
      losses.add('loss.unlabelled', Number(record.status === 'unlabelled'))
      losses.add('loss.spacing', Number(joinTokens([words]).text !== record.text))
      return `${words.map((word, i) => `${word}\t${tags[i]}\n`).join('')}\n`
    }),
}
