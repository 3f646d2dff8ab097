import { isObject } from '../json.ts'
import { jsonlObject } from '../jsonl.ts'
import type { DocumentRecord } from '../record.ts'

/** A column's type: a plain one, a structure, or a list of structures. `json` is any JSON value, held as a string. */
type Feature = 'string' | 'int64' | 'float64' | 'bool' | 'json' | Structure | readonly [Structure]
interface Structure {
  readonly [name: string]: Feature
}

const span: Structure = { start: 'int64', end: 'int64', fragments: [{ start: 'int64', end: 'int64' }], text: 'string' }
const provenance: Structure = { score: 'float64', origin: { kind: 'string', source: 'string', edited: 'bool' } }

const LINE: Structure = {
  id: 'string',
  text: 'string',
  meta: 'json',
  annotator: 'string',
  gold: 'bool',
  status: 'string',
  schemaRevision: 'int64',
  entities: [{ id: 'string', label: 'string', ...span, attributes: 'json', ...provenance }],
  events: [
    {
      ...{ id: 'string', type: 'string', trigger: span },
      arguments: [{ id: 'string', role: 'string', ...span, ref: 'string', ...provenance }],
      attributes: 'json',
      ...provenance,
    },
  ],
  relations: [{ id: 'string', type: 'string', from: 'string', to: 'string', ...provenance }],
  labels: [{ id: 'string', label: 'string', ...provenance }],
  comments: [{ text: 'string', author: 'string', mark: 'string' }],
  parse: [{ start: 'int64', end: 'int64', tag: 'string', head: 'int64', relation: 'string' }],
  spanloop: 'int64',
}

const isList = (feature: Feature): feature is readonly [Structure] => Array.isArray(feature)

function fitted(value: unknown, feature: Feature): unknown {
  if (value === undefined) return null
  if (typeof feature === 'string') return feature === 'json' ? JSON.stringify(value) : value
  if (isList(feature)) return (value as unknown[]).map(item => fitted(item, feature[0]))
  // A class that is only a name is written as a bare string.
  const fields = isObject(value) ? value : { label: value }
  return Object.fromEntries(Object.entries(feature).map(([name, type]) => [name, fitted(fields[name], type)]))
}

/** A line of Spanloop JSONL in which every field is present and always of one type, as columnar loaders need. */
export const uniformLine = (record: DocumentRecord) =>
  `${JSON.stringify(fitted({ ...jsonlObject(record), status: record.status }, LINE))}\n`

/** The types of those lines, as Hugging Face `datasets` reads them from a data card. */
export function featureYaml(structure: Structure = LINE, indent = '  '): string[] {
  return Object.entries(structure).flatMap(([name, feature]) => {
    const head = `${indent}- name: "${name}"`
    if (typeof feature === 'string') return [head, `${indent}  dtype: ${feature === 'json' ? 'string' : feature}`]
    const [kind, fields] = isList(feature) ? ['list', feature[0]] : ['struct', feature]
    return [head, `${indent}  ${kind}:`, ...featureYaml(fields, `${indent}  `)]
  })
}
