import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { InferenceSession, Tensor } from 'onnxruntime-node'
import { fail, problemOf } from '#messages'
import type { Compute } from '#models'
import { type Runtime, runGraph } from '#suggest'
import { input, matMul, toOnnx, total } from '#tensor'
import type { DeviceChoice } from './job.ts'

export type DeviceName = Exclude<DeviceChoice, 'auto'>

export interface Device extends Runtime {
  readonly name: DeviceName
}

/** Batches are too small to keep more threads busy. */
const mostThreads = 8

function deviceOf(name: DeviceName, threads = Math.min(mostThreads, availableParallelism())): Device {
  return {
    name,
    arithmetic: name === 'cpu' ? 'int8' : 'float',
    Tensor,
    createSession: (model, options) =>
      InferenceSession.create(model, {
        executionProviders: [name],
        intraOpNumThreads: threads,
        logSeverityLevel: 3,
        // Each session has its own threads, which must rest while another session or process works.
        extra: { session: { force_spinning_stop: '1', set_denormal_as_zero: '1' } },
        ...options,
      }),
  }
}

/** For work that is done once, where optimising the graph or moving it to a GPU would cost more than it saves. */
export const compute: Compute = async (outputs, feeds = {}) => {
  const cpu = deviceOf('cpu')
  const session = await cpu.createSession(toOnnx(outputs), { graphOptimizationLevel: 'disabled' })
  try {
    return await runGraph(cpu, session, feeds)
  } finally {
    await session.release()
  }
}

/** The time of a few matrix products, after a first run that compiles them. */
async function timeProbe(device: Device, size = 768): Promise<number> {
  const x = input('x', 'float32', [size, size])
  const session = await device.createSession(toOnnx({ y: total(matMul(matMul(matMul(x, x), x), x)) }))
  try {
    const feeds = { x: new Tensor(new Float32Array(size * size), [size, size]) }
    await session.run(feeds)
    const started = performance.now()
    await session.run(feeds)
    return performance.now() - started
  } finally {
    await session.release()
  }
}

/** The GPU back ends worth a try. Trying one that is plainly absent would print ONNX Runtime's alarming errors. */
function likelyGpus(): DeviceName[] {
  if (process.platform !== 'linux') return ['webgpu']
  if (!['/dev/dri', '/dev/nvidiactl', '/dev/dxg'].some(existsSync)) return []
  const entry = createRequire(import.meta.url).resolve('onnxruntime-node')
  const cuda = join(entry, '../../bin/napi-v6/linux', process.arch, 'libonnxruntime_providers_cuda.so')
  return existsSync(cuda) ? ['cuda', 'webgpu'] : ['webgpu']
}

/** A named GPU that does not work is an error. `auto` takes one only if it beats the CPU, which a software one does not. */
export async function openDevice(choice: DeviceChoice, threads?: number): Promise<Device> {
  const cpu = deviceOf('cpu', threads)
  if (choice === 'cpu') return cpu
  for (const name of choice === 'auto' ? likelyGpus() : [choice]) {
    const device = deviceOf(name, threads)
    try {
      const time = await timeProbe(device, choice === 'auto' ? undefined : 8)
      if (choice !== 'auto' || time < (await timeProbe(cpu))) return device
    } catch (error) {
      if (choice !== 'auto') fail('device.unavailable', { device: name, reason: problemOf(error).values.reason! })
    }
  }
  return cpu
}
