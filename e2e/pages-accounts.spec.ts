import { createClient } from '#api'
import { button, choose, enter, expectAccessible, field, link } from './pages/checks.ts'
import { addAnnotator, expect, labelledReports, PASSWORD, seedProject, test } from './support/index.ts'

test.use({ viewport: { width: 1280, height: 720 } })

test('the printed link creates the admin, who can sign out and back in to the same page', async ({ page, studio }) => {
  await page.goto('/')
  await expect(page.getByText('open the link that Spanloop printed')).toBeVisible()

  await page.goto(studio.setupLink)
  await field(page, 'Username').fill('管理员')
  await field(page, 'Password').fill(PASSWORD)
  await expectAccessible(page)
  await button(page, 'Create account').click()
  await expect(page.getByRole('heading', { name: 'Start your first project' })).toBeVisible()
  await expectAccessible(page)

  await button(page, /Account menu/).click()
  await page.getByRole('menuitem', { name: 'Sign out' }).click()
  await expect(button(page, 'Sign in')).toBeVisible()
  await page.goto('/account')
  await button(page, '简体中文').click()
  await field(page, '用户名').fill('管理员')
  await field(page, '密码').fill('not the password')
  await button(page, '登录').click()
  await expect(page.getByRole('alert')).toContainText('密码')
  await expectAccessible(page)
  await field(page, '密码').fill(PASSWORD)
  await button(page, '登录').click()
  await expect(page.getByRole('heading', { name: '我的账户' })).toBeVisible()
})

test("an invitation admits one annotator, who sees none of the manager's pages", async ({ page, admin, browser }) => {
  const projectId = await seedProject(admin, { documents: labelledReports(3) })
  await page.goto(`/projects/${projectId}/team`)
  await choose(page, 'Annotators per document', '2')
  await expect(page.getByText('but the team has 1')).toBeVisible()
  await button(page, 'Invite someone').click()
  await button(page, 'Make the link').click()
  const invitation = await field(page, 'Invitation link').inputValue()
  await button(page, 'Copy').click()
  await expect(button(page, 'Copied')).toBeVisible()
  await expectAccessible(page)
  await page.keyboard.press('Escape')

  const guest = await (await browser.newContext()).newPage()
  await guest.goto(invitation)
  await field(guest, 'Username').fill('second')
  await field(guest, 'Password').fill(PASSWORD)
  await button(guest, 'Create account and join').click()
  await expect(link(guest, 'Documents')).toBeVisible()
  await expect(link(guest, 'Export')).toHaveCount(0)
  await guest.goto(new URL(`/projects/${projectId}/export`, invitation).href)
  await expect(guest.getByRole('heading', { name: 'This page could not be opened' })).toBeVisible()
  await guest.goto(invitation)
  await expect(guest.getByRole('alert')).toBeVisible()
  await guest.context().close()

  await choose(page, 'Role of second', 'Reviewer')
  await expect
    .poll(() => admin.api.members.list({ projectId }))
    .toContainEqual(expect.objectContaining({ username: 'second', role: 'reviewer' }))
  expect((await admin.api.projects.get({ projectId })).settings.annotatorsPerDocument).toBe(2)
})

test('a session that ends leads to the sign-in page', async ({ page, admin }) => {
  await page.goto(`/projects/${await seedProject(admin)}/documents`)
  await expect(page.getByRole('heading', { name: 'No documents yet' })).toBeVisible()
  await admin.api.session.signOut()
  await expect(button(page, 'Sign in')).toBeVisible()
})

test('the admin hands out a password link, and a token works until it is withdrawn', async ({
  page,
  admin,
  studio,
  browser,
}) => {
  const second = await addAnnotator(admin, await seedProject(admin), 'second', await browser.newContext())
  await second.api.session.signOut()
  await page.goto('/accounts')
  await expectAccessible(page)
  await button(page.getByRole('row', { name: /^second/ }), 'Password link').click()

  const theirs = await second.context.newPage()
  await theirs.goto(await field(page, 'Password link').inputValue())
  await enter(theirs, 'New password', 'another long password')
  await expect(link(theirs, /Disaster reports/)).toBeVisible()
  await theirs.goto(`${studio.url}/account`)
  await button(theirs, 'New token').click()
  await enter(theirs, 'What it is for', 'script')
  const script = createClient({ url: studio.url, token: await field(theirs, 'Token').inputValue() })
  expect((await script.session.get()).user?.username).toBe('second')
  await theirs.keyboard.press('Escape')
  await button(theirs, 'Withdraw script').click()
  await expect(button(theirs, 'Withdraw script')).toHaveCount(0)
  await expect(script.projects.list()).rejects.toMatchObject({ status: 401 })
  await second.context.close()
})
