import { sql } from 'kysely'
import type { Progress, ProjectSettings, Role, User } from '#api'
import { findUser } from '../accounts/users.ts'
import { fromJson } from '../database/columns.ts'
import { countRows } from '../database/count.ts'
import type { Database, Row } from '../database/tables.ts'
import { isComplete, isSetAside, visibleDocuments } from '../documents/conditions.ts'
import { found } from '../http/errors.ts'

export type ProjectRecord = Omit<Row<'projects'>, 'settings'> & { readonly settings: ProjectSettings }

export const toProjectRecord = (row: Row<'projects'>): ProjectRecord => ({ ...row, settings: fromJson(row.settings) })

/** A route's `caller.project` may be a moment old: inside a transaction that depends on it, load it again. */
export const loadProject = async (db: Database, id: string) =>
  toProjectRecord(found(await db.selectFrom('projects').selectAll().where('id', '=', id).executeTakeFirst()))

export async function roleIn(db: Database, projectId: string, user: User): Promise<Role | undefined> {
  if (user.admin) return 'manager'
  const member = db
    .selectFrom('members')
    .select('role')
    .where('projectId', '=', projectId)
    .where('userId', '=', user.id)
  return (await member.executeTakeFirst())?.role
}

export async function isMember(db: Database, projectId: string, userId: string): Promise<boolean> {
  const user = await findUser(db, userId)
  return user !== undefined && (await roleIn(db, projectId, user)) !== undefined
}

/** Tells the training loop that its examples may have changed. */
export async function noteWork(tx: Database, projectId: string) {
  await tx.updateTable('projects').set({ workRevision: sql`"workRevision" + 1` }).where('id', '=', projectId).execute()
}

/** Every open page polls for this, so its cost must not grow with the unlabelled documents. */
export async function progressOf(db: Database, project: ProjectRecord, userId: string): Promise<Progress> {
  const [complete, setAside, finishedByMe] = await Promise.all([
    countRows(visibleDocuments(db, project).where(isComplete)),
    countRows(visibleDocuments(db, project).where(isSetAside)),
    countRows(
      db
        .selectFrom('sets')
        .where('projectId', '=', project.id)
        .where('owner', '=', userId)
        .where('status', '=', 'finished'),
    ),
  ])
  return { documents: project.lastNumber - project.deletedDocuments - setAside, complete, finishedByMe }
}
