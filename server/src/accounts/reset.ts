import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { fail } from '#messages'
import { checkVersion } from '../database/migrations.ts'
import { databaseFile, openDatabase } from '../database/open.ts'
import type { Database } from '../database/tables.ts'
import { day } from '../durations.ts'
import { newId, newToken } from '../secrets.ts'
import { loadAddress } from '../settings/store.ts'
import { findByUsername } from './users.ts'

export async function createResetLink(db: Database, userId: string, now: number) {
  const { token, hash } = newToken('reset')
  const expiresAt = now + day
  await db
    .insertInto('tokens')
    .values({ id: newId(), hash, userId, kind: 'reset', name: '', createdAt: now, expiresAt })
    .execute()
  return { path: `/reset?token=${token}`, expiresAt }
}

/** For someone at the server's own keyboard, such as an admin who is locked out. The server may be running. */
export async function resetLinkFor(dataDir: string, username: string): Promise<string> {
  const folder = resolve(dataDir)
  if (!existsSync(databaseFile(folder))) fail('database.missing', { folder })
  const db = openDatabase(folder, 'write')
  try {
    await checkVersion(db)
    const admins = await db.selectFrom('user').select('username').where('admin', '=', 1).execute()
    const user =
      (await findByUsername(db, username)) ??
      fail('account.unknown', { username, admins: admins.map(admin => admin.username).join(', ') })
    return (await loadAddress(db)) + (await createResetLink(db, user.id, Date.now())).path
  } finally {
    await db.destroy()
  }
}
