import { hashPassword } from 'better-auth/crypto'
import { sql } from 'kysely'
import { limits, type NewAccount, type User } from '#api'
import { fail } from '#messages'
import { flag } from '../database/columns.ts'
import type { Database, Row } from '../database/tables.ts'
import { newId, sha256 } from '../secrets.ts'

/** A Chinese input method types full-width letters, which are the same name. */
export const normalizeUsername = (name: string) => name.normalize('NFKC').toLowerCase()

export const isUsername = (name: string) => /^[\p{L}\p{M}\p{N}._@-]{1,100}$/u.test(normalizeUsername(name))

export const userColumns = ['user.id', 'user.username', 'user.name', 'user.admin'] as const

export const toUser = ({ id, username, name, admin }: Pick<Row<'user'>, keyof User>): User => ({
  id,
  username,
  name,
  admin: admin === 1,
})

/** A disabled account is not found. */
export async function findUser(db: Database, id: string): Promise<User | undefined> {
  const row = await db
    .selectFrom('user')
    .select(userColumns)
    .where('id', '=', id)
    .where('disabled', '=', 0)
    .executeTakeFirst()
  return row && toUser(row)
}

export const hasAccounts = async (db: Database) =>
  (await db.selectFrom('user').select('id').limit(1).executeTakeFirst()) !== undefined

export const findToken = (db: Database, kind: Row<'tokens'>['kind'], token: string, now: number) =>
  db
    .selectFrom('tokens')
    .selectAll()
    .where('hash', '=', sha256(token))
    .where('kind', '=', kind)
    .where(eb => eb('expiresAt', 'is', null).or('expiresAt', '>', now))
    .executeTakeFirst()

/** Slow on purpose, so call it outside any transaction. */
export function checkedHash(password: string): Promise<string> {
  const { passwordMinLength: min, passwordMaxLength: max } = limits
  if (password.length < min || password.length > max) fail('account.passwordLength', { min, max })
  return hashPassword(password)
}

/** Also ends the person's sessions and withdraws their reset links. */
export async function setPassword(tx: Database, userId: string, hash: string) {
  const now = new Date().toISOString()
  await tx.deleteFrom('account').where('userId', '=', userId).where('providerId', '=', 'credential').execute()
  await tx
    .insertInto('account')
    .values({
      id: newId(),
      userId,
      accountId: userId,
      providerId: 'credential',
      password: hash,
      createdAt: now,
      updatedAt: now,
    })
    .execute()
  await tx.deleteFrom('session').where('userId', '=', userId).execute()
  await tx.deleteFrom('tokens').where('userId', '=', userId).where('kind', '=', 'reset').execute()
}

export const findByUsername = (db: Database, name: string) =>
  db.selectFrom('user').select(userColumns).where('username', '=', normalizeUsername(name)).executeTakeFirst()

/** Written here rather than by better-auth, so that one transaction uses up the link and makes the account. */
export async function createUser(tx: Database, account: NewAccount, hash: string, admin: boolean): Promise<User> {
  if (!isUsername(account.username)) fail('account.badUsername')
  const username = normalizeUsername(account.username)
  if (await findByUsername(tx, username)) fail('account.usernameTaken', { username })
  const user = { id: newId(), username, name: account.name ?? account.username, admin }
  const now = new Date().toISOString()
  // better-auth needs an address for everyone. No mail is ever sent.
  const email = { email: `${user.id}@spanloop.invalid`, emailVerified: sql<boolean>`false` }
  await tx
    .insertInto('user')
    .values({ ...user, ...email, admin: flag(admin), createdAt: now, updatedAt: now })
    .execute()
  await setPassword(tx, user.id, hash)
  return user
}
