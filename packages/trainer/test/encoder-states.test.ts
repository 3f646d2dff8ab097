import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { loadEncoder } from '#encoders'
import { prepareEncoder } from '#models'
import { createTokenizer } from '#text'
import { ints, run } from '../../tensor/test/run.ts'
import { writeTinyEncoder } from './tiny-encoder.ts'

const TEXT = '甲县发生地震'

/** `last_hidden_state[0, i, 4 * i]` from Python's transformers 5.27.1, in float32, on the same folders. */
const REFERENCE = [
  ['bert', [0.395, 1.251, -1.619, -0.361, -0.378, -1.098, 1.953, 0.656]],
  ['roberta', [-0.27, 1.174, -0.74, -1.459, -1.521, -0.678, 0.976, 1.154]],
  ['distilbert', [-0.261, 0.672, 1.347, -1.784, -0.939, -2.082, 1.133, 0.442]],
  ['electra', [0.735, 0.029, 1.681, -0.411, -1.131, -0.871, 1.07, 0.56]],
] as const

/** What rounding the weights to 7 bits costs. */
const TOLERANCE = 0.08

test.for(REFERENCE)(
  'a %s encoder gives the hidden states of transformers',
  async ([family, expected], { onTestFinished }) => {
    const folder = await mkdtemp(join(tmpdir(), 'spanloop-states-'))
    onTestFinished(() => rm(folder, { recursive: true }))
    const encoder = await loadEncoder({ name: await writeTinyEncoder(folder, [TEXT], { family, gain: 2 }) })
    const { cls, sep, encode } = createTokenizer(encoder.tokenizerJson)
    const ids = [cls, ...encode(TEXT).ids, sep]
    const row = (values: number[]) => ints(values, [1, ids.length])
    const feeds = { ids: row(ids), positions: row([...ids.keys()]), segments: row(ids.map(() => 0)) }
    for (const arithmetic of ['float', 'int8'] as const) {
      const { states } = await run({ states: prepareEncoder(encoder)(arithmetic) }, feeds)
      const errors = expected.map((value, i) => Math.abs(states.data[i * encoder.config.width + 4 * i] - value))
      expect(Math.max(...errors)).toBeLessThan(TOLERANCE)
    }
  },
)
