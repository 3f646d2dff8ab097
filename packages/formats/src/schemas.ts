import { posix } from 'node:path'
import { z } from 'zod'
import type { Label, Schema } from '#core'
import { parseBratConfig } from './brat/config.ts'
import { dueeLabels } from './duee.ts'
import { duieLabels } from './duie.ts'
import { eventTypeOf, UIE_TRIGGERS } from './flat.ts'
import { type JsonObject, jsonPieces, parseObject, shaped } from './json.ts'
import { defined } from './reader.ts'
import { nameId } from './record.ts'
import { looksLikeSchema, parseSchemaFile } from './schema-file.ts'
import { optional } from './shapes.ts'
import { type TextFile, wholeText } from './source.ts'

const text = optional(z.string())
const doccanoLabel = z.object({
  text: z.string(),
  suffixKey: text,
  suffix_key: text,
  backgroundColor: text,
  background_color: text,
})

/** doccano writes one file for each kind of label and does not say which, so only the file's name can. */
function doccanoLabels(objects: readonly JsonObject[], name: string): Label[] {
  return objects.map((object): Label => {
    const item = shaped(doccanoLabel, object)
    const looks = defined({
      since: 0,
      key: item.suffixKey ?? item.suffix_key,
      color: item.backgroundColor ?? item.background_color,
    })
    const named = <Kind extends Label['kind']>(kind: Kind, name = item.text) => ({
      kind,
      id: nameId(kind, name),
      name,
      ...looks,
    })
    if (/relation/i.test(name)) return { ...named('relation'), joins: 'either' }
    if (/categor|class/i.test(name)) return named('class')
    const type = eventTypeOf(item.text, UIE_TRIGGERS)
    return type === undefined ? named('entity') : { ...named('event', type), roles: [] }
  })
}

/** The files that list labels one to an object, by a key that their objects have. */
const LABEL_LISTS: Record<string, (objects: readonly JsonObject[], name: string) => Label[]> = {
  backgroundColor: doccanoLabels,
  background_color: doccanoLabels,
  role_list: dueeLabels,
  subject_type: duieLabels,
}

/** Whether a file is worth reading before the others, since what it declares should shape their labels. */
export const mayBeSchema = (name: string) => /schema|config|\.conf$/i.test(posix.basename(name))

/** The schema in a file that describes labels rather than documents. `first` is its first object, if it is JSON. */
export async function schemaIn(file: TextFile, first: JsonObject | undefined): Promise<Schema | undefined> {
  const name = posix.basename(file.name)
  if (name === 'annotation.conf') return parseBratConfig(await wholeText(file))
  if (!first) return undefined
  if (looksLikeSchema(first)) return parseSchemaFile(await wholeText(file))
  const read = Object.entries(LABEL_LISTS).find(([key]) => key in first)?.[1]
  if (!read) return undefined
  const objects: JsonObject[] = []
  for await (const piece of jsonPieces(file)) objects.push(parseObject(piece.text))
  return { revision: 0, labels: [...new Map(read(objects, name).map(label => [label.id, label])).values()] }
}
