import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import type { LaunchOptions } from '@playwright/test'

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome']

/** WebGPU on a software adapter: it proves results, not speed. */
export const SOFTWARE_WEBGPU = [
  '--enable-unsafe-webgpu',
  '--use-webgpu-adapter=swiftshader',
  '--enable-features=Vulkan',
]

/** Uses `CHROMIUM_PATH`, else a Chromium on the PATH, else an installed Google Chrome. */
export function launchOptions(extraArgs: readonly string[] = []): LaunchOptions {
  const folders = process.env.PATH?.split(delimiter) ?? []
  const onPath = PROGRAMS.flatMap(name => folders.map(folder => join(folder, name))).find(path => existsSync(path))
  const executablePath = process.env.CHROMIUM_PATH || onPath
  return { ...(executablePath ? { executablePath } : { channel: 'chrome' }), args: ['--disable-quic', ...extraArgs] }
}
