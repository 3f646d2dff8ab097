// Packs the checkout, installs the tarball in an empty folder as a user would, and checks that the studio starts.
import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { root } from './checkout.js'

/** @param {string} cwd @param {string} program @param {string[]} args */
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, stdio: 'inherit' })

/** @param {string | URL} address */
async function download(address) {
  const response = await fetch(address)
  assert.equal(response.status, 200, `${address} answered ${response.status}`)
  return { type: response.headers.get('content-type') ?? '', text: await response.text() }
}

/** @param {NodeJS.ReadableStream} output */
async function setupLink(output) {
  for await (const line of createInterface(output)) {
    const link = line.match(/http:\S+token=\S+/)?.[0]
    if (link) return link
  }
  return assert.fail('The server ended without printing its address.')
}

/** @param {string} cwd */
async function checkStudio(cwd) {
  const command = join(cwd, 'node_modules/.bin/spanloop')
  const server = spawn(command, ['serve', '--port', '0'], {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
    timeout: 60_000,
  })
  const ended = once(server, 'exit')
  try {
    const link = await setupLink(server.stdout)
    const script = (await download(link)).text.match(/<script[^>]* src="([^"]+)"/)?.[1]
    assert.ok(script, 'The page loads no script.')
    assert.match((await download(new URL(script, link))).type, /javascript/)
    assert.equal(JSON.parse((await download(new URL('/api/session', link))).text).needsSetup, true)
  } finally {
    server.kill()
    await ended
  }
}

const scratch = mkdtempSync(join(tmpdir(), 'spanloop-tarball-'))
try {
  run(root, 'npm', 'pack', '--loglevel=warn', '--pack-destination', scratch)
  const [tarball = ''] = readdirSync(scratch)
  const empty = join(scratch, 'empty')
  mkdirSync(empty)
  run(empty, 'npm', 'install', join(scratch, tarball))
  run(join(empty, 'node_modules/spanloop'), process.execPath, '--eval', "import('onnxruntime-node')")
  for (const file of ['zh.bin', 'en.bin', 'NOTICE.txt'])
    assert.ok(existsSync(join(empty, 'node_modules/spanloop/dist/parsers', file)), `The parsers lack ${file}.`)
  await checkStudio(empty)
  console.log('The packed tarball installs and starts.')
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
