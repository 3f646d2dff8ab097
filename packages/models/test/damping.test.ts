import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { loadEncoder } from '#encoders'
import { prepareEncoder, withDamping } from '#models'
import { encoderFeeds } from '#suggest'
import { createTokenizer } from '#text'
import { compute } from '../../trainer/src/device.ts'
import { writeTinyEncoder } from '../../trainer/test/tiny-encoder.ts'

test('damping a loud channel brings int8 closer to float, and leaves float as it was', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'spanloop-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const text = '甲县发生地震，三人受伤，房屋倒塌。'
  const encoder = await loadEncoder({ name: await writeTinyEncoder(folder, [text], { layers: 1, gain: 1 }) })
  // As in real encoders, the weights that read the loud channel are small.
  encoder.weights.get('layer.0.attentionNorm.bias').data[5] = 60
  const { data } = encoder.weights.get('layer.0.expand.weight')
  for (let i = 5; i < data.length; i += encoder.config.width) data[i] /= 20
  const tokenizer = createTokenizer(encoder.tokenizerJson)
  const { feeds } = encoderFeeds(tokenizer, [{ from: 0, ids: tokenizer.encode(text).ids }])
  const statesOf = pretrained => {
    const write = prepareEncoder(pretrained)
    return compute({ int8: write('int8') }, feeds).then(async found => ({
      ...found,
      ...(await compute({ float: write('float') }, feeds)),
    }))
  }
  const gap = (a, b) => Math.hypot(...a.data.map((value, i) => value - b.data[i])) / Math.hypot(...b.data)

  const [plain, damped] = [await statesOf(encoder), await statesOf(await withDamping(encoder, compute))]
  expect(gap(damped.int8, damped.float)).toBeLessThan(gap(plain.int8, plain.float) / 3)
  expect(gap(damped.float, plain.float)).toBeLessThan(0.02)
})
