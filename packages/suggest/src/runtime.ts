import type { InferenceSession, TensorConstructor } from 'onnxruntime-common'

/** ONNX Runtime on one device, from `onnxruntime-web` or `onnxruntime-node`. */
export interface Runtime {
  /** `int8` for the CPU and WebAssembly, `float` for a GPU. */
  readonly arithmetic: 'int8' | 'float'
  readonly Tensor: TensorConstructor
  createSession(model: Uint8Array, options?: InferenceSession.SessionOptions): Promise<InferenceSession>
}
