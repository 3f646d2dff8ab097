import { InferenceSession, Tensor } from 'onnxruntime-node'
import { expect, test } from 'vitest'
import { Weights } from '#models'
import { gradients, input, mul, toOnnx, total } from '#tensor'
import { biLstm } from '../../models/src/lstm.ts'
import { useSoftwareWebGpu } from './software-webgpu.ts'

useSoftwareWebGpu()

test("an LSTM's gradient is the same on the CPU and on WebGPU, on rows far shorter than its longest", async () => {
  const [x, mask] = [input('x', 'float32', ['rows', 'length', 4]), input('mask', 'float32', ['rows', 'length'])]
  const y = biLstm(new Weights({ seed: 1 }), 'lstm', x, mask, 4, 20)
  const [slope] = gradients(total(mul(y, y)), [x])
  const values = new Float32Array(24).map((_, i) => Math.sin(i))
  const feeds = { x: new Tensor(values, [2, 3, 4]), mask: new Tensor(Float32Array.of(1, 1, 1, 1, 1, 0), [2, 3]) }
  async function slopeOn(name) {
    const session = await InferenceSession.create(toOnnx({ slope }), {
      executionProviders: [name],
      logSeverityLevel: 3,
    })
    const found = [...(await session.run(feeds)).slope.data]
    await session.release()
    return found
  }
  const cpu = await slopeOn('cpu')
  expect(Math.hypot(...cpu)).toBeGreaterThan(0.01)
  expect(await slopeOn('webgpu')).toEqual(cpu.map(value => expect.closeTo(value, 5)))
})
