import { rm } from 'node:fs/promises'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { resetLinkFor, startServer } from '#server'
import { day } from '../src/durations.ts'
import { type Lab, password, refused, scratchFolder, startLab, tokenOf, visitor } from './support.ts'

let lab: Lab
let projectId: string
beforeAll(async () => {
  lab = await startLab()
  projectId = (await lab.project()).projectId
})
afterAll(() => lab.close())

test('only the printed link claims a fresh server, and only once', async () => {
  const dataDir = await scratchFolder()
  const server = await startServer({ dataDir, port: 0 })
  const setUp = (username: string, token = tokenOf(server.setupUrl!)) =>
    visitor(() => server.url).api.session.setup({ token, username, password })

  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:/)
  expect(await visitor(() => server.url).api.session.get()).toMatchObject({ user: null, needsSetup: true })
  await expect(setUp('guess', 'setup_0')).rejects.toMatchObject(refused('account.badSetupLink'))
  const race = await Promise.allSettled([setUp('one'), setUp('two')])
  expect(race.map(outcome => outcome.status).sort()).toEqual(['fulfilled', 'rejected'])
  await server.close()

  const again = await startServer({ dataDir, port: 0 })
  expect(again.setupUrl).toBeUndefined()
  await again.close()
  await rm(dataDir, { recursive: true })
})

test('a username of any script signs in whatever its case or width, and a session ends with signing out', async () => {
  await lab.invite(projectId, 'annotator', '李Ming')
  const { api } = lab.stranger()
  await expect(api.session.signIn({ username: '李ming', password: 'not the password' })).rejects.toMatchObject(
    refused('account.wrongPassword', 401),
  )
  await expect(api.session.signIn({ username: 'no one', password })).rejects.toMatchObject(
    refused('account.wrongPassword', 401),
  )
  expect(await api.session.signIn({ username: ' 李ＭＩＮＧ ', password })).toMatchObject({
    name: '李Ming',
    admin: false,
  })
  expect(await api.projects.list()).toMatchObject([{ id: projectId, role: 'annotator' }])
  await api.session.signOut()
  await expect(api.projects.list()).rejects.toMatchObject(refused('access.signedOut', 401))
})

test('guessing is stopped after ten tries, without shutting out other people', async () => {
  await lab.invite(projectId, 'annotator', 'target')
  const { api } = lab.stranger()
  const guesses = await Promise.allSettled(
    Array.from({ length: 12 }, () => api.session.signIn({ username: 'target', password: 'a wrong guess' })),
  )
  expect(guesses.filter(guess => guess.status === 'rejected' && guess.reason.status === 429)).toHaveLength(2)
  await expect(api.session.signIn({ username: 'Target', password })).rejects.toMatchObject(
    refused('account.tooManyTries'),
  )
  expect(await api.session.signIn({ username: 'admin', password })).toMatchObject({ admin: true })
})

test('changing a password needs the old one, and ends the other sessions', async () => {
  const person = await lab.invite(projectId, 'annotator', 'changer')
  const elsewhere = lab.stranger()
  await elsewhere.api.session.signIn({ username: 'changer', password })
  await expect(
    person.api.session.changePassword({ current: 'something else', password: 'a new password' }),
  ).rejects.toMatchObject(refused('account.wrongCurrentPassword', 400))
  await person.api.session.changePassword({ current: password, password: 'a new password' })
  expect((await person.api.session.get()).user).toEqual(person.user)
  expect((await elsewhere.api.session.get()).user).toBeNull()
})

test('an invitation admits one person, and is not used up by a failed try', async () => {
  const token = tokenOf((await lab.admin.api.invitations.create({ projectId, role: 'reviewer' })).path)
  const accept = (username: string, chosen = password) =>
    lab.stranger().api.invitations.accept({ token, account: { username, password: chosen } })
  expect(await lab.stranger().api.invitations.preview({ token })).toEqual({
    projectName: '灾情 reports',
    role: 'reviewer',
  })
  await expect(accept('ADMIN')).rejects.toMatchObject(refused('account.usernameTaken'))
  await expect(accept('two words')).rejects.toMatchObject(refused('account.badUsername'))
  await expect(accept('wang', 'short')).rejects.toMatchObject(refused('account.passwordLength'))
  await lab.admin.api.invitations.accept({ token })

  const race = await Promise.allSettled([accept('wang'), accept('zhao')])
  expect(race.map(outcome => outcome.status).sort()).toEqual(['fulfilled', 'rejected'])
  expect((await lab.admin.api.members.list({ projectId })).filter(member => member.role === 'reviewer')).toHaveLength(1)
})

test('an invitation can be withdrawn, and expires', async () => {
  const create = () => lab.admin.api.invitations.create({ projectId, role: 'annotator' })
  const preview = (path: string) => lab.stranger().api.invitations.preview({ token: tokenOf(path) })
  const [withdrawn, expiring] = [await create(), await create()]
  await lab.admin.api.invitations.revoke({ projectId, invitationId: withdrawn.id })
  await expect(preview(withdrawn.path)).rejects.toMatchObject(refused('account.badInvitation'))
  expect(await lab.admin.api.invitations.list({ projectId })).toMatchObject([{ id: expiring.id }])
  lab.skip(15 * day)
  await expect(preview(expiring.path)).rejects.toMatchObject(refused('account.badInvitation'))
  lab.skip(-15 * day)
})

test('sessions outlast a restart', async () => {
  await lab.restart()
  expect((await lab.admin.api.session.get()).user).toEqual(lab.admin.user)
})

test('a personal token does what its owner may, until it is withdrawn, and cannot make another', async () => {
  const owner = await lab.invite(projectId, 'annotator', 'scripter')
  const { id: tokenId, token } = await owner.api.tokens.create({ name: 'notebook' })
  const { api } = lab.stranger(token)
  expect(await api.projects.get({ projectId })).toMatchObject({ role: 'annotator' })
  await expect(api.tokens.create({ name: 'heir' })).rejects.toMatchObject(refused('access.needsSession'))
  await lab.admin.api.tokens.revoke({ tokenId })
  expect(await owner.api.tokens.list()).toMatchObject([{ name: 'notebook' }])
  await owner.api.tokens.revoke({ tokenId })
  await expect(api.projects.list()).rejects.toMatchObject(refused('access.badToken', 401))
})

test("a reset link, from an admin or the server's keyboard, works once and shuts out whoever had the old password", async () => {
  const person = await lab.invite(projectId, 'annotator', 'forgetful')
  const script = lab.stranger((await person.api.tokens.create({ name: 'old' })).token)
  const reset = (link: string) => lab.stranger().api.session.reset({ token: tokenOf(link), password: 'a new password' })
  const { path } = await lab.admin.api.users.resetLink({ userId: person.user.id })
  await expect(lab.stranger(tokenOf(path)).api.projects.list()).rejects.toMatchObject({ status: 401 })
  expect(await reset(path)).toEqual(person.user)
  await expect(reset(path)).rejects.toMatchObject(refused('account.badResetLink'))
  for (const { api } of [person, script]) await expect(api.projects.list()).rejects.toMatchObject({ status: 401 })

  await expect(resetLinkFor(lab.dataDir, 'nobody')).rejects.toMatchObject(refused('account.unknown'))
  const link = await resetLinkFor(lab.dataDir, 'Forgetful')
  expect(link).toContain(`${lab.url}/reset?token=`)
  expect(await reset(link)).toEqual(person.user)
})

test('a disabled account is shut out, and an admin cannot lock themselves out', async () => {
  const { api, user } = await lab.invite(projectId, 'annotator', 'leaver')
  await lab.admin.api.users.update({ userId: user.id, disabled: true })
  await expect(api.projects.list()).rejects.toMatchObject({ status: 401 })
  await expect(api.session.signIn({ username: 'leaver', password })).rejects.toMatchObject({ status: 401 })
  await lab.admin.api.users.update({ userId: user.id, disabled: false, admin: true })
  expect(await api.session.signIn({ username: 'leaver', password })).toMatchObject({ admin: true })
  await expect(api.users.update({ userId: user.id, admin: false })).rejects.toMatchObject(
    refused('account.notYourself'),
  )
})
