import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { request } from '@playwright/test'
import { type Client, type Connection, createClient, uploadFile } from '#api'
import { addition } from '#core'
import { startCommand } from '../../e2e/support/command.ts'
import { PASSWORD } from '../../e2e/support/people.ts'
import { timed } from '../benchmark.ts'

/** Times some work, and takes a sample at intervals until it is done. */
export async function sampled<Result>(
  work: () => Promise<Result>,
  samplers: readonly (() => number | Promise<number>)[],
) {
  let isDone = false
  const sampling = samplers.map(async sample => {
    const values: number[] = []
    for (; !isDone; await sleep(250)) values.push(await sample())
    return values
  })
  const { result, seconds } = await timed(work).finally(() => {
    isDone = true
  })
  return { result, seconds, samples: await Promise.all(sampling) }
}

async function signIn(setupLink: string): Promise<Connection> {
  const { origin: url, searchParams } = new URL(setupLink)
  const browser = await request.newContext({ baseURL: url, extraHTTPHeaders: { origin: url } })
  await browser.post('/api/setup', {
    data: { token: searchParams.get('token'), username: 'admin', password: PASSWORD },
    failOnStatusCode: true,
  })
  const { token } = await (
    await browser.post('/api/tokens', { data: { name: 'bench' }, failOnStatusCode: true })
  ).json()
  await browser.dispose()
  return { url, token }
}

export async function startImport(connection: Connection, projectId: string, file: Blob) {
  const api = createClient(connection)
  const target = { projectId, importId: (await api.imports.create({ projectId })).id }
  await uploadFile(connection, { ...target, name: 'corpus.jsonl' }, file)
  await api.imports.start(target)
  return target
}

/** Gives the number of different steps of progress that it showed. */
export async function finishImport(api: Client, target: { projectId: string; importId: string }): Promise<number> {
  const steps = new Set<string>()
  for (; ; await sleep(500)) {
    const { state, progress, failure } = await api.imports.get(target)
    if (state === 'done') return steps.size
    if (state !== 'running') throw new Error(`The import is ${state}: ${JSON.stringify(failure)}`)
    steps.add(JSON.stringify(progress))
  }
}

/** An annotator in the same project. Each call adds or removes a span, and gives the milliseconds that saving took. */
export async function annotator(connection: Connection, projectId: string) {
  const api = createClient(connection)
  await finishImport(api, await startImport(connection, projectId, new Blob(['{"text":"甲县发生地震。"}'])))
  const documentId = (await api.documents.list({ projectId })).items[0]!.id
  const { labels, revision: schemaRevision } = await api.schema.get({ projectId })
  const added = addition({ kind: 'entity', id: 'a', label: labels[0]!.id, span: { start: 0, end: 2 } })
  let revision = 0
  return async () => {
    const edit = revision % 2 === 0 ? added : { ...added, before: added.after, after: null }
    const change = { id: `change-${revision}`, baseRevision: revision++, schemaRevision, edits: [edit] }
    const { result, seconds } = await timed(() => api.changes.send({ projectId, changes: [{ documentId, change }] }))
    if (result.results[0]!.outcome !== 'applied') throw new Error(`An edit was not saved: ${JSON.stringify(result)}`)
    return 1000 * seconds
  }
}

/** Runs some work against the built server, as its admin, in a new project that does not train. */
export async function withProject<Result>(
  scratch: string,
  work: (connection: Connection, projectId: string, pid: number) => Promise<Result>,
) {
  const server = startCommand(['serve', '--port', '0', '--data', join(scratch, 'data')])
  try {
    const connection = await signIn(await server.prints(/http:\S+\/setup\?token=\S+(?=\s)/))
    const api = createClient(connection)
    const labels = [{ kind: 'entity' as const, id: 'place', name: 'Place', since: 1 }]
    const { id: projectId } = await api.projects.create({ name: 'Benchmark', language: 'zh', labels })
    await api.projects.update({ projectId, settings: { autoTrain: false } })
    return await work(connection, projectId, server.pid)
  } finally {
    await server.stop()
  }
}
