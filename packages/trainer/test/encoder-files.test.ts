import { mkdtemp, readdir, readFile, rm, truncate, utimes, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { defaultEncoder, encoderFingerprint, guessLanguage, loadEncoder } from '#encoders'
import { problemOf } from '#messages'
import { cachedFolder } from '../src/encoder/cache.ts'
import { numberTypes, readHeader, writeHeader } from '../src/encoder/safetensors.ts'
import { HUB_COMMIT, type MockHub, startMockHub } from './mock-hub.ts'
import { writeTinyEncoder } from './tiny-encoder.ts'

const TEXTS = ['甲县发生地震', 'a flood']
let scratch: string
let folder: string

beforeEach(async () => {
  scratch = await mkdtemp(join(tmpdir(), 'spanloop-encoder-'))
  folder = await writeTinyEncoder(join(scratch, 'tiny'), TEXTS, { layers: 3, width: 8, maxTokens: 16 })
})
afterEach(() => rm(scratch, { recursive: true }))

const failureOf = (work: Promise<unknown>) =>
  work.then(
    () => 'none',
    error => problemOf(error).code,
  )

async function changeConfig(changes: object) {
  const path = join(folder, 'config.json')
  await writeFile(path, JSON.stringify({ ...JSON.parse(await readFile(path, 'utf8')), ...changes }))
}

describe('an encoder in a folder', () => {
  test.each(['bert', 'roberta', 'distilbert', 'electra'] as const)(
    'of the %s family has the same names',
    async family => {
      const name = await writeTinyEncoder(join(scratch, family), TEXTS, { family, width: 8, maxTokens: 16 })
      const { config, weights } = await loadEncoder({ name, layers: 1 })
      const embeddingWidth = family === 'electra' ? 4 : 8
      expect(config).toMatchObject({ width: 8, layers: 1, heads: 2, inner: 16, maxTokens: 16, activation: 'gelu' })
      expect(weights.get('positions')?.shape).toEqual([16, embeddingWidth])
      expect(weights.get('layer.0.expand.weight')?.shape).toEqual([16, 8])
      expect(weights.get('embedding.project.weight')?.shape).toEqual(family === 'electra' ? [8, 4] : undefined)
      expect(weights.size).toBe(family === 'electra' ? 22 : 20)
    },
  )

  test('may be in shards, with a task prefix, old LayerNorm names and the hidden files of macOS', async () => {
    const { weights } = await loadEncoder({ name: folder })
    const bytes = await readFile(join(folder, 'model.safetensors'))
    await rm(join(folder, 'model.safetensors'))
    const tensors = (await readHeader(async (start, end) => bytes.subarray(start, end)))!.map(tensor => ({
      ...tensor,
      name: `bert.${tensor.name.replace('Norm.weight', 'Norm.gamma').replace('Norm.bias', 'Norm.beta')}`,
    }))
    for (const [i, shard] of [tensors.slice(0, 9), tensors.slice(9)].entries()) {
      const data = shard.map(({ start, end }) => bytes.subarray(start, end))
      await writeFile(join(folder, `model-${i}.safetensors`), [writeHeader(shard), ...data])
    }
    await writeFile(join(folder, '._model-0.safetensors'), 'resource fork')
    expect((await loadEncoder({ name: folder })).weights).toEqual(weights)
  })

  test('widens half-precision weights', () => {
    const widen = (type: string, bits: number[]) => [...numberTypes.get(type)!.toFloat32(new Uint16Array(bits).buffer)]
    expect(widen('F16', [0x3c00, 0xc100, 0x0001, 0x7bff, 0xfc00])).toEqual([1, -2.5, 2 ** -24, 65504, -Infinity])
    expect(widen('BF16', [0x3f80, 0xc020])).toEqual([1, -2.5])
  })

  test.each([
    ['encoder.missingFile', () => rm(join(folder, 'tokenizer.json'))],
    ['encoder.missingFile', () => rm(join(folder, 'model.safetensors'))],
    ['encoder.damaged', () => truncate(join(folder, 'model.safetensors'), 9000)],
    ['encoder.damaged', () => writeFile(join(folder, 'model.safetensors'), 'version https://git-lfs')],
    ['encoder.damaged', () => writeFile(join(folder, 'config.json'), '<html>')],
    ['encoder.unsupported', () => changeConfig({ model_type: 'deberta-v2' })],
    ['encoder.unsupported', () => changeConfig({ position_embedding_type: 'relative_key' })],
    ['encoder.wrongWeights', () => changeConfig({ intermediate_size: 12 })],
    ['encoder.wrongWeights', () => changeConfig({ num_hidden_layers: 4 })],
    ['encoder.noFolder', () => rm(folder, { recursive: true })],
  ])('is refused with %s (case %#)', async (code, spoil) => {
    await spoil()
    expect(await failureOf(loadEncoder({ name: folder }))).toBe(code)
  })

  test.each([0, 1.5, 4])('cannot be cut to %d layers', async layers => {
    expect(await failureOf(loadEncoder({ name: folder, layers }))).toBe('encoder.badLayers')
  })

  test('has a fingerprint that follows its weights and its cut', async () => {
    const whole = await encoderFingerprint({ name: folder })
    expect(await encoderFingerprint({ name: folder, layers: 3 })).toBe(whole)
    expect(await encoderFingerprint({ name: folder, layers: 2 })).not.toBe(whole)
    await writeTinyEncoder(folder, TEXTS, { layers: 3, width: 8, maxTokens: 16, seed: 2 })
    expect(await encoderFingerprint({ name: folder })).not.toBe(whole)
  })
})

describe('an encoder on a hub', () => {
  const name = 'lab/tiny'
  let hub: MockHub
  const options = () => ({ cacheDir: join(scratch, 'cache'), mirror: `${hub.url}/` })
  const cached = () => cachedFolder(options().cacheDir, name)
  const expectSameAsFolder = async () =>
    expect(await loadEncoder({ name }, options())).toEqual({ ...(await loadEncoder({ name: folder })), name })

  beforeEach(async () => {
    hub = await startMockHub(folder)
  })
  afterEach(() => hub.close())

  test('downloads only the layers in use, from one commit, and the rest when they are asked for', async () => {
    const progress: number[][] = []
    const onProgress = (done: number, total: number) => progress.push([done, total])
    await loadEncoder({ name, layers: 1 }, { ...options(), onProgress })
    const firstTotal = progress[0]![1]!
    expect([progress[0]![0], progress.at(-1)![0]]).toEqual([0, firstTotal])
    await loadEncoder({ name }, { ...options(), onProgress })
    const layerBytes = 4 * (4 * 72 + 2 * 16 + 144 + 136)
    expect(progress.at(-1)).toEqual([2 * layerBytes, 2 * layerBytes])
    expect(new Set(hub.requests.slice(1).map(request => request.revision))).toEqual(new Set([HUB_COMMIT]))
    await expectSameAsFolder()
  })

  test('needs no network once cached, and the cached folder works by itself', async () => {
    const fingerprint = await encoderFingerprint({ name }, options())
    hub.requests.length = 0
    await expectSameAsFolder()
    expect(hub.requests).toEqual([])
    expect(await encoderFingerprint({ name: cached() })).toBe(fingerprint)
    expect(await encoderFingerprint({ name: folder })).toBe(fingerprint)
  })

  test('follows HF_ENDPOINT and SPANLOOP_CACHE', async ({ onTestFinished }) => {
    vi.stubEnv('HF_ENDPOINT', hub.url).stubEnv('SPANLOOP_CACHE', options().cacheDir)
    onTestFinished(() => void vi.unstubAllEnvs())
    await loadEncoder({ name })
    expect(await readdir(cached())).toContain('layer-2.safetensors')
  })

  test('comes from a mirror that ignores ranges', async () => {
    hub.ignoresRanges = true
    await expectSameAsFolder()
  })

  test('goes on where a transfer stopped', async () => {
    hub.answer = (response, body, { file }) => response.end(file.endsWith('.json') ? body : body.subarray(0, 3000))
    await expectSameAsFolder()
  })

  test('can be downloaded twice at once', async () => {
    await Promise.all([expectSameAsFolder(), expectSameAsFolder()])
    expect((await readdir(cached())).filter(file => file.endsWith('.partial'))).toEqual([])
  })

  test('leaves no half file when cancelled, and clears what a killed download left', async () => {
    const controller = new AbortController()
    const onProgress = (done: number) => done > 0 && controller.abort()
    await expect(loadEncoder({ name }, { ...options(), signal: controller.signal, onProgress })).rejects.toThrow(
      /abort/,
    )
    const abandoned = join(cached(), 'layer-0.safetensors.killed.partial')
    await writeFile(abandoned, 'half')
    await utimes(abandoned, 0, 0)
    await expectSameAsFolder()
    expect((await readdir(cached())).filter(file => file.endsWith('.partial'))).toEqual([])
  })

  test.each<[string, MockHub['answer']]>([
    ['encoder.unreachable', response => response.destroy()],
    ['encoder.unreachable', (response, body, { file }) => response.end(file.endsWith('.json') ? body : '')],
    ['encoder.notOnHub', response => response.writeHead(401).end()],
    ['encoder.badReply', response => response.end('<html>Please sign in</html>')],
  ])('fails with %s, and works once the hub does (case %#)', async (code, spoiled) => {
    const { answer } = hub
    hub.answer = spoiled
    expect(await failureOf(loadEncoder({ name }, options()))).toBe(code)
    hub.answer = answer
    await expectSameAsFolder()
  })

  test('refuses a mirror that is no web address', async () => {
    expect(await failureOf(loadEncoder({ name }, { ...options(), mirror: 'my mirror' }))).toBe('encoder.badMirror')
  })
})

test.each([
  ['zh', '5日，CCTV报道甲县发生地震。'],
  ['en', 'The river rose and flooded the town of 北京. '.repeat(8)],
  ['other', 'Der Fluss stieg an und die Stadt wurde am Abend geflutet. '.repeat(8)],
  ['other', '東京で大きな地震がありました。'],
  ['other', 'В городе произошёл пожар.'],
])('guesses the language %s (case %#)', (language, text) => {
  expect(guessLanguage([text])).toBe(language)
})

test('only the Chinese default is cut', () => {
  expect((['zh', 'en', 'other'] as const).map(language => defaultEncoder(language).layers)).toEqual([
    4,
    undefined,
    undefined,
  ])
})
