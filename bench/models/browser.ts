import { fileURLToPath } from 'node:url'
import { chromium } from '@playwright/test'
import { build, type InlineConfig, preview } from 'vite'
import type { Sheet } from '#core'
import { readManifest } from '#trainer'
import type { Backend } from '../../apps/studio/src/suggestions/runtime.ts'
import { launchOptions, SOFTWARE_WEBGPU } from '../../e2e/support/chromium.ts'
import type { OpenModel } from './page.ts'

declare const openModel: OpenModel

export interface BrowserRun {
  /** The checkpoint's folder. */
  readonly checkpoint: string
  /** An empty folder for the page. */
  readonly scratch: string
  readonly backend: Backend
}

/** A checkpoint's suggestions in Chromium, one text at a time as in the editor. WebGPU runs on a software adapter. */
export async function suggestInBrowser(texts: readonly string[], run: BrowserRun): Promise<Sheet[]> {
  const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' }
  const config: InlineConfig = {
    configFile: false,
    logLevel: 'error',
    root: fileURLToPath(new URL('.', import.meta.url)),
    publicDir: run.checkpoint,
    build: { outDir: run.scratch, emptyOutDir: true },
    preview: { host: '127.0.0.1', port: 0, headers },
  }
  await build(config)
  const server = await preview(config)
  const browser = await chromium.launch(launchOptions([...SOFTWARE_WEBGPU, '--disable-gpu-watchdog']))
  try {
    const page = await browser.newPage()
    await page.goto(server.resolvedUrls!.local[0]!)
    const given = { backend: run.backend, manifest: await readManifest(run.checkpoint) }
    const model = await page.evaluateHandle(({ backend, manifest }) => openModel(backend, manifest), given)
    const sheets: Sheet[] = []
    for (const text of texts) sheets.push(await model.evaluate((loaded, each) => loaded.suggest(each), text))
    return sheets
  } finally {
    await browser.close()
    await server.close()
  }
}
