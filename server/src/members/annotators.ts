import { sql } from 'kysely'
import { fail } from '#messages'
import type { Database } from '../database/tables.ts'
import { goldOwner, isImportedOwner, loadAnnotators } from '../documents/owners.ts'

export async function listAnnotators(db: Database, projectId: string) {
  const annotator = await loadAnnotators(db)
  const rows = await db
    .selectFrom('sets')
    .select(['owner', sql<number>`count(*)`.as('finished')])
    .where('projectId', '=', projectId)
    .where('owner', '<>', goldOwner)
    .where('status', '=', 'finished')
    .groupBy('owner')
    .execute()
  return rows
    .map(({ owner, finished }) => ({
      ...annotator(owner),
      imported: isImportedOwner(owner),
      finished: Number(finished),
    }))
    .sort((a, b) => a.name.localeCompare(b.name))
}

/** Gives the work under an imported name to a person, except on documents that they have worked on themselves. */
export async function adoptWork(tx: Database, projectId: string, owner: string, userId: string) {
  if (!isImportedOwner(owner)) fail('request.notFound')
  const documentsOf = (who: string) =>
    tx.selectFrom('sets').select('documentId').where('projectId', '=', projectId).where('owner', '=', who)
  const moving = documentsOf(owner).where('documentId', 'not in', documentsOf(userId).where('revision', '>', 0))
  await tx.deleteFrom('sets').where('owner', '=', userId).where('documentId', 'in', moving).execute()
  const rename = (table: 'changes' | 'comments' | 'sets', column: 'owner' | 'userId' | 'author' | 'markOwner') =>
    tx
      .updateTable(table)
      .set(sql.ref(column), userId)
      .where(sql.ref(column), '=', owner)
      .where('documentId', 'in', moving)
      .executeTakeFirst()
  for (const column of ['owner', 'userId'] as const) await rename('changes', column)
  for (const column of ['author', 'markOwner'] as const) await rename('comments', column)
  const moved = await rename('sets', 'owner')
  return { documents: Number(moved.numUpdatedRows) }
}
