import * as z from 'zod'
import { roles } from '../access.ts'
import { count, id, time } from '../shapes.ts'
import { newAccount, userShape } from './accounts.ts'
import { inProject, nothing, route } from './route.ts'

export const role = z.enum(roles)

const member = userShape.extend({ role })
export type Member = z.infer<typeof member>

const invitation = z.object({ id, role, expiresAt: time })
export type Invitation = z.infer<typeof invitation>

export const members = {
  list: route('reviewer', 'GET', '/projects/{projectId}/members', "List a project's people")
    .input(inProject)
    .output(z.array(member)),

  annotators: route(
    'reviewer',
    'GET',
    '/projects/{projectId}/annotators',
    'List the people and imported names with finished work',
  )
    .input(inProject)
    .output(z.array(z.object({ id: z.string(), name: z.string(), imported: z.boolean(), finished: count }))),

  /** For someone who joined after their work was imported. It leaves out documents that they have worked on here. */
  adopt: route(
    'manager',
    'POST',
    '/projects/{projectId}/members/{userId}/adopt',
    "Make an imported name's work a member's",
  )
    .input(inProject.extend({ userId: id, annotatorId: z.string().max(300) }))
    .output(z.object({ documents: count })),

  setRole: route('manager', 'PUT', '/projects/{projectId}/members/{userId}', "Change a member's role")
    .input(inProject.extend({ userId: id, role }))
    .output(nothing),

  remove: route('manager', 'DELETE', '/projects/{projectId}/members/{userId}', 'Remove a member and keep their work')
    .input(inProject.extend({ userId: id }))
    .output(nothing),
}

export const invitations = {
  /** `path` is `/invite?token=…`, to be put after the studio's origin. It is shown only now. */
  create: route('manager', 'POST', '/projects/{projectId}/invitations', 'Make a link that admits one person')
    .input(inProject.extend({ role }))
    .output(invitation.extend({ path: z.string() })),

  list: route('manager', 'GET', '/projects/{projectId}/invitations', 'List the unused invitations')
    .input(inProject)
    .output(z.array(invitation)),

  revoke: route('manager', 'DELETE', '/projects/{projectId}/invitations/{invitationId}', 'Withdraw an invitation')
    .input(inProject.extend({ invitationId: id }))
    .output(nothing),

  preview: route('public', 'POST', '/invitations/preview', 'What an invitation is for')
    .input(z.object({ token: id }))
    .output(z.object({ projectName: z.string(), role })),

  /** With `account`, creates it and signs in. Without, the person who is signed in joins. */
  accept: route('public', 'POST', '/invitations/accept', 'Join a project')
    .input(z.object({ token: id, account: newAccount.optional() }))
    .output(z.object({ projectId: id, user: userShape })),
}
