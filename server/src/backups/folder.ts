/** A backup is a folder laid out like a data folder, with a manifest that is written last. */
import { createHash } from 'node:crypto'
import { createReadStream, existsSync } from 'node:fs'
import { copyFile, link, mkdir, open, readdir, readFile, rename, rm, stat, statfs, writeFile } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import Sqlite from 'libsql'
import * as z from 'zod'
import { fail, ProblemError } from '#messages'
import { checkVersion } from '../database/migrations.ts'
import { databaseFile, lockFolder, openDatabase } from '../database/open.ts'

const version = 1
const partName = /^[0-9a-f]{64}$/
const manifestShape = z.object({
  spanloopBackup: z.int(),
  /** The SHA-256 of the database. A part's is its name. */
  database: z.string(),
  parts: z.array(z.string().regex(partName)),
})

const manifestFile = (folder: string) => join(folder, 'backup.json')
const partsIn = (folder: string) => join(folder, 'parts')
export const namesIn = async (folder: string) => (existsSync(folder) ? readdir(folder) : [])

/** Ends the name of a backup that is still being written. */
export const unfinished = '.partial'

/** What a backup leaves free, so that it is never the reason why an edit cannot be saved. */
const spareBytes = 200 * 2 ** 20

async function hashOf(path: string): Promise<string> {
  const hash = createHash('sha256')
  for await (const piece of createReadStream(path)) hash.update(piece)
  return hash.digest('hex')
}

async function flush(path: string) {
  const file = await open(path, 'r+')
  await file.sync().finally(() => file.close())
}

async function copy(from: string, to: string) {
  await copyFile(from, to)
  await flush(to)
}

/** Adds the parts that the backup lacks, and says whether there were any. Parts never change, so a link will do. */
async function gatherParts(folder: string, backup: string): Promise<boolean> {
  const present = new Set(await readdir(partsIn(backup)))
  const fresh = (await namesIn(partsIn(folder))).filter(name => partName.test(name) && !present.has(name))
  for (const name of fresh) {
    const [from, to] = [join(partsIn(folder), name), join(partsIn(backup), name)]
    try {
      await link(from, to).catch(() => copy(from, to))
    } catch (error) {
      // The server may have pruned it meanwhile.
      if (existsSync(from)) throw error
    }
  }
  return fresh.length > 0
}

async function fill(folder: string, backup: string) {
  // Parts are gathered up to the moment of the snapshot, since the server may prune them while it is being written.
  while (await gatherParts(folder, backup));
  const { bavail, bsize } = await statfs(backup)
  if (bavail * bsize < (await stat(databaseFile(folder))).size + spareBytes)
    fail('backup.noRoom', { folder: dirname(backup) })
  const sqlite = new Sqlite(databaseFile(folder), { timeout: 10_000 })
  try {
    sqlite.prepare('vacuum into ?').run([databaseFile(backup)])
  } finally {
    sqlite.close()
  }
  await gatherParts(folder, backup)
  await flush(databaseFile(backup))
  const manifest: z.infer<typeof manifestShape> = {
    spanloopBackup: version,
    database: await hashOf(databaseFile(backup)),
    parts: await readdir(partsIn(backup)),
  }
  await writeFile(manifestFile(backup), JSON.stringify(manifest))
  await flush(manifestFile(backup))
}

const unwritable = (folder: string, error: unknown): never => {
  if (error instanceof ProblemError) throw error
  return fail('backup.cannotWrite', { folder, reason: (error as Error).message })
}

/** Copies a data folder, as it is at one moment, to a new folder. A server may be using it. It blocks its thread. */
export async function writeBackup(dataDir: string, to: string): Promise<void> {
  const [folder, backup] = [resolve(dataDir), resolve(to)]
  if (!existsSync(databaseFile(folder))) fail('database.missing', { folder })
  const draft = backup + unfinished
  for (const path of [backup, draft]) if (existsSync(path)) fail('backup.exists', { folder: path })
  try {
    await mkdir(partsIn(draft), { recursive: true, mode: 0o700 })
    await fill(folder, draft)
    await rename(draft, backup)
  } catch (error) {
    if (existsSync(draft)) await rm(draft, { recursive: true })
    unwritable(backup, error)
  }
}

async function readManifest(backup: string) {
  const json = await readFile(manifestFile(backup), 'utf8')
    .then(JSON.parse)
    .catch(() => undefined)
  if (json?.spanloopBackup > version) fail('database.newer')
  return manifestShape.safeParse(json).data ?? fail('backup.notOne', { folder: backup })
}

async function copyChecked(from: string, to: string, hash: string) {
  if (existsSync(from)) await copy(from, to)
  if (!existsSync(to) || (await hashOf(to)) !== hash) fail('backup.damaged', { file: from })
}

/** Fills a new or empty data folder. The database arrives last and whole, so a restore that is cut short leaves none. */
export async function restoreBackup(from: string, dataDir: string): Promise<void> {
  const [backup, folder] = [resolve(from), resolve(dataDir)]
  const manifest = await readManifest(backup)
  if ((await namesIn(folder)).some(name => name !== 'lock')) fail('backup.notEmpty', { folder })
  const unlock = lockFolder(folder)
  const draft = join(folder, unfinished)
  try {
    await mkdir(partsIn(draft), { recursive: true })
    await copyChecked(databaseFile(backup), databaseFile(draft), manifest.database)
    const db = openDatabase(draft, 'read')
    await checkVersion(db).finally(() => db.destroy())
    for (const name of manifest.parts) await copyChecked(join(partsIn(backup), name), join(partsIn(draft), name), name)
    await rename(partsIn(draft), partsIn(folder))
    await rename(databaseFile(draft), databaseFile(folder))
  } catch (error) {
    unwritable(folder, error)
  } finally {
    await rm(draft, { recursive: true, force: true })
    unlock()
  }
}
