import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from '@playwright/test'
import { contentKey, indexMarks, type Sheet } from '#core'
import { modelNames } from '#suggest'
import { folderParts, runJob } from '#trainer'
import { fewSentences } from '../packages/trainer/test/few-sentences.ts'
import { writeTinyEncoder } from '../packages/trainer/test/tiny-encoder.ts'
import { openModelPage } from './model-page/browser.ts'

test("each paper's model learns a few sentences and gives them back exactly in the browser", async () => {
  test.slow()
  const folder = await mkdtemp(join(tmpdir(), 'spanloop-'))
  const { examples, schema, vocabulary } = await fewSentences()
  const encoder = { name: await writeTinyEncoder(join(folder, 'encoder'), vocabulary, { gain: 1.5 }) }
  const settings = { width: 32, epochs: 150, rate: 0.01, batchTokens: 384, dropout: 0 }
  const job = { settings, mode: 'quick', encoder, seed: 0, schema, train: examples, heldOut: [] } as const
  const served = join(folder, 'served')
  const surroundings = {
    parts: folderParts(served),
    device: 'cpu',
    threads: 1,
    cacheDir: join(folder, 'cache'),
  } as const
  const manifests = []
  for (const model of modelNames.filter(name => name !== 'joint'))
    manifests.push((await runJob({ ...job, model }, surroundings)).manifest)

  const page = await openModelPage(served, join(folder, 'page'))
  const said = (sheet: Sheet) => sheet.map(mark => contentKey(schema, mark, indexMarks(sheet))).sort()
  const texts = examples.map(({ text }) => text)
  const gold = examples.map(({ marks }) => said(marks))
  try {
    for (const manifest of manifests)
      expect((await page.suggest(manifest, 'wasm', texts)).map(said), manifest.model).toEqual(gold)
  } finally {
    await page.close()
    await rm(folder, { recursive: true })
  }
})
