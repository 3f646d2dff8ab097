export * from './adamw.ts'
export * from './gradients.ts'
export * from './layout.ts'
export * from './math.ts'
export * from './neural.ts'
export * from './onnx.ts'
export * from './quantized.ts'
export * from './recurrent.ts'
export * from './shape.ts'
export {
  type AnyTensor,
  constant,
  type DataType,
  type Indices,
  input,
  parameter,
  scalar,
  stopGradient,
  type Tensor,
} from './tensor.ts'
