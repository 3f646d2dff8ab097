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
    z.object({ user: userShape.nullable(), needsSetup: z.boolean() }),
  ),

  /** The server prints `/setup?token=…` while it has no account. */
  setup: route('public', 'POST', '/setup', "Create the admin with the setup link's token, and sign in")
    .input(newAccount.extend({ token: id }))
    .output(userShape),

  signIn: route('public', 'POST', '/session', 'Sign in').input(z.object({ username, password })).output(userShape),

  signOut: route('public', 'DELETE', '/session', 'Sign out').output(nothing),

  changePassword: route('signedIn', 'PUT', '/session/password', 'Change your password, and end your other sessions')
    .input(z.object({ current: password, password }))
    .output(nothing),
}
