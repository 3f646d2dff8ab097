/** One question to an OpenAI-compatible endpoint. No problem that it raises holds the key. */
import type { IncomingMessage } from 'node:http'
import * as z from 'zod'
import { fail } from '#messages'
import type { Row } from '../database/tables.ts'
import { minute, second } from '../durations.ts'
import { postJson } from '../http/outbound.ts'
import type { Message } from './prompt.ts'

export interface Endpoint extends Pick<Row<'languageModels'>, 'url' | 'model' | 'key'> {
  readonly allowPrivate: boolean
}

/** A local model without a GPU is slow. */
const timeLimit = 3 * minute
const longestAnswer = 2 ** 20
const mostTokens = 4096

const completion = z.object({
  choices: z.array(
    z.object({ message: z.object({ content: z.string().nullish() }), finish_reason: z.string().nullish() }),
  ),
})
const refusal = z.object({
  error: z.union([z.string(), z.object({ message: z.string() }).transform(it => it.message)]),
})

/** People give the host alone, the base that providers document, or the whole path. */
function chatAddress(given: string): string {
  const url = new URL(given)
  const base = url.pathname.replace(/\/+$/, '').replace(/\/chat\/completions$/, '')
  url.pathname = `${url.pathname === '/' ? '/v1' : base}/chat/completions`
  return url.href
}

async function readJson(response: IncomingMessage): Promise<{ status: number; json?: unknown }> {
  const status = response.statusCode ?? 0
  let text = ''
  for await (const chunk of response.setEncoding('utf8')) {
    text += chunk
    if (text.length > longestAnswer) return { status }
  }
  try {
    return { status, json: JSON.parse(text) }
  } catch {
    return { status }
  }
}

async function send({ url, key, allowPrivate }: Endpoint, request: object, stop: AbortSignal | undefined) {
  const headers = key ? { authorization: `Bearer ${key}` } : {}
  const posting = { url: chatAddress(url), headers, body: JSON.stringify(request), allowPrivate, timeLimit, stop }
  const posted = await postJson(posting, readJson)
  if ('answer' in posted) return posted.answer
  if (posted.failure === 'timeout') fail('llm.timeout', { seconds: timeLimit / second })
  return posted.failure === 'private' ? fail('llm.private') : fail('llm.unreachable', { reason: posted.reason })
}

function explain({ key }: Endpoint, status: number, json: unknown): never {
  if (status === 401 || status === 403) fail('llm.keyRefused', { status })
  if (status === 402 || status === 429) fail('llm.limited', { status })
  if (status === 404 || status === 405 || status < 400) fail('llm.notFound', { status })
  const reason = refusal.safeParse(json).data?.error ?? ''
  fail('llm.refused', { status, reason: (key ? reason.replaceAll(key, '…') : reason).slice(0, 300) })
}

/** Gives what the model wrote. `form` is the JSON Schema of the answer. */
export async function ask(endpoint: Endpoint, messages: readonly Message[], form: object, stop?: AbortSignal) {
  const plain = { model: endpoint.model, messages }
  const response_format = { type: 'json_schema', json_schema: { name: 'annotations', strict: true, schema: form } }
  const first = await send(endpoint, { ...plain, temperature: 0, max_tokens: mostTokens, response_format }, stop)
  // Some providers know no JSON Schema, and some models refuse a temperature or a limit.
  const { status, json } = first.status === 400 || first.status === 422 ? await send(endpoint, plain, stop) : first
  if (status < 200 || status >= 300) explain(endpoint, status, json)
  const choice = completion.safeParse(json).data?.choices[0] ?? fail('llm.notCompatible')
  return choice.finish_reason === 'length' ? fail('llm.cutOff') : (choice.message.content ?? '')
}
