import { expect, test } from 'vitest'
import { seededRandom } from '#core'
import { Weights } from '#models'
import * as t from '#tensor'
import { descend } from '../src/descent.ts'
import { openDevice } from '../src/device.ts'
import { useSoftwareWebGpu } from './software-webgpu.ts'

useSoftwareWebGpu()

const settings = { seed: 1, warmUp: 0.1, clip: 1, weightDecay: 0.01 }

/** Tells even tokens from odd ones, through attention, dropout and a normalisation. */
function smallLoss() {
  const weights = new Weights({ seed: 1, training: { rate: 0.03, dropout: 0.1 } })
  const x = weights.dropout('words', weights.embed('words', t.input('ids', 'int32', ['batch', 'length']), 4, 16))
  const attention = t.softmax(t.matMul(weights.linear('query', x, 16), t.transpose(x)))
  const mixed = t.add(x, t.matMul(attention, t.gelu(weights.linear('value', x, 16))))
  const normal = t.layerNorm(mixed, t.add(weights.tensor('scale', [16], 0), 1), weights.tensor('bias', [16], 0), 1e-5)
  const logits = weights.linear('out', normal, 1)
  return t.total(t.sub(t.softplus(logits), t.mul(logits, t.input('even', 'float32', ['batch', 'length', 1]))))
}

function batch(step) {
  const random = seededRandom(step)
  const dims = [2 + (step % 3), 3 + (step % 4)]
  const ids = Int32Array.from({ length: dims[0] * dims[1] }, () => 4 * random())
  return { ids: { data: ids, dims }, even: { data: Float32Array.from(ids, id => 1 - (id % 2)), dims: [...dims, 1] } }
}

async function lossesOn(name) {
  const losses = []
  const afterStep = (_, loss) => losses.push(loss)
  await descend(await openDevice(name), smallLoss(), { ...settings, steps: 25, batch, afterStep })
  return losses
}

test('the same model has the same losses on the CPU and on WebGPU, as batch and length vary', async () => {
  const [cpu, gpu] = [await lossesOn('cpu'), await lossesOn('webgpu')]
  expect(cpu.at(-1)).toBeLessThan(cpu[0] / 10)
  expect(gpu).toHaveLength(25)
  for (const [step, loss] of cpu.entries()) expect(Math.abs(gpu[step] - loss)).toBeLessThan(1e-3 * Math.max(1, loss))
})

test('steps equal AdamW with clipping, warm-up and decay, worked out directly', async () => {
  const [steps, rate, clip, weightDecay] = [6, 0.1, 2, 0.1]
  const w = t.parameter('w', [2], Float32Array.of(3, -0.5), rate)
  const descent = { seed: 1, steps, warmUp: 0.3, clip, weightDecay, batch: () => ({}) }
  const found = await descend(await openDevice('cpu'), t.total(t.mul(w, w)), descent)

  const values = [3, -0.5].map(value => ({ value, mean: 0, variance: 0 }))
  for (const [step, factor] of [0.5, 1, 1, 0.75, 0.5, 0.25].entries()) {
    const shrink = Math.min(1, clip / Math.hypot(...values.map(({ value }) => 2 * value)))
    for (const each of values) {
      const slope = 2 * each.value * shrink
      each.mean = 0.9 * each.mean + 0.1 * slope
      each.variance = 0.99 * each.variance + 0.01 * slope ** 2
      const move = each.mean / (1 - 0.9 ** (step + 1)) / Math.sqrt(each.variance / (1 - 0.99 ** (step + 1)))
      each.value -= rate * factor * (move + weightDecay * each.value)
    }
  }
  for (const [i, { value }] of values.entries()) expect(found.get('w')[i]).toBeCloseTo(value, 5)
})

test('a loss that is not finite stops the run and says so', async () => {
  const loss = t.total(t.log(t.parameter('w', [1], Float32Array.of(-1), 0.1)))
  const run = descend(await openDevice('cpu'), loss, { ...settings, steps: 3, batch: () => ({}) })
  await expect(run).rejects.toMatchObject({ problem: { code: 'training.diverged', values: { step: 1 } } })
})

test('a software GPU is not chosen by itself, and a missing one is an error', async () => {
  expect((await openDevice('auto')).name).toBe('cpu')
  await expect(openDevice('cuda')).rejects.toMatchObject({ problem: { code: 'device.unavailable' } })
})
