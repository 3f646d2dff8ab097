import type { Backend } from './runtime.ts'

/** WebGPU only on real hardware: a software adapter is far slower than WebAssembly. */
export async function preferredBackend(): Promise<Backend> {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' }).catch(() => null)
  if (!adapter) return 'wasm'
  const { vendor, architecture, description, isFallbackAdapter } = adapter.info
  const software = /swiftshader|llvmpipe|lavapipe|software|basic render|warp/i
  return isFallbackAdapter || software.test(`${vendor} ${architecture} ${description}`) ? 'wasm' : 'webgpu'
}
