import { implement } from '@orpc/server'
import { contract, type transfers } from '#api'
import { authorize, type Caller, type Exchange } from './caller.ts'

/** Every handler is built from this, and so runs only after its route's declared permission has been checked. */
export const api = implement(contract)
  .$context<Exchange>()
  .use(async ({ context, procedure, next }, input) => {
    const projectId = (input as { projectId?: unknown } | null | undefined)?.projectId
    const caller = await authorize(context, procedure['~orpc'].meta.access, projectId)
    return next({ context: { caller } })
  })

export interface TransferCall extends Exchange {
  readonly caller: Caller
  /** Aborts when the caller goes away. */
  readonly signal: AbortSignal
  readonly params: Readonly<Record<string, string>>
}

export type TransferHandlers = Record<keyof typeof transfers, (call: TransferCall) => Promise<void>>
