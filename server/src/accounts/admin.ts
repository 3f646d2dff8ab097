import type { Request } from 'express'
import { fail } from '#messages'
import { flag } from '../database/columns.ts'
import { found } from '../http/errors.ts'
import { api } from '../http/implement.ts'
import { releaseHolds } from '../queue/holds.ts'
import { newId, newToken } from '../secrets.ts'
import { createResetLink } from './reset.ts'
import { findUser, toUser, userColumns } from './users.ts'

/** A token that could make lasting credentials would outlive its own withdrawal. */
function requireSession(request: Request) {
  if (/^Bearer /i.test(request.headers.authorization ?? '')) fail('access.needsSession')
}

export const userRoutes = {
  list: api.users.list.handler(async ({ context: { app } }) => {
    const rows = await app.db
      .selectFrom('user')
      .select([...userColumns, 'disabled'])
      .orderBy('username')
      .execute()
    return rows.map(row => ({ ...toUser(row), disabled: row.disabled === 1 }))
  }),

  update: api.users.update.handler(({ input, context: { app, caller } }) =>
    app.db.transaction().execute(async tx => {
      const { userId } = input
      if (userId === caller.user.id) fail('account.notYourself')
      // Two admins who demote each other at the same moment must not both succeed.
      if (!(await findUser(tx, caller.user.id))?.admin) fail('access.denied')
      const before = found(
        await tx.selectFrom('user').select(['admin', 'disabled']).where('id', '=', userId).executeTakeFirst(),
      )
      const { admin = before.admin, disabled = before.disabled } = input
      await tx
        .updateTable('user')
        .set({ admin: flag(admin), disabled: flag(disabled) })
        .where('id', '=', userId)
        .execute()
      if (!disabled) return
      await tx.deleteFrom('session').where('userId', '=', userId).execute()
      await tx.deleteFrom('tokens').where('userId', '=', userId).execute()
      await releaseHolds(tx, userId)
    }),
  ),

  resetLink: api.users.resetLink.handler(async ({ input, context: { app, request } }) => {
    requireSession(request)
    return createResetLink(app.db, found(await findUser(app.db, input.userId)).id, app.now())
  }),
}

export const tokenRoutes = {
  list: api.tokens.list.handler(({ context: { app, caller } }) =>
    app.db
      .selectFrom('tokens')
      .select(['id', 'name', 'createdAt'])
      .where('userId', '=', caller.user.id)
      .where('kind', '=', 'personal')
      .orderBy('id')
      .execute(),
  ),

  create: api.tokens.create.handler(async ({ input: { name }, context: { app, caller, request } }) => {
    requireSession(request)
    const { token, hash } = newToken('spanloop')
    const shown = { id: newId(), name, createdAt: app.now() }
    await app.db
      .insertInto('tokens')
      .values({ ...shown, hash, userId: caller.user.id, kind: 'personal' })
      .execute()
    return { ...shown, token }
  }),

  revoke: api.tokens.revoke.handler(async ({ input, context: { app, caller } }) => {
    await app.db.deleteFrom('tokens').where('userId', '=', caller.user.id).where('id', '=', input.tokenId).execute()
  }),
}
