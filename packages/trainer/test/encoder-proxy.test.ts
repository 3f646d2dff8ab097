import { once } from 'node:events'
import { mkdtemp, rm } from 'node:fs/promises'
import { createServer } from 'node:http'
import { type AddressInfo, connect } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pipeline } from 'node:stream'
import { expect, test, vi } from 'vitest'
import { loadEncoder } from '#encoders'
import { startMockHub } from './mock-hub.ts'
import { writeTinyEncoder } from './tiny-encoder.ts'

// In a file of its own, since a process reads its proxy settings once.
test('an encoder is downloaded through the proxy that the environment names', async ({ onTestFinished }) => {
  const scratch = await mkdtemp(join(tmpdir(), 'spanloop-proxy-'))
  const hub = await startMockHub(await writeTinyEncoder(join(scratch, 'tiny'), ['地震']))
  const { host, hostname, port } = new URL(hub.url)
  const tunnels = new Set<string | undefined>()
  const proxy = createServer().on('connect', (request, socket) => {
    tunnels.add(request.url)
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    pipeline(socket, connect(Number(port), hostname), socket, () => socket.destroy())
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(async () => {
    proxy.close()
    await hub.close()
    await rm(scratch, { recursive: true })
  })
  vi.stubEnv('http_proxy', `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`).stubEnv('no_proxy', '')

  const { config } = await loadEncoder({ name: 'lab/tiny' }, { cacheDir: scratch, mirror: hub.url })
  expect(config.layers).toBe(2)
  expect([...tunnels]).toEqual([host])
})
