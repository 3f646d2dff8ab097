import { appendFile, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { restoreBackup, startServer, writeBackup } from '#server'
import { isOutdated } from '../src/database/migrations.ts'
import { databaseFile, openDatabase } from '../src/database/open.ts'
import { day } from '../src/durations.ts'
import { scriptedWorker } from './scripted-worker.ts'
import {
  entity,
  eventually,
  exportLines,
  finish,
  type Lab,
  refused,
  scratchFolder,
  startLab,
  texts,
  withPlace,
} from './support.ts'

let lab: Lab
let scratch: string
beforeAll(async () => {
  ;[lab, scratch] = await Promise.all([startLab({ backups: 2 }), scratchFolder()])
})
afterAll(() => Promise.all([lab.close(), rm(scratch, { recursive: true })]))

test('a backup of a running server restores its exports, search and model as they were', async () => {
  const { admin, dataDir } = lab
  const lines = [{ text: '甲县地震' }, ...texts(4).map(line => withPlace(line))]
  const { projectId, ids } = await lab.project({ lines })
  await admin.api.training.start({ projectId, mode: 'quick' })
  await (await (await scriptedWorker(lab)).take()).complete()
  const before = await exportLines(admin, { projectId, content: 'everything' })
  const backup = join(scratch, 'first')
  await writeBackup(dataDir, backup)
  await finish(admin, projectId, ids[0]!, [entity('a', 0, 2)])
  const parts = await readdir(join(dataDir, 'parts'))

  await expect(writeBackup(dataDir, backup)).rejects.toMatchObject(refused('backup.exists'))
  await expect(restoreBackup(backup, dataDir)).rejects.toMatchObject(refused('backup.notEmpty'))
  await lab.restart(async () => {
    await rm(dataDir, { recursive: true })
    await restoreBackup(backup, dataDir)
  })
  expect(await exportLines(admin, { projectId, content: 'everything' })).toEqual(before)
  expect((await admin.api.documents.list({ projectId, query: '甲县地震' })).items).toHaveLength(5)
  expect(parts).not.toEqual([])
  expect(await readdir(join(dataDir, 'parts'))).toEqual(parts)
})

test('a damaged backup, or another folder, restores nothing', async () => {
  const [backup, target] = [join(scratch, 'second'), join(scratch, 'target')]
  await writeBackup(lab.dataDir, backup)
  await appendFile(databaseFile(backup), '!')
  await expect(restoreBackup(backup, target)).rejects.toMatchObject(refused('backup.damaged'))
  await expect(restoreBackup(scratch, target)).rejects.toMatchObject(refused('backup.notOne'))
  expect(await readdir(target)).toEqual(['lock'])
})

test('the server makes a backup a day, and keeps the newest and what is not its own', async () => {
  const shelf = join(lab.dataDir, 'backups')
  const [oldest, older] = ['daily-2020-01-01T00-00-00Z', 'daily-2020-01-02T00-00-00Z']
  for (const name of [oldest, older, `${older}.partial`, 'upgrade-2020-01-01T00-00-00Z', 'mine'])
    await mkdir(join(shelf, name), { recursive: true })
  lab.skip(day)
  const names = await eventually(async () => {
    const found = await readdir(shelf)
    expect(found).toEqual([older, expect.stringMatching(/^daily-.*Z$/), 'mine'])
    return found
  })
  await restoreBackup(join(shelf, names[1]!), join(scratch, 'daily'))
})

test("an earlier release's database is backed up as it was before it is upgraded", async () => {
  const dataDir = join(scratch, 'released')
  await mkdir(dataDir)
  await writeFile(
    databaseFile(dataDir),
    gunzipSync(await readFile(new URL('released/0.1.0/spanloop.db.gz', import.meta.url))),
  )
  for (const _start of [1, 2]) await (await startServer({ dataDir, port: 0 })).close()
  const names = await readdir(join(dataDir, 'backups'))
  expect(names).toEqual([expect.stringMatching(/^upgrade-/)])
  const db = openDatabase(join(dataDir, 'backups', names[0]!), 'read')
  expect(await isOutdated(db).finally(() => db.destroy())).toBe(true)
})

test.each(['/health', '/ready'])('%s answers without an account', async path => {
  const response = await lab.stranger().fetch(path)
  expect([response.status, response.headers.get('content-type')]).toEqual([200, 'text/plain; charset=utf-8'])
})
