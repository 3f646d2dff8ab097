import { expect, test } from 'vitest'
import { Weights } from '#models'
import { input, mul, total } from '#tensor'
import { biLstm } from '../../models/src/lstm.ts'
import { descend } from '../src/descent.ts'
import { openDevice } from '../src/device.ts'
import { useSoftwareWebGpu } from './software-webgpu.ts'

useSoftwareWebGpu()

async function lossesOn(name) {
  const weights = new Weights({ seed: 1, training: { rate: 0.05, dropout: 0 } })
  const [x, mask] = [input('x', 'float32', ['rows', 'length', 4]), input('mask', 'float32', ['rows', 'length'])]
  const y = biLstm(weights, 'lstm', x, mask, 4, 20)
  const feeds = {
    x: { data: new Float32Array(24).map((_, i) => Math.sin(i)), dims: [2, 3, 4] },
    mask: { data: Float32Array.of(1, 1, 1, 1, 1, 0), dims: [2, 3] },
  }
  const losses = []
  const descent = { seed: 1, steps: 3, warmUp: 0.1, clip: 1, weightDecay: 0, batch: () => feeds }
  await descend(await openDevice(name), total(mul(y, y)), { ...descent, afterStep: (_, loss) => losses.push(loss) })
  return losses
}

test('an LSTM trains alike on the CPU and on WebGPU, on rows far shorter than its longest', async () => {
  const cpu = await lossesOn('cpu')
  expect(cpu[2]).toBeLessThan(cpu[0] / 2)
  expect(await lossesOn('webgpu')).toEqual(cpu.map(loss => expect.closeTo(loss, 4)))
})
