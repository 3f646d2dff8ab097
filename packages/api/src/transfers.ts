import type { Access } from './access.ts'
import { type Connection, refusal, send } from './client.ts'
import type { GraphExport } from './contract/explore.ts'
import type { ExportOptions } from './contract/exports.ts'
import type { Lease } from './contract/workers.ts'

export interface Transfer {
  readonly access: Access
  readonly method: 'GET' | 'PUT' | 'POST'
  readonly path: `/${string}`
  readonly summary: string
}

/** The routes under `/api` that stream bytes or redirect, rather than exchange JSON values. */
export const transfers = {
  finishOidc: {
    access: 'public',
    method: 'GET',
    path: '/auth/callback/oidc',
    summary: "Where the organisation's sign-in sends the browser back to",
  },
  uploadFile: {
    access: 'manager',
    method: 'PUT',
    path: '/projects/{projectId}/imports/{importId}/files',
    summary: 'Add the body to an import, as the file that the query parameter "name" names',
  },
  downloadExport: {
    access: 'manager',
    method: 'GET',
    path: '/projects/{projectId}/export',
    summary: 'Download the corpus, with the query parameters of the export summary',
  },
  downloadRelease: {
    access: 'manager',
    method: 'GET',
    path: '/projects/{projectId}/releases/{releaseId}/file',
    summary: 'Download a release',
  },
  downloadArchive: {
    access: 'manager',
    method: 'GET',
    path: '/projects/{projectId}/archive',
    summary: 'Download the whole project, to restore it on any server',
  },
  restoreArchive: {
    access: 'admin',
    method: 'POST',
    path: '/archives',
    summary: 'Restore the archive in the body as a new project, and give its "projectId"',
  },
  apiReference: {
    access: 'signedIn',
    method: 'GET',
    path: '/reference',
    summary: 'Browse this API',
  },
  downloadPart: {
    access: 'annotator',
    method: 'GET',
    path: '/projects/{projectId}/parts/{hash}',
    summary: "Download a part of one of the project's checkpoints",
  },
  downloadCheckpoint: {
    access: 'manager',
    method: 'GET',
    path: '/projects/{projectId}/runs/{runId}/checkpoint',
    summary: "Download a run's checkpoint as one file",
  },
  uploadCheckpoint: {
    access: 'manager',
    method: 'POST',
    path: '/projects/{projectId}/checkpoint',
    summary: 'Put the checkpoint file in the body in use; the query has "name", "addLabels" and "autoTrain"',
  },
  downloadSplits: {
    access: 'manager',
    method: 'GET',
    path: '/projects/{projectId}/experiments/{experimentId}/splits',
    summary: "Download an experiment's train, dev and test files",
  },
  uploadPredictions: {
    access: 'manager',
    method: 'POST',
    path: '/projects/{projectId}/experiments/{experimentId}/predictions',
    summary: 'Score the predictions in the body as one more system; the query has "name" and "file"',
  },
  downloadPredictions: {
    access: 'manager',
    method: 'GET',
    path: '/projects/{projectId}/predictions/file',
    summary: 'Download the predictions; the query parameter "format" is jsonl, xlsx or csv',
  },
  downloadGraph: {
    access: 'manager',
    method: 'GET',
    path: '/projects/{projectId}/explore/graph/file',
    summary: 'Download the knowledge graph; the query parameter "format" is graphml or neo4j',
  },
  readJob: {
    access: 'worker',
    method: 'GET',
    path: '/worker/runs/{runId}/{lease}/job',
    summary: 'Read the training job of a leased run',
  },
  readPart: {
    access: 'worker',
    method: 'GET',
    path: '/worker/runs/{runId}/{lease}/parts/{hash}',
    summary: "Read a part of one of the leased run's project's checkpoints",
  },
  writePart: {
    access: 'worker',
    method: 'PUT',
    path: '/worker/runs/{runId}/{lease}/parts/{hash}',
    summary: 'Store a part under the SHA-256 of its content',
  },
} as const satisfies Record<string, Transfer>

type Parameters = Readonly<Record<string, string | number | boolean | undefined>>

/** The address from the server's root. Parameters that the path does not name go into the query. */
export function addressOf({ path }: Transfer, parameters: Parameters): string {
  const query = new URLSearchParams()
  let address = `/api${path}`
  for (const [name, value] of Object.entries(parameters)) {
    if (value === undefined) continue
    if (path.includes(`{${name}}`)) address = address.replace(`{${name}}`, encodeURIComponent(value))
    else query.set(name, String(value))
  }
  return query.size ? `${address}?${query}` : address
}

export async function transfer(connection: Connection, route: Transfer, parameters: Parameters, init?: RequestInit) {
  const address = new URL(addressOf(route, parameters), connection.url)
  const response = await send(connection, new Request(address, { ...init, method: route.method }))
  if (response.ok) return response
  const body = (await response.json().catch(() => undefined)) as { data?: unknown } | undefined
  throw refusal(response.status, body?.data)
}

const bytesOf = async (response: Response) => new Uint8Array(await response.arrayBuffer())

/** Adds one file to an import that has not started. For a folder, `name` is the path within it. */
export async function uploadFile(
  connection: Connection,
  target: { projectId: string; importId: string; name: string },
  body: Blob,
  signal?: AbortSignal,
) {
  await transfer(connection, transfers.uploadFile, target, { body, signal })
}

/** For a link: the server names the file. */
export const exportAddress = (options: ExportOptions) => addressOf(transfers.downloadExport, options)

export const releaseAddress = (projectId: string, releaseId: string, blind?: ExportOptions['blind']) =>
  addressOf(transfers.downloadRelease, { projectId, releaseId, blind })

export const archiveAddress = (projectId: string, blind?: ExportOptions['blind']) =>
  addressOf(transfers.downloadArchive, { projectId, blind })

export const predictionsAddress = (projectId: string, format: string) =>
  addressOf(transfers.downloadPredictions, { projectId, format })

export const graphAddress = (options: GraphExport) => addressOf(transfers.downloadGraph, options)

/** Resolves when all of it is in. Its only member is the caller; others' work keeps their names. */
export const restoreArchive = (connection: Connection, body: Blob, signal?: AbortSignal) =>
  transfer(connection, transfers.restoreArchive, {}, { body, signal }).then(
    response => response.json() as Promise<{ projectId: string }>,
  )

/** The browser may cache the answer for good, since a part is named by its content. */
export const downloadPart = (connection: Connection, projectId: string, hash: string, signal?: AbortSignal) =>
  transfer(connection, transfers.downloadPart, { projectId, hash }, { signal }).then(bytesOf)

/** What a worker may read and write while it holds a lease. */
export const leasedFiles = (connection: Connection, { runId, lease }: Lease, signal?: AbortSignal) => ({
  job: () => transfer(connection, transfers.readJob, { runId, lease }, { signal }).then(response => response.json()),
  read: (hash: string) => transfer(connection, transfers.readPart, { runId, lease, hash }, { signal }).then(bytesOf),
  async write(hash: string, bytes: Uint8Array) {
    const body = bytes as Uint8Array<ArrayBuffer>
    await transfer(connection, transfers.writePart, { runId, lease, hash }, { body, signal })
  },
})
