import { hashText, mix32 } from '#core'

/** A MinHash of a text: two signatures agree in about the share of places that their texts share shingles. */
export type Signature = readonly number[]

const bands = 16
const rowsPerBand = 4
const signatureLength = bands * rowsPerBand
/** Signatures are stored, so the length, the multipliers and the shingles may change only with a migration. */
const multipliers = Int32Array.from({ length: signatureLength }, (_, i) => mix32(i + 1) | 1)
const nearDuplicateShare = 0.6
/** Bounds the work for each text, however many copies of it there are. */
const maxBucketSize = 8

/** Case, width, spacing and punctuation make no difference. A Chinese character says as much as several letters. */
export function signatureOf(text: string): Signature {
  const plain =
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, '') || text
  const least = new Int32Array(signatureLength).fill(0x7fffffff)
  let start = 0
  let end: number
  do {
    let weight = 0
    for (end = start; end < plain.length && weight < 9; end++) weight += plain.charCodeAt(end) >= 0x2e80 ? 3 : 1
    const hash = hashText(plain.slice(start++, end))
    for (let i = 0; i < signatureLength; i++) {
      const permuted = Math.imul(hash, multipliers[i]!)
      if (permuted < least[i]!) least[i] = permuted
    }
  } while (end < plain.length)
  return Array.from(least, value => mix32(value) & 0xfff)
}

export function similarity(a: Signature, b: Signature): number {
  let equal = 0
  for (let i = 0; i < signatureLength; i++) if (a[i] === b[i]) equal++
  return equal / signatureLength
}

/** Small enough for the engine to keep unboxed. A chance collision costs only a comparison. */
function bandKey(signature: Signature, band: number): number {
  let key = band
  for (let row = 0; row < rowsPerBand; row++) key = mix32(key + 1) ^ signature[band * rowsPerBand + row]!
  return mix32(key) >>> 2
}

/** Finds near-duplicates by locality-sensitive hashing, in constant time for each text. */
export class NearDuplicates<Value> {
  private readonly buckets = Array.from(
    { length: bands },
    () => new Map<number, { signature: Signature; value: Value }[]>(),
  )

  add(signature: Signature, value: Value) {
    const entry = { signature, value }
    this.buckets.forEach((buckets, band) => {
      const key = bandKey(signature, band)
      const bucket = buckets.get(key)
      if (!bucket) buckets.set(key, [entry])
      else if (bucket.length < maxBucketSize) bucket.push(entry)
    })
  }

  find(signature: Signature): Value[] {
    const candidates = new Set(this.buckets.flatMap((buckets, band) => buckets.get(bandKey(signature, band)) ?? []))
    return [...candidates]
      .filter(entry => similarity(signature, entry.signature) >= nearDuplicateShare)
      .map(entry => entry.value)
  }
}
