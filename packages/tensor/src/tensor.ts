import { product, type Shape } from './shape.ts'

export interface Arrays {
  float32: Float32Array
  int32: Int32Array
  int64: BigInt64Array
  int8: Int8Array
  uint8: Uint8Array
  bool: Uint8Array
}
export type DataType = keyof Arrays

/** Numbers are written as ONNX integers; `{ float }` marks the exceptions. */
export type Attributes = Readonly<Record<string, number | readonly number[] | { readonly float: number }>>

/** Where a tensor's values come from. */
export type Source =
  | { readonly is: 'input'; readonly name: string }
  | { readonly is: 'constant'; readonly data: Arrays[DataType]; readonly name?: string }
  | ParameterSource
  /** Random non-negative integers below `limit`, drawn afresh for each training step. */
  | { readonly is: 'noise'; readonly limit: number }
  /** The run-time size of a named dimension. */
  | { readonly is: 'size'; readonly name: string }
  | {
      readonly is: 'operator'
      /** An ONNX operator, with its domain in front where that is not the default: `com.microsoft.Gelu`. */
      readonly type: string
      readonly operands: readonly AnyTensor[]
      readonly attributes: Attributes
    }

export interface ParameterSource {
  readonly is: 'parameter'
  readonly name: string
  readonly data: Float32Array
  /** Its peak learning rate. */
  readonly rate: number
}

/** For each tensor that a result depends on, how the result's gradient becomes that tensor's. */
export type Pullbacks = readonly (readonly [source: Tensor, pull: (gradient: Tensor) => Tensor])[]

/** An immutable expression. Nothing is computed until ONNX Runtime runs a graph made from it. */
export interface Tensor<Type extends DataType = 'float32'> {
  readonly type: Type
  readonly shape: Shape
  readonly source: Source
  readonly pullbacks: Pullbacks
}
export type AnyTensor = Tensor<DataType>
export type Indices = Tensor<'int32'>
export type Parameter = Tensor & { readonly source: ParameterSource }

export const leaf = <Type extends DataType>(type: Type, shape: Shape, source: Source): Tensor<Type> => ({
  type,
  shape,
  source,
  pullbacks: [],
})

export const input = <Type extends DataType>(name: string, type: Type, shape: Shape) =>
  leaf(type, shape, { is: 'input', name })

/** A named constant is a weight: it can be stored apart from the graphs that use it. */
export function constant<Type extends DataType>(type: Type, shape: Shape, data: Arrays[Type], name?: string) {
  if (product(shape) !== data.length) throw new Error(`${data.length} values do not fill [${shape}]`)
  return leaf(type, shape, { is: 'constant', data, name })
}

export const scalar = (value: number) => constant('float32', [], Float32Array.of(value))

export const integers = (values: readonly number[]) =>
  constant('int64', [values.length], BigInt64Array.from(values, BigInt))

/** A weight that training changes. In an inference graph it is a constant. */
export const parameter = (name: string, shape: Shape, data: Float32Array, rate: number): Parameter => ({
  ...constant('float32', shape, data),
  source: { is: 'parameter', name, data, rate },
})

export const isParameter = (tensor: AnyTensor): tensor is Parameter => tensor.source.is === 'parameter'

export const operator = <Type extends DataType>(
  operatorType: string,
  operands: readonly AnyTensor[],
  type: Type,
  shape: Shape,
  attributes: Attributes = {},
) => leaf(type, shape, { is: 'operator', type: operatorType, operands, attributes })

/** Gives `value` its gradient rule, which may refer to the result. Whatever rule it had is replaced. */
export function withGradient(value: Tensor, rule: (result: Tensor) => Pullbacks): Tensor {
  const result = { ...value }
  result.pullbacks = rule(result)
  return result
}

export const stopGradient = (x: Tensor) => operator('Identity', [x], 'float32', x.shape)

/** Every tensor that can be reached from `roots`, each after those that it depends on. */
export function inDependencyOrder<Node>(roots: readonly Node[], dependencies: (node: Node) => readonly Node[]): Node[] {
  const ordered: Node[] = []
  const seen = new Set<Node>()
  const stack = roots.toReversed().map(node => ({ node, expanded: false }))
  for (let top = stack.pop(); top; top = stack.pop()) {
    if (top.expanded) ordered.push(top.node)
    else if (!seen.has(top.node)) {
      seen.add(top.node)
      stack.push({ node: top.node, expanded: true })
      for (const node of dependencies(top.node).toReversed()) stack.push({ node, expanded: false })
    }
  }
  return ordered
}
