import { z } from 'zod'

/** Where a tensor's bytes lie, counted from the start of its file. */
export interface StoredTensor {
  readonly name: string
  readonly dtype: string
  readonly shape: readonly number[]
  readonly start: number
  readonly end: number
}

/** Gives the bytes from `start` up to `end`, or fewer where the file ends sooner. */
export type ReadBytes = (start: number, end: number) => Promise<Buffer>

const LENGTH_BYTES = 8
const LONGEST_HEADER = 16 * 2 ** 20

const count = z.int().nonnegative()
const Entries = z.record(
  z.string(),
  z.object({ dtype: z.string(), shape: z.array(count), data_offsets: z.tuple([count, count]) }),
)

export function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes))
  } catch {
    return undefined
  }
}

/** The tensors that a file lists, or `undefined` if it is not a safetensors file. */
export async function readHeader(read: ReadBytes): Promise<StoredTensor[] | undefined> {
  const opening = await read(0, LENGTH_BYTES)
  if (opening.length < LENGTH_BYTES || opening.readBigUInt64LE() > LONGEST_HEADER) return undefined
  const dataStart = LENGTH_BYTES + opening.readUInt32LE()
  const { __metadata__, ...listed } = Object(parseJson(await read(LENGTH_BYTES, dataStart)))
  const entries = Object.entries(Entries.safeParse(listed).data ?? {})
  if (entries.length === 0) return undefined
  return entries.map(([name, { dtype, shape, data_offsets }]) => ({
    name,
    dtype,
    shape,
    start: dataStart + data_offsets[0],
    end: dataStart + data_offsets[1],
  }))
}

export const byteLength = ({ start, end }: Pick<StoredTensor, 'start' | 'end'>) => end - start

/** The opening of a file that goes on with the bytes of these tensors, in this order. */
export function writeHeader(tensors: readonly StoredTensor[]): Buffer {
  let end = 0
  const entries = tensors.map(tensor => {
    const start = end
    end += byteLength(tensor)
    return [tensor.name, { dtype: tensor.dtype, shape: tensor.shape, data_offsets: [start, end] }]
  })
  const json = Buffer.from(JSON.stringify(Object.fromEntries(entries)))
  const opening = Buffer.alloc(LENGTH_BYTES)
  opening.writeUInt32LE(json.length)
  return Buffer.concat([opening, json])
}

function fromHalf(bits: number): number {
  const exponent = (bits >> 10) & 0x1f
  const fraction = (bits & 0x3ff) / 0x400
  const special = fraction ? Number.NaN : Infinity
  const magnitude = exponent === 0x1f ? special : exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14
  return bits & 0x8000 ? -magnitude : magnitude
}

function widenHalves(halves: Uint16Array): Float32Array {
  const table = Float32Array.from({ length: 0x10000 }, (_, bits) => fromHalf(bits))
  return new Float32Array(halves).map(bits => table[bits]!)
}

export interface NumberType {
  readonly bytes: number
  toFloat32(buffer: ArrayBufferLike): Float32Array
}

/** By the name that a header gives them. */
export const numberTypes = new Map<string, NumberType>([
  ['F32', { bytes: 4, toFloat32: buffer => new Float32Array(buffer) }],
  ['F16', { bytes: 2, toFloat32: buffer => widenHalves(new Uint16Array(buffer)) }],
  [
    'BF16',
    {
      bytes: 2,
      toFloat32: buffer => new Float32Array(new Uint32Array(new Uint16Array(buffer)).map(bits => bits << 16).buffer),
    },
  ],
])
