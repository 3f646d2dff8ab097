import { type OpenAPI, OpenAPIGenerator } from '@orpc/openapi'
import { ZodToJsonSchemaConverter } from '@orpc/zod/zod4'
import { contract, type Transfer, transfers, whoMay } from '#api'

const bytes = { content: { 'application/octet-stream': {} } }

function describeTransfer(operationId: string, { method, path, summary, access }: Transfer) {
  const parameters = Array.from(path.matchAll(/\{(\w+)\}/g), ([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }))
  const exchange =
    method !== 'GET'
      ? { requestBody: bytes, responses: { '2XX': { description: 'Stored' } } }
      : { responses: { 200: { description: 'The file', ...bytes } } }
  return { [method.toLowerCase()]: { operationId, summary, description: whoMay[access], parameters, ...exchange } }
}

async function generate(): Promise<OpenAPI.Document> {
  const generator = new OpenAPIGenerator({ schemaConverters: [new ZodToJsonSchemaConverter()] })
  const document = await generator.generate(contract, {
    info: { title: 'Spanloop', version: '1' },
    servers: [{ url: '/api' }],
    security: [{ token: [] }],
    components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
  })
  const paths = { ...document.paths }
  for (const [name, route] of Object.entries(transfers))
    paths[route.path] = { ...paths[route.path], ...describeTransfer(name, route) }
  return { ...document, paths }
}

let description: Promise<OpenAPI.Document> | undefined

export const describeApi = () => (description ??= generate())
