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
  const visible = deleted.filter(row => row.number <= project.lastNumber).length
  await tx
    .updateTable('projects')
    .set(eb => ({ deletedDocuments: eb('deletedDocuments', '+', visible) }))
    .where('id', '=', project.id)
    .execute()
  return deleted.length
}
