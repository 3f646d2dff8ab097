import { fileURLToPath } from 'node:url'
import { chromium } from '@playwright/test'
import { build, type InlineConfig, preview } from 'vite'
import type { Sheet } from '#core'
import type { Manifest } from '#suggest'
import type { Backend } from '../../apps/studio/src/suggestions/runtime.ts'
import { launchOptions, SOFTWARE_WEBGPU } from '../support/chromium.ts'
import type { OpenModel } from './page.ts'

declare const openModel: OpenModel

/** Opens Chromium on a page that runs checkpoints whose files are in `folder/parts`. `scratch` is an empty folder. */
export async function openModelPage(folder: string, scratch: string) {
  const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' }
  const config: InlineConfig = {
    configFile: false,
    logLevel: 'error',
    root: fileURLToPath(new URL('.', import.meta.url)),
    publicDir: folder,
    build: { outDir: scratch, emptyOutDir: true, minify: false, reportCompressedSize: false },
    preview: { host: '127.0.0.1', port: 0, headers },
  }
  await build(config)
  const server = await preview(config)
  const browser = await chromium.launch(launchOptions([...SOFTWARE_WEBGPU, '--disable-gpu-watchdog']))
  const page = await browser.newPage()
  await page.goto(server.resolvedUrls!.local[0]!)
  return {
    /** One text at a time, as in the editor. WebGPU runs on a software adapter. */
    async suggest(manifest: Manifest, backend: Backend, texts: readonly string[]): Promise<Sheet[]> {
      const model = await page.evaluateHandle(given => openModel(given.backend, given.manifest), { backend, manifest })
      const sheets: Sheet[] = []
      for (const text of texts) sheets.push(await model.evaluate((loaded, each) => loaded.suggest(each), text))
      return sheets
    },
    async close() {
      await browser.close()
      await server.close()
    },
  }
}
