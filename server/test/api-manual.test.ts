import { execFile } from 'node:child_process'
import { readFile, rm } from 'node:fs/promises'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { scratchFolder, startLab } from './support.ts'

test("the manual's examples run as they are written, and the reference lists their routes", async ({
  onTestFinished,
}) => {
  const [lab, cwd] = [await startLab(), await scratchFolder()]
  onTestFinished(async () => void (await Promise.all([lab.close(), rm(cwd, { recursive: true })])))
  const manual = await readFile(new URL('../../docs/api.md', import.meta.url), 'utf8')
  const script = Array.from(manual.matchAll(/```sh\n(.*?)```/gs), ([, block]) => block).join('')
  const { token } = await lab.admin.api.tokens.create({ name: 'manual' })
  const env = { PATH: process.env.PATH, SERVER: lab.url, TOKEN: token, HOOK: `${lab.url}/hook` }
  const { stdout } = await promisify(execFile)('bash', ['-euo', 'pipefail', '-c', script], { cwd, env })

  for (const printed of ['"state": "done"', '"outcome": "applied"', '"text":"甲县"', 'whsec_'])
    expect(stdout).toContain(printed)
  expect(await lab.admin.api.projects.list()).toMatchObject([
    { progress: { complete: 1 } },
    { progress: { complete: 1 } },
  ])
  expect(await (await lab.admin.fetch('/api/reference')).text()).toMatch(
    /POST \/api\/projects\/\{projectId\}\/changes.*baseRevision: integer/s,
  )
})
