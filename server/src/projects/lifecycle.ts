import { sql } from 'kysely'
import type { App } from '../app.ts'
import type { Database, NewRow } from '../database/tables.ts'
import { dropHiddenWork } from '../imports/write.ts'

export async function insertProject(
  tx: Database,
  project: Omit<NewRow<'projects'>, 'serial' | 'reconfiguredAt'>,
  managerId: string,
) {
  const serial = sql<number>`(select coalesce(max(serial), 0) + 1 from projects)`
  await tx
    .insertInto('projects')
    .values({ ...project, serial, reconfiguredAt: 0 })
    .execute()
  await tx.insertInto('members').values({ projectId: project.id, userId: managerId, role: 'manager' }).execute()
}

/** Hides the project at once, and then deletes it in short batches, while other projects are worked on. */
export async function deleteProject({ db, imports, parts }: Pick<App, 'db' | 'imports' | 'parts'>, projectId: string) {
  await imports.discardAll(projectId)
  const hiding = db.updateTable('projects').set({ hidden: 1, lastNumber: 0 }).where('id', '=', projectId)
  if (!(await hiding.returning('id').executeTakeFirst())) return
  await dropHiddenWork(db, projectId)
  await db.deleteFrom('projects').where('id', '=', projectId).execute()
  await parts.prune()
}

/** Finishes the deletions, and undoes the restorations, that the last run of the server was in the middle of. */
export async function deleteHiddenProjects(app: Pick<App, 'db' | 'imports' | 'parts'>) {
  for (const { id } of await app.db.selectFrom('projects').select('id').where('hidden', '=', 1).execute())
    await deleteProject(app, id)
}
