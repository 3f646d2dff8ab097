import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'

export interface HubRequest {
  readonly name: string
  readonly revision: string
  readonly file: string
  /** The size of the answer that is due. */
  readonly bytes: number
}

export interface MockHub {
  readonly url: string
  readonly requests: HubRequest[]
  ignoresRanges: boolean
  /** Gets each answer, with its headers set, to send or spoil as it likes. */
  answer(response: ServerResponse, body: Buffer, request: HubRequest): void
  close(): Promise<void>
}

export const HUB_COMMIT = 'c0ffee'.padEnd(40, '0')

/** A Hugging Face mirror on loopback that serves the encoder in `folder` under every name. */
export async function startMockHub(folder: string): Promise<MockHub> {
  const server = createServer(async ({ url, headers }, response) => {
    const [, name = '', revision = '', file = ''] = /^\/(.+)\/resolve\/(\w+)\/(\w[\w.]*)$/.exec(url!) ?? []
    const whole = await readFile(join(folder, file)).catch(() => undefined)
    if (!whole) return response.writeHead(404).end()
    const range = hub.ignoresRanges ? null : /^bytes=(\d+)-(\d+)$/.exec(headers.range ?? '')
    const body = range ? whole.subarray(Number(range[1]), Number(range[2]) + 1) : whole
    response.statusCode = range ? 206 : 200
    if (range) response.setHeader('content-range', `bytes ${range[1]}-${range[2]}/${whole.length}`)
    response.setHeader('x-repo-commit', HUB_COMMIT)
    const request = { name, revision, file, bytes: body.length }
    hub.requests.push(request)
    hub.answer(response, body, request)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const hub: MockHub = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: [],
    ignoresRanges: false,
    answer: (response, body) => response.end(body),
    async close() {
      server.closeAllConnections()
      await once(server.close(), 'close')
    },
  }
  return hub
}
