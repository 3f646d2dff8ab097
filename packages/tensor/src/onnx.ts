/** Expressions as ONNX models. */
import { create, fromBinary, type MessageInitShape, toBinary } from '@bufbuild/protobuf'
import {
  AttributeProto_AttributeType,
  GraphProtoSchema,
  ModelProtoSchema,
  type NodeProtoSchema,
  TensorProto_DataType,
} from 'onnx-buf'
import { type AnyTensor, type Attributes, type DataType, inDependencyOrder, integers, operator } from './tensor.ts'

const opsets = [
  { domain: '', version: 20n },
  { domain: 'com.microsoft', version: 1n },
]

const onnxTypes: Record<DataType, TensorProto_DataType> = {
  float32: TensorProto_DataType.FLOAT,
  int32: TensorProto_DataType.INT32,
  int64: TensorProto_DataType.INT64,
  int8: TensorProto_DataType.INT8,
  uint8: TensorProto_DataType.UINT8,
  bool: TensorProto_DataType.BOOL,
}

export type Outputs = Readonly<Record<string, AnyTensor>>

const operandsOf = ({ source }: AnyTensor) => (source.is === 'operator' ? source.operands : [])

export const tensorsBehind = (outputs: Outputs) => inDependencyOrder(Object.values(outputs), operandsOf)

const valueInfo = (name: string, { type, shape }: AnyTensor) => ({
  name,
  type: {
    value: {
      case: 'tensorType' as const,
      value: {
        elemType: onnxTypes[type],
        shape: {
          dim: shape.map(dim => ({
            value:
              typeof dim === 'number'
                ? { case: 'dimValue' as const, value: BigInt(dim) }
                : { case: 'dimParam' as const, value: dim },
          })),
        },
      },
    },
  },
})

const attributesOf = (attributes: Attributes) =>
  Object.entries(attributes).map(([name, value]) => {
    if (typeof value === 'number') return { name, type: AttributeProto_AttributeType.INT, i: BigInt(value) }
    if ('float' in value) return { name, type: AttributeProto_AttributeType.FLOAT, f: value.float }
    return { name, type: AttributeProto_AttributeType.INTS, ints: value.map(BigInt) }
  })

const initializerOf = (name: string, { type, shape }: AnyTensor, data: ArrayBufferView) => ({
  name,
  dataType: onnxTypes[type],
  dims: shape.map(BigInt),
  rawData: new Uint8Array(data.buffer as ArrayBuffer, data.byteOffset, data.byteLength),
})

const encode = (graph: MessageInitShape<typeof GraphProtoSchema>, header = {}) =>
  toBinary(ModelProtoSchema, create(ModelProtoSchema, { ...header, graph: create(GraphProtoSchema, graph) }))

/** Reads each named size off the first input that has it. */
function sizeReader(tensors: readonly AnyTensor[]) {
  const inputs = tensors.filter(({ source }) => source.is === 'input')
  const sizes = new Map<string, AnyTensor>()
  return (name: string): AnyTensor => {
    const holder = inputs.find(({ shape }) => shape.includes(name))
    if (!holder) throw new Error(`No input has the dimension "${name}"`)
    const shape = operator('Shape', [holder], 'int64', [holder.shape.length])
    if (!sizes.has(name))
      sizes.set(name, operator('Gather', [shape, integers([holder.shape.indexOf(name)])], 'int64', [1]))
    return sizes.get(name)!
  }
}

export interface EmitOptions {
  /** Expressions to compute in place of some of the leaves. */
  readonly replace?: ReadonlyMap<AnyTensor, AnyTensor>
  /** Leaves out the weights, to be supplied by `weightsToOnnx`. */
  readonly withoutWeights?: boolean
}

export function toOnnx(outputs: Outputs, { replace = new Map(), withoutWeights }: EmitOptions = {}): Uint8Array {
  const sizeOf = sizeReader(tensorsBehind(outputs))
  const resolve = (tensor: AnyTensor): AnyTensor =>
    tensor.source.is === 'size' ? sizeOf(tensor.source.name) : (replace.get(tensor) ?? tensor)
  const names = new Map<AnyTensor, string>()
  const nameOf = (tensor: AnyTensor) => names.get(resolve(tensor))!
  const node: MessageInitShape<typeof NodeProtoSchema>[] = []
  const inputs = new Map<string, ReturnType<typeof valueInfo>>()
  const initializer: ReturnType<typeof initializerOf>[] = []

  for (const tensor of inDependencyOrder(Object.values(outputs).map(resolve), each => operandsOf(each).map(resolve))) {
    const { source } = tensor
    const given = 'name' in source ? source.name : undefined
    const name = given ?? `_${names.size}`
    names.set(tensor, name)
    if (source.is === 'input') inputs.set(name, valueInfo(name, tensor))
    else if (source.is === 'operator') {
      const dot = source.type.lastIndexOf('.')
      node.push({
        name,
        domain: source.type.slice(0, Math.max(dot, 0)),
        opType: source.type.slice(dot + 1),
        input: source.operands.map(nameOf),
        output: [name],
        attribute: attributesOf(source.attributes),
      })
    } else if (!('data' in source)) throw new Error('Noise belongs in training graphs only')
    else if (!(withoutWeights && given)) initializer.push(initializerOf(name, tensor, source.data))
  }
  for (const [name, tensor] of Object.entries(outputs))
    node.push({ opType: 'Identity', input: [nameOf(tensor)], output: [name] })
  const output = Object.entries(outputs).map(([name, tensor]) => valueInfo(name, tensor))
  const input = [...inputs.values()]
  return encode({ name: 'spanloop', node, input, output, initializer }, { irVersion: 9n, opsetImport: opsets })
}

/**
 * The named constants and parameters behind `outputs`. Protocol Buffers merge when they are joined end to end, so
 * these bytes after those of a graph without weights make a whole model, and several graphs can share them.
 */
export function weightsToOnnx(outputs: Outputs): Uint8Array {
  const initializer = tensorsBehind(outputs).flatMap(tensor => {
    const { source } = tensor
    return 'data' in source && source.name ? [initializerOf(source.name, tensor, source.data)] : []
  })
  return encode({ initializer })
}

/** The float weights in a model, by name. */
export function weightsFromOnnx(model: Uint8Array): Map<string, Float32Array> {
  const stored = fromBinary(ModelProtoSchema, model).graph?.initializer ?? []
  return new Map(
    stored
      .filter(({ dataType }) => dataType === onnxTypes.float32)
      .map(({ name, rawData }) => [name, new Float32Array(Uint8Array.from(rawData).buffer)]),
  )
}
