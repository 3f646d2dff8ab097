import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { Kysely, SqliteDialect, type SqliteStatement } from 'kysely'
import Sqlite from 'libsql'
import { fail } from '#messages'
import type { Database } from './tables.ts'

const cachedStatements = 300

export const databaseFile = (folder: string) => join(folder, 'spanloop.db')

/** The server has the one connection that writes; each task process has one that reads. */
export function openDatabase(folder: string, use: 'write' | 'read'): Database {
  const sqlite = new Sqlite(databaseFile(folder), { timeout: 10_000 })
  sqlite.exec('pragma foreign_keys = on; pragma case_sensitive_like = on')
  if (use === 'read') sqlite.exec('pragma query_only = on')
  else sqlite.exec('pragma journal_mode = wal; pragma synchronous = full; pragma cache_size = -16000')

  // The driver frees a statement only at garbage collection, so preparing each query afresh piles up native memory.
  const statements = new Map<string, SqliteStatement>()
  function prepare(text: string) {
    const statement = statements.get(text) ?? (sqlite.prepare(text) as SqliteStatement)
    statements.delete(text)
    statements.set(text, statement)
    if (statements.size > cachedStatements) statements.delete(statements.keys().next().value!)
    return statement
  }
  function close() {
    if (use === 'write') sqlite.exec('pragma wal_checkpoint(truncate)')
    statements.clear()
    sqlite.close()
  }
  return new Kysely({ dialect: new SqliteDialect({ database: { prepare, close } }) })
}

/** Keeps a second server out of the folder. The system lifts the lock if the process dies. Returns the release. */
export function lockFolder(folder: string): () => void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    const lock = new Sqlite(join(folder, 'lock'))
    lock.exec('begin exclusive')
    return () => {
      lock.exec('rollback')
      lock.close()
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    return code === 'SQLITE_BUSY'
      ? fail('database.inUse', { folder })
      : fail('database.badFolder', { folder, reason: message })
  }
}
