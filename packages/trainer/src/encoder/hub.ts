import { setTimeout as sleep } from 'node:timers/promises'
import type { Dispatcher, Response } from 'undici'
import { fail, ProblemError } from '#messages'

/** One model on Hugging Face or a mirror of it. */
export interface Repository {
  readonly endpoint: string
  readonly name: string
  readonly revision: string
  readonly signal?: AbortSignal
}

/** How many times in a row a transfer may break without a byte arriving. */
const ATTEMPTS = 3
const PAUSE_MS = 300
const STALLED_AFTER_MS = 60_000

let dispatcher: Dispatcher | undefined

/** Makes a network failure a problem. */
function giveUp({ endpoint, name, signal }: Repository, error: unknown): never {
  signal?.throwIfAborted()
  if (error instanceof ProblemError) throw error
  const { message, cause } = error as Error & { cause?: NodeJS.ErrnoException }
  const reason = cause?.code ?? cause?.message ?? message
  return fail('encoder.unreachable', { name, host: new URL(endpoint).host, reason })
}

async function request(repository: Repository, file: string, range?: string): Promise<Response> {
  const { endpoint, name, revision, signal } = repository
  const headers = range ? { range: `bytes=${range}` } : undefined
  // Node's own fetch ignores HTTPS_PROXY, which is how many labs reach the hub.
  const { EnvHttpProxyAgent, fetch } = await import('undici')
  dispatcher ??= new EnvHttpProxyAgent({ bodyTimeout: STALLED_AFTER_MS })
  const response = await fetch(`${endpoint}/${name}/resolve/${revision}/${file}`, { headers, signal, dispatcher })
  if (response.ok) return response
  await response.body?.cancel()
  // The hub answers 401 for a model that does not exist, so as not to reveal private ones.
  if ([401, 403, 404].includes(response.status)) fail('encoder.notOnHub', { name, file, host: new URL(endpoint).host })
  throw new Error(`HTTP ${response.status}`)
}

/** A whole small file, with the commit that it belongs to if the hub says. */
export async function fetchFile(repository: Repository, file: string): Promise<{ bytes: Buffer; commit?: string }> {
  try {
    const response = await request(repository, file)
    const commit = response.headers.get('x-repo-commit')?.match(/^[0-9a-f]{40}$/)?.[0]
    return { bytes: Buffer.from(await response.arrayBuffer()), commit }
  } catch (error) {
    return giveUp(repository, error)
  }
}

async function* bytesOfReply(response: Response, start: number, end: number): AsyncGenerator<Uint8Array> {
  // A plain web server may ignore the range and send the file from its beginning.
  let at = Number(response.headers.get('content-range')?.match(/^bytes (\d+)-/)?.[1] ?? 0)
  if (at > start) throw new Error('the reply holds the wrong bytes')
  for await (const chunk of response.body ?? []) {
    if (at + chunk.length > start) yield chunk.subarray(Math.max(0, start - at), end - at)
    at += chunk.length
    if (at >= end) return
  }
  throw new Error('the reply ended early')
}

/** Exactly the bytes from `start` up to `end`. A broken transfer goes on from where it stopped. */
export async function* fetchRange(repository: Repository, file: string, start: number, end: number) {
  let at = start
  let failures = 0
  while (at < end) {
    try {
      for await (const chunk of bytesOfReply(await request(repository, file, `${at}-${end - 1}`), at, end)) {
        at += chunk.length
        failures = 0
        yield chunk
      }
    } catch (error) {
      if (error instanceof ProblemError || repository.signal?.aborted || ++failures === ATTEMPTS)
        giveUp(repository, error)
      await sleep(PAUSE_MS * failures)
    }
  }
}
