import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { runWorker } from '#trainer'
import { spanloopCommand } from '../../apps/cli/test/spanloop.ts'
import { writeTinyEncoder } from '../../packages/trainer/test/tiny-encoder.ts'
import {
  eventually,
  importFiles,
  jsonl,
  password,
  scratchFolder,
  texts,
  tokenOf,
  visitor,
  withPlace,
} from './support.ts'

const lines = texts(8).map(line => withPlace(line))
let scratch: string
beforeAll(async () => {
  scratch = await scratchFolder()
})
afterAll(() => rm(scratch, { recursive: true }))

const processes = () =>
  execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map(line => line.trim().split(/\s+/))
    .filter(([, , state]) => !state!.startsWith('Z'))
    .map(([pid, parent, , ...args]) => ({ pid: Number(pid), parent: Number(parent), args }))

test('`serve` trains by itself, outlives its trainer, prefers a remote worker, and takes its children along', async ({
  onTestFinished,
}) => {
  const encoder = join(scratch, 'encoder')
  const cacheDir = join(scratch, 'cache')
  const server = spawn(
    process.execPath,
    [...spanloopCommand, 'serve', '--port', '0', '--data', join(scratch, 'data'), '--encoder', encoder],
    {
      env: { ...process.env, SPANLOOP_CACHE: cacheDir },
      stdio: ['ignore', 'pipe', 'ignore'],
    },
  )
  onTestFinished(() => void server.kill('SIGKILL'))
  const link = /http\S+/.exec(String(await once(server.stdout, 'data')))![0]
  const url = new URL(link).origin
  const admin = visitor(() => url)
  await admin.api.session.setup({ token: tokenOf(link), username: 'admin', password })
  const { id: projectId } = await admin.api.projects.create({ name: 'Reports', language: 'zh' })
  const children = () => processes().filter(({ parent }) => parent === server.pid)
  const trainer = () => children().find(({ args }) => args.includes('worker'))!
  const startRun = () => admin.api.training.start({ projectId, mode: 'quick' })
  const endOf = (number: number) =>
    eventually(async () => {
      const { run } = await admin.api.training.news({ projectId })
      expect(run).toMatchObject({ number, endedAt: expect.any(Number) })
      return run!
    })

  await importFiles(admin, projectId, { 'a.jsonl': jsonl(lines) })
  expect(await endOf(1)).toMatchObject({ state: 'failed', failure: { code: 'encoder.noFolder' } })
  await writeTinyEncoder(
    encoder,
    lines.map(line => line.text),
  )
  await startRun()
  const published = await endOf(2)
  expect(published).toMatchObject({ state: 'published', worker: 'local' })
  expect((await admin.api.training.run({ projectId, runId: published.id })).losses.length).toBeGreaterThan(0)

  await admin.api.training.start({ projectId, mode: 'full' })
  await eventually(async () => expect((await admin.api.training.news({ projectId })).run?.state).toBe('running'))
  process.kill(children().find(({ args }) => args.includes('full'))!.pid, 'SIGKILL')
  expect(await endOf(3)).toMatchObject({
    state: 'failed',
    failure: { code: 'run.trainerDied', values: { reason: 'SIGKILL' } },
  })
  expect((await admin.api.training.checkpoint({ projectId }))?.id).toBe(published.id)

  const { token } = await admin.api.workers.create({ name: 'remote' })
  const stop = new AbortController()
  const log = vi.fn()
  const remote = runWorker({
    connection: { url, token },
    device: 'cpu',
    modes: ['quick'],
    cacheDir,
    signal: stop.signal,
    log,
  })
  await eventually(async () => expect(log).toHaveBeenCalled())
  await startRun()
  expect(await endOf(4)).toMatchObject({ state: 'published', worker: 'remote' })
  stop.abort()
  await remote

  const first = trainer().pid
  process.kill(first, 'SIGKILL')
  await eventually(async () => expect(trainer()).toBeUndefined())
  await admin.api.workers.revoke({ workerId: (await admin.api.workers.list()).find(worker => !worker.local)!.id })
  await startRun()
  expect(await endOf(5)).toMatchObject({ state: 'published', worker: 'local' })

  const orphans = children().map(child => child.pid)
  server.kill('SIGKILL')
  await eventually(async () => expect(processes().filter(({ pid }) => orphans.includes(pid))).toEqual([]))
}, 300_000)
