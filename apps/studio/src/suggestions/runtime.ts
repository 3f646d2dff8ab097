import asyncifyScript from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.mjs?url'
import asyncifyBinary from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm?url'
import plainScript from 'onnxruntime-web/ort-wasm-simd-threaded.mjs?url'
import plainBinary from 'onnxruntime-web/ort-wasm-simd-threaded.wasm?url'
import type { Runtime } from '#suggest'

export type Backend = 'webgpu' | 'wasm'

/** Threads need cross-origin isolation, which plain HTTP cannot have. One core is left for the editor. */
const threadCount = () => (crossOriginIsolated ? Math.max(1, Math.min(4, navigator.hardwareConcurrency - 1)) : 1)

/** Loads ONNX Runtime for one back end, from our own server. */
export async function createRuntime(backend: Backend): Promise<Runtime> {
  const gpu = backend === 'webgpu'
  const ort = await (gpu ? import('onnxruntime-web/webgpu') : import('onnxruntime-web/wasm'))
  ort.env.wasm.wasmPaths = gpu ? { mjs: asyncifyScript, wasm: asyncifyBinary } : { mjs: plainScript, wasm: plainBinary }
  ort.env.wasm.numThreads = gpu ? 1 : threadCount()
  ort.env.logLevel = 'error'
  return {
    arithmetic: gpu ? 'float' : 'int8',
    Tensor: ort.Tensor,
    createSession: (model, options) =>
      ort.InferenceSession.create(model, { logSeverityLevel: 3, ...options, executionProviders: [backend] }),
  }
}
