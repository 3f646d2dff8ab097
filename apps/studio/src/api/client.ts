import { createTanstackQueryUtils } from '@orpc/tanstack-query'
import { ApiError, type Connection, createClient } from '#api'

export const connection: Connection = { url: location.origin }

export const api = createClient(connection)

/** The same routes as options for `useQuery`: `orpc.members.list.queryOptions({ input })`. */
export const orpc = createTanstackQueryUtils(api)

/** No answer came, or only a proxy's word that the server is down. */
export const isOutage = (error: unknown) => error instanceof ApiError && (error.status === 0 || error.status > 501)
