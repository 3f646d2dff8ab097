import type { OpenAPI } from '@orpc/openapi'
import { groupBy } from '#core'
import { markupText } from '../markup.ts'

type JsonSchema = OpenAPI.SchemaObject & Record<string, unknown>

/** A schema as a TypeScript-like type, which is far shorter to read than the schema itself. */
function typeOf(schema: JsonSchema | undefined, indent = ''): string {
  if (!schema) return 'bytes'
  const choices = (schema.anyOf ?? schema.oneOf) as JsonSchema[] | undefined
  if (choices) return choices.map(choice => typeOf(choice, indent)).join(' | ')
  if (schema.enum || 'const' in schema)
    return (schema.enum ?? [schema.const]).map(value => JSON.stringify(value)).join(' | ')
  if (schema.type === 'array')
    return `[${((schema.prefixItems as JsonSchema[]) ?? [schema.items]).map(item => typeOf(item, indent)).join(', ')}]`
  if (!schema.properties) return String(schema.type ?? 'nothing')
  const fields = Object.entries(schema.properties as Record<string, JsonSchema>).map(([name, field]) => {
    const notes = [field.description, 'default' in field && `default ${JSON.stringify(field.default)}`].filter(Boolean)
    const optional = schema.required?.includes(name) ? '' : '?'
    return `${indent}  ${name}${optional}: ${typeOf(field, `${indent}  `)}${notes.length > 0 ? `  // ${notes.join('; ')}` : ''}`
  })
  return `{\n${fields.join('\n')}\n${indent}}`
}

function bodyOf(message: unknown): string | undefined {
  const content = (message as OpenAPI.RequestBodyObject | undefined)?.content
  return content && typeOf(content['application/json']?.schema as JsonSchema | undefined)
}

function entryOf(method: string, path: string, operation: OpenAPI.OperationObject): string {
  const query =
    (operation.parameters as OpenAPI.ParameterObject[] | undefined)?.filter(parameter => parameter.in === 'query') ?? []
  const properties = Object.fromEntries(query.map(({ name, schema }) => [name, schema]))
  const required = query.filter(parameter => parameter.required).map(parameter => parameter.name)
  const parts = {
    Query: query.length > 0 && typeOf({ properties, required } as JsonSchema),
    Body: bodyOf(operation.requestBody),
    Answer: bodyOf(operation.responses?.[200]),
  }
  const details = Object.entries(parts).map(([title, type]) =>
    type ? `<h3>${title}</h3><pre>${markupText(type)}</pre>` : '',
  )
  return `<details><summary><code>${method.toUpperCase()} /api${markupText(path)}</code> ${markupText(operation.summary ?? '')}</summary>
    <p>${markupText(operation.description ?? '')}</p>${details.join('')}</details>`
}

/** A page that needs no script and nothing from another host, so that it works on an offline site. */
export function referencePage({ paths = {} }: OpenAPI.Document): string {
  const operations = Object.entries(paths).flatMap(([path, item]) =>
    Object.entries(item as Record<string, OpenAPI.OperationObject>).map(([method, operation]) => ({
      path,
      method,
      operation,
    })),
  )
  const sections = Array.from(
    groupBy(operations, ({ operation }) => operation.operationId!.match(/^(\w+)\./)?.[1] ?? 'files'),
    ([title, group]) =>
      `<h2 id="${title}">${title}</h2>${group.map(({ method, path, operation }) => entryOf(method, path, operation)).join('')}`,
  )
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
    <title>Spanloop API</title>
    <style>
      :root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
      main { max-width: 64rem; margin: 2rem auto; padding: 0 1rem }
      details { border-top: 1px solid #8884; padding: .4rem 0 }
      summary { cursor: pointer }
      summary code { font-weight: 600; margin-right: .5rem }
      h2 { text-transform: capitalize } h3 { font-size: 1rem; margin: .6rem 0 .2rem }
      pre { background: #8881; padding: .6rem; margin: 0; white-space: pre-wrap }
    </style>
    <main><h1>Spanloop API</h1>
    <p>Send a personal token as <code>Authorization: Bearer TOKEN</code>. A failure is answered as
    <code>{ code, status, message, data }</code>. For tools, the same is in <a href="/api/openapi.json">openapi.json</a>.</p>
    ${sections.join('')}</main></html>`
}
