import { fail, ProblemError } from '#messages'
import { api } from '../http/implement.ts'
import { sha256 } from '../secrets.ts'
import { signIn, signOut } from './auth.ts'
import { checkedHash, createUser, hasAccounts, setPassword } from './users.ts'

export const sessionRoutes = {
  get: api.session.get.handler(async ({ context: { app, caller } }) => ({
    user: caller.userIfAny ?? null,
    needsSetup: !(await hasAccounts(app.db)),
  })),

  setup: api.session.setup.handler(async ({ input, context }) => {
    const { db, setupToken } = context.app
    if (sha256(input.token) !== sha256(setupToken)) fail('account.badSetupLink')
    const hash = await checkedHash(input.password)
    await db.transaction().execute(async tx => {
      if (await hasAccounts(tx)) fail('account.badSetupLink')
      await createUser(tx, input, hash, true)
    })
    return signIn(context, input.username, input.password)
  }),

  signIn: api.session.signIn.handler(({ input, context }) => signIn(context, input.username, input.password)),

  signOut: api.session.signOut.handler(({ context }) => signOut(context)),

  changePassword: api.session.changePassword.handler(async ({ input, context }) => {
    const { id, username } = context.caller.user
    await signIn(context, username, input.current).catch(error => {
      const wrong = error instanceof ProblemError && error.problem.code === 'account.wrongPassword'
      return wrong ? fail('account.wrongCurrentPassword') : Promise.reject(error)
    })
    const hash = await checkedHash(input.password)
    await context.app.db.transaction().execute(tx => setPassword(tx, id, hash))
    await signIn(context, username, input.password)
  }),
}
