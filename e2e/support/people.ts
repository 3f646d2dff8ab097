import { setTimeout as sleep } from 'node:timers/promises'
import type { BrowserContext } from '@playwright/test'
import { type Client, type Connection, createClient, type Inputs, uploadFile } from '#api'
import { toJsonl } from './reports.ts'
import type { Studio } from './studio.ts'

export const PASSWORD = 'a long test password'

/** The API as whoever is signed in to a browser context. Signing in through it signs the browser in too. */
export interface Person {
  readonly api: Client
  readonly connection: Connection
  readonly context: BrowserContext
}

export function personIn(context: BrowserContext, url: string): Person {
  async function withCookies(request: Request) {
    const reply = await context.request.fetch(request.url, {
      method: request.method,
      headers: { ...Object.fromEntries(request.headers), origin: url },
      data: request.body ? Buffer.from(await request.arrayBuffer()) : undefined,
      timeout: 0,
    })
    const body = new Uint8Array(await reply.body())
    const headers = { 'content-type': reply.headers()['content-type'] ?? '' }
    return new Response(body.length > 0 ? body : null, { status: reply.status(), headers })
  }
  const connection = { url, fetch: withCookies }
  return { api: createClient(connection), connection, context }
}

export async function setUpAdmin(studio: Pick<Studio, 'url' | 'setupLink'>, context: BrowserContext): Promise<Person> {
  const admin = personIn(context, studio.url)
  const token = new URL(studio.setupLink).searchParams.get('token')!
  await admin.api.session.setup({ token, username: 'admin', password: PASSWORD })
  return admin
}

/** Invites an annotator, who signs in to `context`. */
export async function addAnnotator(manager: Person, projectId: string, username: string, context: BrowserContext) {
  const { url } = manager.connection
  const { path } = await manager.api.invitations.create({ projectId, role: 'annotator' })
  const annotator = personIn(context, url)
  const token = new URL(path, url).searchParams.get('token')!
  await annotator.api.invitations.accept({ token, account: { username, password: PASSWORD } })
  return annotator
}

type ImportOptions = Omit<Inputs['imports']['start'], 'projectId' | 'importId'>

/** Imports lines of Spanloop JSONL, and waits until they are in. */
export async function importLines(
  manager: Person,
  projectId: string,
  lines: readonly object[],
  options: ImportOptions = {},
) {
  const { api, connection } = manager
  const target = { projectId, importId: (await api.imports.create({ projectId })).id }
  await uploadFile(connection, { ...target, name: 'seed.jsonl' }, new Blob([toJsonl(lines)]))
  let status = await api.imports.start({ ...target, ...options })
  while (status.state === 'running') {
    await sleep(50)
    status = await api.imports.get(target)
  }
  if (status.state !== 'done') throw new Error(`The import did not finish: ${JSON.stringify(status)}`)
}

export interface ProjectSeed extends Partial<Inputs['projects']['create']> {
  /** Lines of Spanloop JSONL. The schema is inferred from their labels. */
  readonly documents?: readonly object[]
  /** `autoTrain` is off unless it is set here. */
  readonly settings?: Inputs['projects']['update']['settings']
}

/** Gives the new project's id. */
export async function seedProject(admin: Person, { documents = [], settings, ...details }: ProjectSeed = {}) {
  const { id: projectId } = await admin.api.projects.create({ name: 'Disaster reports', language: 'zh', ...details })
  await admin.api.projects.update({ projectId, settings: { autoTrain: false, ...settings } })
  if (documents.length > 0) await importLines(admin, projectId, documents)
  return projectId
}
