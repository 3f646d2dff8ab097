/** The backups that a server keeps in its own data folder: one a day, and one before each upgrade of the database. */
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { App, ServerOptions } from '../app.ts'
import { isOutdated } from '../database/migrations.ts'
import type { Database } from '../database/tables.ts'
import { day, hour, minute } from '../durations.ts'
import { namesIn, unfinished, writeBackup } from './folder.ts'

type Kind = 'daily' | 'upgrade'

const defaultKept = 7
const keptUpgrades = 2
/** So that what people have deleted does not stay for ever. */
const upgradeLife = 30 * day
/** Leaves the first minutes to those who have just started the server. */
const firstWait = 10 * minute

const shelfIn = (folder: string) => join(folder, 'backups')
const nameOf = (kind: Kind, at: number) => `${kind}-${new Date(at).toISOString().slice(0, 19).replaceAll(':', '-')}Z`
const NAME = /^(daily|upgrade)-(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d)Z$/

/** Newest first. Whatever else someone has put on the shelf is left alone. */
async function backupsOn(shelf: string, wanted: Kind) {
  const found = (await namesIn(shelf)).flatMap(name => {
    const [, kind, ...time] = NAME.exec(name) ?? []
    return kind === wanted ? { path: join(shelf, name), at: Date.parse(`${time.join(':')}Z`) } : []
  })
  return found.sort((a, b) => b.at - a.at)
}

const remove = (path: string) => rm(path, { recursive: true, force: true })

async function dropUnfinished(shelf: string) {
  for (const name of await namesIn(shelf))
    if (name.endsWith(unfinished) && NAME.test(name.slice(0, -unfinished.length))) await remove(join(shelf, name))
}

/** A task. */
export const backUp = (_db: Database, { folder, to }: { folder: string; to: string }) => writeBackup(folder, to)

/** To be called before `migrate`. If the backup cannot be made, it throws and the database stays as it was. */
export async function backUpBeforeUpgrade(db: Database, folder: string, { backups, now = Date.now }: ServerOptions) {
  if (backups === 0 || !(await isOutdated(db))) return
  const shelf = shelfIn(folder)
  await dropUnfinished(shelf)
  await writeBackup(folder, join(shelf, nameOf('upgrade', now())))
  for (const { path } of (await backupsOn(shelf, 'upgrade')).slice(keptUpgrades)) await remove(path)
}

/** A background step. An old backup is deleted only once a new one is complete. */
export function dailyBackups({ options: { backups: kept = defaultKept }, tasks, now }: App, folder: string) {
  const shelf = shelfIn(folder)
  let nextLook = now() + firstWait
  return async (stop: AbortSignal) => {
    const at = now()
    if (kept === 0 || at < nextLook) return
    nextLook = at + hour
    const earlier = await backupsOn(shelf, 'daily')
    if (earlier.some(backup => Math.abs(at - backup.at) < day)) return
    await dropUnfinished(shelf)
    await tasks.run('backUp', { folder, to: join(shelf, nameOf('daily', at)) }, stop).catch(error => {
      if (!stop.aborted) throw error
    })
    if (stop.aborted) return
    const expired = (await backupsOn(shelf, 'upgrade')).filter(backup => at - backup.at > upgradeLife)
    for (const { path } of [...earlier.slice(kept - 1), ...expired]) await remove(path)
  }
}
