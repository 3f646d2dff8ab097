import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, vi } from 'vitest'
import {
  type Client,
  type Connection,
  createClient,
  exportAddress,
  type Inputs,
  type Role,
  type User,
  uploadFile,
} from '#api'
import { addition, type Change, type Gesture, type Label, type Mark, seededRandom } from '#core'
import { type ServerOptions, startServer } from '#server'

export const password = 'a long test password'

export interface Visitor {
  readonly api: Client
  readonly connection: Connection
  /** A plain request with the visitor's cookies. */
  fetch(path: string, init?: RequestInit): Promise<Response>
}

export type Person = Visitor & { readonly user: User }

/** A browser of its own, as far as cookies go. */
export function visitor(url: () => string, token?: string): Visitor {
  const cookies = new Map<string, string>()
  async function withCookies(request: Request) {
    if (cookies.size > 0) request.headers.set('cookie', [...cookies.values()].join('; '))
    if (token) request.headers.set('authorization', `Bearer ${token}`)
    const response = await fetch(request)
    for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split('=')[0]!, cookie.split(';')[0]!)
    return response
  }
  const connection = { url: url(), fetch: withCookies }
  return {
    api: createClient(connection),
    connection,
    fetch: (path, init) => withCookies(new Request(new URL(path, url()), init)),
  }
}

export const tokenOf = (link: string) => new URL(link, 'http://localhost').searchParams.get('token')!

export const eventually = <Value>(check: () => Promise<Value>) => vi.waitFor(check, { timeout: 90_000, interval: 40 })

/** For `expect(call).rejects.toMatchObject`. */
export const refused = (code: string, status?: number) => ({ problem: { code }, ...(status && { status }) })

export const scratchFolder = () => mkdtemp(join(tmpdir(), 'spanloop-test-'))

const dist = process.env.SPANLOOP_DIST
const taskCommand = dist ? [join(dist, 'server-tasks.js')] : undefined

/** A real server on a fresh folder, with its admin signed in and a clock that tests can put forward. */
export async function startLab(options: Partial<ServerOptions> = {}) {
  const dataDir = await scratchFolder()
  let skipped = 0
  const start = (port: number) =>
    startServer({ dataDir, port, taskCommand, now: () => Date.now() + skipped, ...options })
  let server = await start(0)
  const { url } = server
  const stranger = (token?: string) => visitor(() => url, token)
  const first = stranger()
  const admin: Person = {
    ...first,
    user: await first.api.session.setup({ token: tokenOf(server.setupUrl!), username: 'admin', password }),
  }

  /** Creates the account, or lets an existing person join. */
  async function invite(projectId: string, role: Role, who: string | Person): Promise<Person> {
    const token = tokenOf((await admin.api.invitations.create({ projectId, role })).path)
    const person = typeof who === 'string' ? stranger() : who
    const account = typeof who === 'string' ? { username: who, password } : undefined
    return { ...person, user: (await person.api.invitations.accept({ token, account })).user }
  }

  /** Has the labels of `labels` unless told otherwise, and does not train by itself. */
  async function project({
    lines = [],
    settings,
    ...details
  }: Partial<Inputs['projects']['create']> & {
    lines?: readonly object[]
    settings?: Inputs['projects']['update']['settings']
  } = {}) {
    const { id: projectId } = await admin.api.projects.create({
      name: '灾情 reports',
      language: 'zh',
      labels,
      ...details,
    })
    await admin.api.projects.update({ projectId, settings: { autoTrain: false, ...settings } })
    if (lines.length > 0)
      expect(await importFiles(admin, projectId, { 'lines.jsonl': jsonl(lines) })).toMatchObject({ state: 'done' })
    const ids = (await admin.api.documents.list({ projectId, limit: 200 })).items.map(item => item.id)
    return { projectId, ids }
  }

  return {
    url,
    dataDir,
    admin,
    stranger,
    invite,
    project,
    skip: (milliseconds: number) => {
      skipped += milliseconds
    },
    async restart(meanwhile?: () => Promise<void>) {
      await server.close()
      await meanwhile?.()
      server = await start(Number(new URL(url).port))
      // The client may try a connection that the last server closed.
      await eventually(() => admin.api.session.get())
    },
    async close() {
      await server.close()
      await rm(dataDir, { recursive: true })
    },
  }
}

export type Lab = Awaited<ReturnType<typeof startLab>>

export const jsonl = (lines: readonly object[]) => lines.map(line => `${JSON.stringify(line)}\n`).join('')

type ImportOptions = Omit<Inputs['imports']['start'], 'projectId' | 'importId'>

export async function upload(
  { api, connection }: Visitor,
  projectId: string,
  files: Record<string, string | Uint8Array>,
) {
  const target = { projectId, importId: (await api.imports.create({ projectId })).id }
  for (const [name, content] of Object.entries(files))
    await uploadFile(connection, { ...target, name }, new Blob([content]))
  return target
}

export async function runImport(
  { api }: Visitor,
  target: { projectId: string; importId: string },
  options: ImportOptions = {},
) {
  await api.imports.start({ ...target, ...options })
  return eventually(async () => {
    const status = await api.imports.get(target)
    expect(status.state).not.toBe('running')
    return status
  })
}

export const importFiles = async (
  who: Visitor,
  projectId: string,
  files: Parameters<typeof upload>[2],
  options?: ImportOptions,
) => runImport(who, await upload(who, projectId, files), options)

export async function exportLines(who: Visitor, options: Parameters<typeof exportAddress>[0]) {
  const response = await who.fetch(exportAddress(options))
  expect(response.status).toBe(200)
  return (await response.text())
    .split('\n')
    .filter(Boolean)
    .map(line => JSON.parse(line))
}

export const labels: Label[] = [
  { id: 'place', kind: 'entity', name: 'Place', since: 0 },
  { id: 'river', kind: 'entity', name: 'River', since: 0 },
  { id: 'where', kind: 'role', name: 'Where', since: 0 },
  { id: 'quake', kind: 'event', name: 'Quake', since: 0, roles: [{ role: 'where', since: 0 }] },
]

export const entity = (id: string, start: number, end: number, label = 'place'): Mark => ({
  id,
  kind: 'entity',
  label,
  span: { start, end },
})

let changeCount = 0

export const change = (gesture: Gesture, more: Partial<Change> = {}): Change => ({
  id: `c${++changeCount}`,
  baseRevision: 0,
  schemaRevision: 1000,
  ...gesture,
  ...more,
})

/** Sends one gesture, which must be applied. */
export async function act({ api }: Visitor, projectId: string, documentId: string, gesture: Gesture, gold = false) {
  const { results } = await api.changes.send({ projectId, changes: [{ documentId, gold, change: change(gesture) }] })
  expect(results).toMatchObject([{ outcome: 'applied' }])
}

export const finish = (
  who: Visitor,
  projectId: string,
  documentId: string,
  marks: readonly Mark[] = [],
  gold = false,
) => act(who, projectId, documentId, { edits: marks.map(addition), status: 'finished' }, gold)

/** Unlabelled lines that are no near-duplicates of each other. Each begins with a two-character place. */
export function texts(count: number, seed = 1) {
  const random = seededRandom(seed)
  const noise = () => String.fromCodePoint(...Array.from({ length: 16 }, () => 0x4e00 + Math.floor(random() * 300)))
  return Array.from({ length: count }, (_, i) => ({ id: `n${seed}-${i + 1}`, text: `甲县地震，${noise()}。` }))
}

export const withPlace = <Line extends object>(line: Line, annotator?: string, end = 2) => ({
  ...line,
  annotator,
  entities: [{ label: 'Place', start: 0, end }],
})
