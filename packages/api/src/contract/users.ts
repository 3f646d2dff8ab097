import * as z from 'zod'
import { id, name, time } from '../shapes.ts'
import { userShape } from './accounts.ts'
import { nothing, route } from './route.ts'

const account = userShape.extend({ disabled: z.boolean() })
export type Account = z.infer<typeof account>

export const users = {
  list: route('admin', 'GET', '/users', 'List every account').output(z.array(account)),

  /** Not your own. A disabled person cannot sign in, and their work stays. */
  update: route('admin', 'PATCH', '/users/{userId}', 'Make someone an admin, or disable their account')
    .input(z.object({ userId: id, admin: z.boolean().optional(), disabled: z.boolean().optional() }))
    .output(nothing),

  /** `path` is `/reset?token=…`, for `session.reset`. It is shown only now. */
  resetLink: route('admin', 'POST', '/users/{userId}/reset-link', 'Make a link that sets a new password, once')
    .input(z.object({ userId: id }))
    .output(z.object({ path: z.string(), expiresAt: time })),
}

const token = z.object({ id, name: z.string(), createdAt: time })
export type PersonalToken = z.infer<typeof token>

export const tokens = {
  list: route('signedIn', 'GET', '/tokens', 'List your API tokens').output(z.array(token)),

  /** Sent as `Authorization: Bearer TOKEN`, it may do what you may. It is shown only now. */
  create: route('signedIn', 'POST', '/tokens', 'Make an API token')
    .input(z.object({ name }))
    .output(token.extend({ token: z.string() })),

  revoke: route('signedIn', 'DELETE', '/tokens/{tokenId}', 'Withdraw an API token')
    .input(z.object({ tokenId: id }))
    .output(nothing),
}
