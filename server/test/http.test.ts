import { mkdir, rm, writeFile } from 'node:fs/promises'
import { get } from 'node:http'
import { join } from 'node:path'
import { brotliCompressSync } from 'node:zlib'
import { sql } from 'kysely'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { limits } from '#api'
import { startServer } from '#server'
import { openDatabase } from '../src/database/open.ts'
import { type Lab, refused, scratchFolder, startLab, texts } from './support.ts'

let lab: Lab
let scratch: string
beforeAll(async () => {
  scratch = await scratchFolder()
  const studioDir = join(scratch, '.hidden', 'studio')
  await mkdir(join(studioDir, 'assets'), { recursive: true })
  await writeFile(join(studioDir, 'index.html'), '<title>Studio</title>')
  await writeFile(join(studioDir, 'assets/app-1.js'), 'plain')
  await writeFile(join(studioDir, 'assets/app-1.js.br'), brotliCompressSync('packed'))
  lab = await startLab({ studioDir })
})
afterAll(async () => {
  await lab.close()
  await rm(scratch, { recursive: true })
})

const post = (path: string, body: string, headers = {}) =>
  lab.admin.fetch(path, { method: 'POST', body, headers: { 'content-type': 'application/json', ...headers } })

test('every page address gives the studio, isolated and without a demand for HTTPS', async () => {
  for (const path of ['/', '/projects/abc/label']) {
    const response = await lab.admin.fetch(path)
    expect(await response.text()).toContain('Studio')
    expect(Object.fromEntries(response.headers)).toMatchObject({
      'cache-control': 'no-cache',
      'cross-origin-opener-policy': 'same-origin',
      'cross-origin-embedder-policy': 'require-corp',
      'content-security-policy': expect.stringContaining("'wasm-unsafe-eval'"),
    })
    expect(response.headers.get('content-security-policy')).not.toContain('upgrade-insecure-requests')
  }
})

test('assets are precompressed and immutable, and a missing one is not the page', async () => {
  const packed = await lab.admin.fetch('/assets/app-1.js', { headers: { 'accept-encoding': 'gzip, br' } })
  expect(await packed.text()).toBe('packed')
  expect(packed.headers.get('content-type')).toContain('javascript')
  expect(packed.headers.get('cache-control')).toContain('immutable')
  expect(await (await lab.admin.fetch('/assets/app-1.js', { headers: { 'accept-encoding': 'identity' } })).text()).toBe(
    'plain',
  )
  expect((await lab.admin.fetch('/assets/gone.js')).status).toBe(404)
  expect((await lab.admin.fetch('/api/nothing')).status).toBe(404)
  expect((await lab.admin.fetch('/%E0%A4%A')).status).toBe(400)
})

test("another site cannot write with a visitor's cookie", async () => {
  const body = JSON.stringify({ name: 'Forged', language: 'en' })
  expect((await post('/api/projects', body, { origin: 'http://127.0.0.1:1' })).status).toBe(403)
  expect((await post('/api/projects', body, { origin: 'null' })).status).toBe(403)
  expect((await post('/api/projects', body, { 'sec-fetch-site': 'same-site' })).status).toBe(403)
  expect((await lab.admin.fetch(`/api/rpc/projects/create?data=${encodeURIComponent(`{"json":${body}}`)}`)).ok).toBe(
    false,
  )
  expect(await lab.admin.api.projects.list()).toEqual([])
  expect((await post('/api/projects', body, { origin: lab.url })).status).toBe(200)
})

test('an unknown host name is refused, and any plain address is served', async () => {
  const statusAs = (host: string) =>
    new Promise(resolve =>
      get(`${lab.url}/api/session`, { headers: { host } }, reply => resolve(reply.resume().statusCode)),
    )
  expect(await Promise.all(['other.example', 'localhost:80', '192.168.1.20:4747', '[::1]:4747'].map(statusAs))).toEqual(
    [403, 200, 200, 200],
  )
})

test('bad requests are answered with a problem', async () => {
  const answerTo = async (body: string) => (await post('/api/projects', body)).json()
  expect(await answerTo('{"name":"x","language":"fr"}')).toMatchObject({
    status: 400,
    data: { code: 'request.invalid', values: { reason: expect.stringContaining('language') } },
  })
  expect(await answerTo('{"name":')).toMatchObject({ status: 400, data: { code: 'request.invalid' } })
  await expect(
    lab.admin.api.projects.create({ name: 'x'.repeat(limits.requestBytes), language: 'en' }),
  ).rejects.toBeInstanceOf(Error)
  await expect(lab.admin.api.projects.get({ projectId: 'none' })).rejects.toMatchObject(
    refused('request.notFound', 404),
  )
})

test('the REST routes read their query, and are described in OpenAPI', async () => {
  const { projectId } = await lab.project({ lines: texts(3) })
  const page = await lab.admin.fetch(`/api/projects/${projectId}/documents?offset=1&limit=1`)
  expect(await page.json()).toMatchObject({ total: 3, items: [{ number: 2 }] })
  const { paths } = await (await lab.admin.fetch('/api/openapi.json')).json()
  expect(paths['/projects/{projectId}/changes'].post.requestBody).toBeDefined()
  expect(paths['/projects/{projectId}/export'].get.summary).toBeDefined()
})

test('a folder or a port that is in use is refused', async () => {
  await expect(startServer({ dataDir: lab.dataDir, port: 0 })).rejects.toMatchObject(refused('database.inUse'))
  const port = Number(new URL(lab.url).port)
  await expect(startServer({ dataDir: join(scratch, 'second'), port })).rejects.toMatchObject(
    refused('server.portInUse'),
  )
})

test('a database from a newer release is refused', async () => {
  const dataDir = join(scratch, 'newer')
  await (await startServer({ dataDir, port: 0 })).close()
  const db = openDatabase(dataDir, 'write')
  expect((await sql`pragma synchronous`.execute(db)).rows).toEqual([{ synchronous: 2 }])
  await sql`insert into migrations values (1000)`.execute(db)
  await db.destroy()
  await expect(startServer({ dataDir, port: 0 })).rejects.toMatchObject(refused('database.newer'))
})
