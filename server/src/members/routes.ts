import { hasRole, type Role, type User } from '#api'
import { fail } from '#messages'
import { signIn } from '../accounts/auth.ts'
import { checkedHash, createUser, toUser, userColumns } from '../accounts/users.ts'
import type { Database } from '../database/tables.ts'
import { day } from '../durations.ts'
import { found } from '../http/errors.ts'
import { api } from '../http/implement.ts'
import { isMember, roleIn } from '../projects/store.ts'
import { releaseHolds } from '../queue/holds.ts'
import { newId, newToken, sha256 } from '../secrets.ts'
import { adoptWork, listAnnotators } from './annotators.ts'

const invitationLife = 14 * day

export async function listMembers(db: Database, projectId: string) {
  const rows = await db
    .selectFrom('members')
    .innerJoin('user', 'user.id', 'members.userId')
    .select([...userColumns, 'role'])
    .where('projectId', '=', projectId)
    .orderBy('user.username')
    .execute()
  return rows.map(row => ({ ...toUser(row), role: row.admin ? ('manager' as const) : row.role }))
}

export const memberRoutes = {
  list: api.members.list.handler(({ input, context }) => listMembers(context.app.db, input.projectId)),

  annotators: api.members.annotators.handler(({ input, context }) => listAnnotators(context.app.db, input.projectId)),

  adopt: api.members.adopt.handler(({ input: { projectId, userId, annotatorId }, context: { app } }) =>
    app.db
      .transaction()
      .execute(async tx =>
        (await isMember(tx, projectId, userId))
          ? adoptWork(tx, projectId, annotatorId, userId)
          : fail('project.notMember'),
      ),
  ),

  setRole: api.members.setRole.handler(async ({ input: { projectId, userId, role }, context: { app } }) => {
    const update = app.db
      .updateTable('members')
      .set({ role })
      .where('projectId', '=', projectId)
      .where('userId', '=', userId)
    found(await update.returning('userId').executeTakeFirst())
  }),

  remove: api.members.remove.handler(({ input: { projectId, userId }, context: { app } }) =>
    app.db.transaction().execute(async tx => {
      const removal = tx.deleteFrom('members').where('projectId', '=', projectId).where('userId', '=', userId)
      found(await removal.returning('userId').executeTakeFirst())
      await releaseHolds(tx, userId, projectId)
    }),
  ),
}

async function findInvitation(db: Database, token: string, now: number) {
  const invitation = await db
    .selectFrom('invitations')
    .innerJoin('projects', 'projects.id', 'invitations.projectId')
    .select(['invitations.id', 'projectId', 'role', 'projects.name as projectName'])
    .where('hash', '=', sha256(token))
    .where('expiresAt', '>', now)
    .executeTakeFirst()
  return invitation ?? fail('account.badInvitation')
}

/** Someone who has that role or a higher one already keeps it, and the link stays good for whoever it was meant for. */
async function join(tx: Database, user: User, { id, projectId, role }: { id: string; projectId: string; role: Role }) {
  const held = await roleIn(tx, projectId, user)
  if (held && hasRole(held, role)) return
  await tx.deleteFrom('invitations').where('id', '=', id).execute()
  await tx
    .insertInto('members')
    .values({ projectId, userId: user.id, role })
    .onConflict(conflict => conflict.columns(['projectId', 'userId']).doUpdateSet({ role }))
    .execute()
}

export const invitationRoutes = {
  create: api.invitations.create.handler(async ({ input: { projectId, role }, context: { app } }) => {
    const { token, hash } = newToken('invite')
    const invitation = { id: newId(), role, expiresAt: app.now() + invitationLife }
    await app.db
      .insertInto('invitations')
      .values({ ...invitation, projectId, hash })
      .execute()
    return { ...invitation, path: `/invite?token=${token}` }
  }),

  list: api.invitations.list.handler(({ input, context: { app } }) =>
    app.db
      .selectFrom('invitations')
      .select(['id', 'role', 'expiresAt'])
      .where('projectId', '=', input.projectId)
      .where('expiresAt', '>', app.now())
      .orderBy('expiresAt')
      .execute(),
  ),

  revoke: api.invitations.revoke.handler(async ({ input, context: { app } }) => {
    await app.db
      .deleteFrom('invitations')
      .where('projectId', '=', input.projectId)
      .where('id', '=', input.invitationId)
      .execute()
  }),

  preview: api.invitations.preview.handler(({ input, context: { app } }) =>
    findInvitation(app.db, input.token, app.now()),
  ),

  accept: api.invitations.accept.handler(async ({ input: { token, account }, context }) => {
    const { db, now } = context.app
    await findInvitation(db, token, now())
    const hash = account && (await checkedHash(account.password))
    const joined = await db.transaction().execute(async tx => {
      const invitation = await findInvitation(tx, token, now())
      const user = account && hash ? await createUser(tx, account, hash, false) : context.caller.user
      await join(tx, user, invitation)
      return { projectId: invitation.projectId, user }
    })
    if (account) await signIn(context, account.username, account.password)
    return joined
  }),
}
