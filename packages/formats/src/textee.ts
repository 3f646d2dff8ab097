import { z } from 'zod'
import { groupBy, indexMarks, indexText, marksOf, type NodeMark, type Span, type TextRange } from '#core'
import { fail } from '#messages'
import { shaped } from './json.ts'
import { fillerId, fitMarks, withEntityFillers } from './losses.ts'
import { corpusRecord, type Reader, readObjects } from './reader.ts'
import { nameId, nameOf } from './record.ts'
import { idShape, metaShape, optional } from './shapes.ts'
import { SheetBuilder } from './sheet.ts'
import { BEYOND_TOKENS, joinTokens, Tokenized, tokenSpan } from './tokens.ts'
import { jsonLinesWriter, metaOf } from './writer.ts'

const range = { start: z.number(), end: z.number() }
const roles = z.array(z.object({ entity_id: idShape, role: z.string() }))
const lineShape = z.object({
  wnd_id: optional(idShape),
  sent_id: optional(idShape),
  text: optional(z.string()),
  sentence: optional(z.string()),
  tokens: z.array(z.string().min(1)),
  entity_mentions: optional(z.array(z.object({ id: idShape, entity_type: z.string(), ...range }))),
  event_mentions: optional(
    z.array(z.object({ event_type: z.string(), trigger: z.object(range), arguments: optional(roles) })),
  ),
  relation_mentions: optional(z.array(z.object({ relation_type: z.string(), arguments: roles.length(2) }))),
  meta: metaShape,
  pieces: z.unknown().optional(),
  token_lens: z.unknown().optional(),
})

/** Where the tokens are in the line's own text. Undefined if the text is more than they and white space are. */
function alignTokens(text: string, tokens: readonly string[]): TextRange[] | undefined {
  const { fromUtf16 } = indexText(text)
  const ranges: TextRange[] = []
  let at = 0
  for (const token of tokens) {
    while (/\s/.test(text[at] ?? '') && !text.startsWith(token, at)) at++
    if (!text.startsWith(token, at)) return undefined
    ranges.push({ start: fromUtf16(at), end: fromUtf16(at + token.length) })
    at += token.length
  }
  return text.slice(at).trim() ? undefined : ranges
}

/** Each window is a document. OneIE's files are read too. */
export const readTextee: Reader = file =>
  readObjects(file, object => {
    const line = shaped(lineShape, object)
    const own = line.text ?? line.sentence ?? ''
    const aligned = alignTokens(own, line.tokens)
    const { text, ranges } = aligned ? { text: own, ranges: aligned } : joinTokens([line.tokens])
    const sheet = new SheetBuilder(indexText(text))
    const spanOf = ({ start, end }: TextRange) => tokenSpan(ranges, start, end - 1)
    const ids = new Map<string, string>()
    for (const { id, entity_type, ...place } of line.entity_mentions ?? []) {
      if (ids.has(id)) fail('mark.duplicateId', { id })
      ids.set(id, `t${ids.size + 1}`)
      sheet.add({ kind: 'entity', label: nameId('entity', entity_type), span: spanOf(place) }, ids.get(id))
    }
    const entityOf = ({ entity_id }: { entity_id: string }) => ids.get(entity_id) ?? ''
    line.event_mentions?.forEach((mention, i) => {
      const event = `e${i + 1}`
      sheet.add({ kind: 'event', label: nameId('event', mention.event_type), span: spanOf(mention.trigger) }, event)
      for (const argument of mention.arguments ?? [])
        sheet.add({
          kind: 'argument',
          label: nameId('role', argument.role),
          event,
          filler: { ref: entityOf(argument) },
        })
    })
    for (const { relation_type, arguments: ends } of line.relation_mentions ?? []) {
      const [from, to] = (ends[0]!.role === 'Arg-2' ? ends.toReversed() : ends).map(entityOf)
      sheet.add({ kind: 'relation', label: nameId('relation', relation_type), from: from!, to: to! })
    }
    const [id, annotations] = [line.wnd_id ?? line.sent_id, line.entity_mentions ?? line.event_mentions]
    return corpusRecord(object, lineShape.shape, { id, meta: line.meta, annotations }, sheet)
  })

export const texteeWriter = jsonLinesWriter((record, { losses }, position) => {
  const marks = withEntityFillers(fitMarks(record, BEYOND_TOKENS, losses), losses)
  const text = indexText(record.text)
  const tokens = new Tokenized(text, marks)
  const index = indexMarks(marks)
  const window = record.id ?? String(position)
  const idOf = (id: string) => `${window}-${id}`
  function placeOf(span: Span) {
    const [first, last] = tokens.placeOf(span)
    return { text: text.slice(tokenSpan(tokens.ranges, first, last)), start: first, end: last + 1 }
  }
  const filler = (id: string, role: string) => ({
    entity_id: idOf(id),
    role,
    ...placeOf((index.get(id) as NodeMark).span),
  })
  const argumentsOf = groupBy(marksOf(marks, 'argument'), argument => argument.event)
  const { doc_id = window, lang = /\p{sc=Han}/u.test(record.text) ? 'zh' : 'en', ...meta } = record.meta
  const line = {
    ...{ doc_id, wnd_id: window, text: record.text, lang, tokens: tokens.words() },
    ...(record.status !== 'unlabelled' && {
      entity_mentions: marksOf(marks, 'entity').map(({ id, label, span }) => ({
        id: idOf(id),
        entity_type: nameOf(label),
        ...placeOf(span),
      })),
      event_mentions: marksOf(marks, 'event').map(({ id, label, span }) => ({
        id: idOf(id),
        event_type: nameOf(label),
        trigger: placeOf(span),
        arguments: (argumentsOf.get(id) ?? []).map(argument => filler(fillerId(argument), nameOf(argument.label))),
      })),
      relation_mentions: marksOf(marks, 'relation').map(({ id, label, from, to }) => ({
        id: idOf(id),
        relation_type: nameOf(label),
        arguments: [filler(from, 'Arg-1'), filler(to, 'Arg-2')],
      })),
    }),
    meta: metaOf({ meta }),
  }
  return `${JSON.stringify(line)}\n`
})
