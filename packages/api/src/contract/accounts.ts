import * as z from 'zod'
import { limits } from '../limits.ts'
import { id, name } from '../shapes.ts'
import { nothing, route } from './route.ts'

export const userShape = z.object({ id, username: z.string(), name: z.string(), admin: z.boolean() })
export type User = z.infer<typeof userShape>

export const password = z.string().max(1000).describe(`${limits.passwordMinLength} characters or more`)
const username = name.describe('Letters of any script, digits, and . _ - @; case is ignored')

export const newAccount = z.object({ username, name: name.optional(), password })
export type NewAccount = z.infer<typeof newAccount>

export const session = {
  get: route('public', 'GET', '/session', 'Who is signed in').output(
    z.object({
      user: userShape.nullable(),
      needsSetup: z.boolean(),
      /** The name of the organisation's sign-in, if one is set up. */
      oidc: z.string().nullable(),
    }),
  ),

  /** The server prints `/setup?token=…` while it has no account. */
  setup: route('public', 'POST', '/setup', "Create the admin with the setup link's token, and sign in")
    .input(newAccount.extend({ token: id }))
    .output(userShape),

  signIn: route('public', 'POST', '/session', 'Sign in').input(z.object({ username, password })).output(userShape),

  /** Send the browser to `url`. It comes back to `next` signed in, or to `/?error=…`. A newcomer has no project yet. */
  startOidc: route('public', 'POST', '/session/oidc', "Begin signing in with the organisation's account")
    .input(
      z.object({
        next: z
          .string()
          .max(2000)
          .regex(/^\/(?![/\\])[^\s\\]*$/)
          .default('/'),
      }),
    )
    .output(z.object({ url: z.string() })),

  reset: route('public', 'POST', '/session/reset', "Set a new password with a reset link's token, and sign in")
    .input(z.object({ token: id, password }))
    .output(userShape),

  signOut: route('public', 'DELETE', '/session', 'Sign out').output(nothing),

  changePassword: route('signedIn', 'PUT', '/session/password', 'Change your password, and end your other sessions')
    .input(z.object({ current: password, password }))
    .output(nothing),
}
