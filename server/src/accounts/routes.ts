import { fromNodeHeaders } from 'better-auth/node'
import { fail, ProblemError } from '#messages'
import type { Database } from '../database/tables.ts'
import { api, type TransferCall } from '../http/implement.ts'
import { sha256 } from '../secrets.ts'
import { passCookies, signIn, signOut } from './auth.ts'
import { checkedHash, createUser, findToken, findUser, hasAccounts, setPassword } from './users.ts'

export const sessionRoutes = {
  get: api.session.get.handler(async ({ context: { app, caller } }) => ({
    user: caller.userIfAny ?? null,
    needsSetup: !(await hasAccounts(app.db)),
    oidc: app.options.oidc?.name ?? null,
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

  startOidc: api.session.startOidc.handler(async ({ input, context: { app, response } }) => {
    // An account made now would close the setup link before there is an admin.
    if (!app.options.oidc || !(await hasAccounts(app.db))) fail('request.notFound')
    const started = await app.auth.api
      .signInSocial({ body: { provider: 'oidc', callbackURL: input.next, disableRedirect: true }, returnHeaders: true })
      .catch(() => fail('account.oidcUnreachable', { name: app.options.oidc!.name }))
    passCookies(started.headers, response)
    return { url: started.response.url! }
  }),

  reset: api.session.reset.handler(async ({ input, context }) => {
    const { db, now } = context.app
    async function userToReset(tx: Database) {
      const link = await findToken(tx, 'reset', input.token, now())
      return (link && (await findUser(tx, link.userId))) ?? fail('account.badResetLink')
    }
    const { id, username } = await userToReset(db)
    const hash = await checkedHash(input.password)
    await db.transaction().execute(async tx => {
      await userToReset(tx)
      await setPassword(tx, id, hash)
      // Whoever knew the old password may have made tokens with it.
      await tx.deleteFrom('tokens').where('userId', '=', id).execute()
    })
    await context.app.throttle.forgive(context.request.ip ?? '', username)
    return signIn(context, username, input.password)
  }),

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

export async function finishOidc({ app, request, response }: TransferCall) {
  if (!app.options.oidc) fail('request.notFound')
  const address = new URL(request.originalUrl, app.auth.options.baseURL)
  const { headers } = await app.auth.handler(new Request(address, { headers: fromNodeHeaders(request.headers) }))
  passCookies(headers, response)
  response.redirect(headers.get('location') ?? '/?error=oidc')
}
