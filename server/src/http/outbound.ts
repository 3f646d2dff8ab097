import { once } from 'node:events'
import http, { type IncomingMessage, type OutgoingHttpHeaders } from 'node:http'
import https from 'node:https'
import { useAgent } from 'request-filtering-agent'

export interface Posting {
  readonly url: string
  readonly headers: OutgoingHttpHeaders
  readonly body: string
  /** Whether the admin lets it reach this machine and its own network. */
  readonly allowPrivate: boolean
  /** For the whole exchange, in milliseconds. */
  readonly timeLimit: number
  readonly stop?: AbortSignal
}

export type Posted<Answer> =
  { readonly answer: Answer } | { readonly failure: 'private' | 'timeout' | 'unreachable'; readonly reason: string }

/** Posts JSON to an address that a user gave, and lets `read` take what it needs of the answer. Follows no redirect. */
export async function postJson<Answer>(
  { url, headers, body, allowPrivate, timeLimit, stop }: Posting,
  read: (response: IncomingMessage) => Answer | Promise<Answer>,
): Promise<Posted<Answer>> {
  // The agent checks the address that it connects to, so a public name that leads to a private one is refused too.
  const agent = useAgent(url, { allowPrivateIPAddress: allowPrivate })
  const options = { method: 'POST', headers: { 'content-type': 'application/json', ...headers }, agent }
  const request = (url.startsWith('https:') ? https : http).request(url, options).on('error', () => undefined)
  let late = false
  const abort = () => {
    late = true
    request.destroy(new Error('no answer'))
  }
  const timer = setTimeout(abort, timeLimit)
  stop?.addEventListener('abort', abort)
  try {
    const [response] = (await once(request.end(body), 'response')) as [IncomingMessage]
    return { answer: await read(response) }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    const failure = late ? 'timeout' : message.includes('is not allowed') ? 'private' : 'unreachable'
    return { failure, reason: code ?? message }
  } finally {
    clearTimeout(timer)
    stop?.removeEventListener('abort', abort)
    request.destroy()
  }
}
