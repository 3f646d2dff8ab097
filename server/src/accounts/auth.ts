import { betterAuth } from 'better-auth'
import { isAPIError } from 'better-auth/api'
import { fromNodeHeaders } from 'better-auth/node'
import { username } from 'better-auth/plugins/username'
import type { Response } from 'express'
import type { Logger } from 'pino'
import { limits, type User } from '#api'
import { fail } from '#messages'
import type { OidcOptions } from '../app.ts'
import type { Database } from '../database/tables.ts'
import { day, second } from '../durations.ts'
import type { Exchange } from '../http/caller.ts'
import { sha256 } from '../secrets.ts'
import { oidcPlugin } from './oidc.ts'
import { findUser, isUsername, normalizeUsername } from './users.ts'

/** better-auth keeps sessions and checks passwords. Our routes call it; of its own, only OIDC's return is mounted. */
export function createAuth(db: Database, secret: string, url: string, log: Logger, oidc?: OidcOptions) {
  return betterAuth({
    database: { db, type: 'sqlite' },
    secret,
    baseURL: url,
    telemetry: { enabled: false },
    logger: { level: 'error', log: (_level, message, cause) => log.error({ err: cause }, message) },
    emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: limits.passwordMaxLength },
    // Someone from the organisation's sign-in is never taken for the owner of an account made here.
    account: { accountLinking: { enabled: false } },
    onAPIError: { errorURL: `${url}/` },
    session: { expiresIn: (30 * day) / second },
    advanced: {
      // Cookies ignore ports, so two servers on one host need different names for theirs.
      cookiePrefix: `spanloop-${sha256(secret).slice(0, 6)}`,
      useSecureCookies: url.startsWith('https:'),
    },
    plugins: [
      username({
        displayUsername: false,
        minUsernameLength: 1,
        maxUsernameLength: limits.nameLength,
        usernameNormalization: normalizeUsername,
        usernameValidator: isUsername,
      }),
      ...(oidc ? [oidcPlugin(db, oidc)] : []),
    ],
  })
}

export type Auth = ReturnType<typeof createAuth>

export function passCookies(headers: Headers, response: Response) {
  for (const cookie of headers.getSetCookie()) response.append('set-cookie', cookie)
}

/** Also renews the session, so that someone who works regularly stays signed in. */
export async function sessionUser({ app, request, response }: Exchange): Promise<User | undefined> {
  if (!request.headers.cookie) return undefined
  const session = await app.auth.api.getSession({ headers: fromNodeHeaders(request.headers), returnHeaders: true })
  passCookies(session.headers, response)
  return session.response ? findUser(app.db, session.response.user.id) : undefined
}

/** Checks a password, within the limit on tries, and starts a session. */
export function signIn({ app, request, response }: Exchange, name: string, password: string): Promise<User> {
  return app.throttle.attempt(request.ip ?? '', normalizeUsername(name), async () => {
    const session = await app.auth.api
      .signInUsername({ body: { username: name, password }, returnHeaders: true })
      .catch(error =>
        isAPIError(error) && error.statusCode < 500 ? fail('account.wrongPassword') : Promise.reject(error),
      )
    const user = (await findUser(app.db, session.response.user.id)) ?? fail('account.wrongPassword')
    passCookies(session.headers, response)
    return user
  })
}

export async function signOut({ app, request, response }: Exchange) {
  const { headers } = await app.auth.api.signOut({ headers: fromNodeHeaders(request.headers), returnHeaders: true })
  passCookies(headers, response)
}
