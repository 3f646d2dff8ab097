import { z } from 'zod'
import { fillerSpan, groupBy, indexMarks, indexText, type Label, marksOf } from '#core'
import { problem } from '#messages'
import { type JsonObject, shaped } from './json.ts'
import { BEYOND_CORPORA, fitMarks } from './losses.ts'
import { corpusRecord, defined, type Reader, readObjects } from './reader.ts'
import { nameId, nameOf } from './record.ts'
import { idShape, metaShape, optional } from './shapes.ts'
import { quotedSpan, SheetBuilder } from './sheet.ts'
import { jsonLinesWriter, metaOf } from './writer.ts'

const argumentShape = z.object({
  role: z.string(),
  argument: z.string(),
  argument_start_index: z.number(),
  alias: optional(z.array(z.string())),
})
const eventShape = z.object({
  event_type: z.string(),
  trigger: z.string(),
  trigger_start_index: z.number(),
  arguments: optional(z.array(argumentShape)),
})
const lineShape = z.object({
  id: optional(idShape),
  text: z.string(),
  meta: metaShape,
  event_list: optional(z.array(eventShape)),
})

export const readDuee: Reader = file =>
  readObjects(file, (object, tell) => {
    const line = shaped(lineShape, object)
    const text = indexText(line.text)
    const sheet = new SheetBuilder(text)
    const spanAt = (start: number, quote: string) =>
      quotedSpan(text, { start, end: start + indexText(quote).length }, quote)
    line.event_list?.forEach((event, i) => {
      const id = `e${i + 1}`
      sheet.add(
        {
          kind: 'event',
          label: nameId('event', event.event_type),
          span: spanAt(event.trigger_start_index, event.trigger),
        },
        id,
      )
      for (const { role, argument, argument_start_index: start, alias } of event.arguments ?? []) {
        sheet.add({
          kind: 'argument',
          label: nameId('role', role),
          event: id,
          filler: { span: spanAt(start, argument) },
        })
        if (alias?.length) tell(problem('duee.alias', { argument }))
      }
    })
    return corpusRecord(object, lineShape.shape, { id: line.id, meta: line.meta, annotations: line.event_list }, sheet)
  })

const typeShape = z.object({
  event_type: z.string(),
  role_list: z.array(z.object({ role: z.string() })),
  class: optional(z.string()),
})

export function dueeLabels(objects: readonly JsonObject[]): Label[] {
  return objects.flatMap(object => {
    const { event_type: name, role_list, class: group } = shaped(typeShape, object)
    const roles = role_list.map(({ role }): Label => ({ kind: 'role', id: nameId('role', role), name: role, since: 0 }))
    const slots = roles.map(role => ({ role: role.id, since: 0 }))
    return [defined<Label>({ kind: 'event', id: nameId('event', name), name, since: 0, group, roles: slots }), ...roles]
  })
}

export const dueeWriter = jsonLinesWriter((record, { losses }) => {
  const marks = fitMarks(record, ['entities', 'relations', ...BEYOND_CORPORA], losses)
  const text = indexText(record.text)
  const index = indexMarks(marks)
  const roles = groupBy(marksOf(marks, 'argument'), argument => argument.event)
  const events = marksOf(marks, 'event').map(({ id, label, span }) => ({
    event_type: nameOf(label),
    trigger: text.slice(span),
    trigger_start_index: span.start,
    arguments: (roles.get(id) ?? []).map(argument => {
      const filler = fillerSpan(argument, index)
      return {
        argument_start_index: filler.start,
        role: nameOf(argument.label),
        argument: text.slice(filler),
        alias: [],
      }
    }),
    class: nameOf(label).split('-')[0],
  }))
  const line = {
    text: record.text,
    id: record.id,
    event_list: record.status === 'unlabelled' ? undefined : events,
    meta: metaOf(record),
  }
  return `${JSON.stringify(line)}\n`
})
