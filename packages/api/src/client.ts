import { createORPCClient, ORPCError } from '@orpc/client'
import { RPCLink } from '@orpc/client/fetch'
import type { ContractRouterClient } from '@orpc/contract'
import { type Problem, ProblemError, problem } from '#messages'
import type { contract } from './contract/index.ts'

export type Client = ContractRouterClient<typeof contract>

export interface Connection {
  /** The server's origin, such as `location.origin`. */
  readonly url: string
  /** A worker's or a person's token. Without one, the browser's session cookie is used. */
  readonly token?: string
  readonly fetch?: (request: Request) => Promise<Response>
}

/** A failed call. `status` is 0 if no answer came; that and 5xx are worth retrying, and 401 means signed out. */
export class ApiError extends ProblemError {
  constructor(
    found: Problem,
    readonly status: number,
  ) {
    super(found)
  }
}

const isProblem = (value: unknown): value is Problem =>
  typeof value === 'object' && value !== null && 'code' in value && 'values' in value

/** The error for an answer that is not a success. A proxy's error page carries no problem. */
export const refusal = (status: number, data: unknown) =>
  new ApiError(isProblem(data) ? data : problem('server.badAnswer', { status }), status)

/** Sends one request with the connection's token. Throws if no answer comes. */
export async function send({ url, token, fetch: transport = fetch }: Connection, request: Request) {
  if (token) request.headers.set('authorization', `Bearer ${token}`)
  try {
    return await transport(request)
  } catch (error) {
    throw request.signal.aborted ? error : new ApiError(problem('server.unreachable', { url }), 0)
  }
}

/**
 * Every call rejects with an `ApiError`. The client addresses routes by name, under `/api/rpc`, so it needs only the
 * contract's type, and no validation code reaches the browser.
 */
export function createClient(connection: Connection): Client {
  const link = new RPCLink({
    url: new URL('/api/rpc', connection.url),
    fetch: request => send(connection, request),
    interceptors: [
      async ({ next, signal }) => {
        try {
          return await next()
        } catch (error) {
          if (error instanceof ApiError || signal?.aborted) throw error
          throw error instanceof ORPCError ? refusal(error.status, error.data) : refusal(0, undefined)
        }
      },
    ],
  })
  return createORPCClient(link)
}
