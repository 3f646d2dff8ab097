import type { Expression, SqlBool } from 'kysely'
import type { Database } from '../database/tables.ts'
import type { ProjectRecord } from '../projects/store.ts'
import { dropFromIndex } from './search.ts'

/** Deletes a batch of documents with all that belongs to them, and says how many there were. */
export async function deleteDocuments(tx: Database, project: ProjectRecord, condition: Expression<SqlBool>) {
  const deleted = await tx.deleteFrom('documents').where(condition).returning('number').execute()
  await dropFromIndex(
    tx,
    project,
    deleted.map(row => row.number),
  )
  return deleted.length
}
