import { hashText, mix32 } from '#core'

/** A MinHash of a text: two signatures agree in about the share of places that their texts share shingles. */
export type Signature = Uint8Array

/** A band is four bytes of a signature, so that it can be compared as one word. */
const bands = 12
const signatureLength = bands * 4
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
  return new Uint8Array(least.map(mix32))
}

export function similarity(a: Signature, b: Signature): number {
  let equal = 0
  for (let i = 0; i < signatureLength; i++) if (a[i] === b[i]) equal++
  return equal / signatureLength
}

const wordOf = (bytes: Uint8Array, at: number) =>
  bytes[at]! | (bytes[at + 1]! << 8) | (bytes[at + 2]! << 16) | (bytes[at + 3]! << 24)

/** Signatures are kept in blocks of this many, so that growing never copies them. */
const blockSize = 4096
const maxLoad = 0.8

/** Finds near-duplicates by locality-sensitive hashing, in constant time and about 130 bytes for each text. */
export class NearDuplicates<Value> {
  private readonly values: Value[] = []
  private readonly blocks: Uint8Array[] = []
  /** For each band, an open-addressed table of entries counted from 1. Entries with one key follow each other. */
  private readonly tables = Array.from({ length: bands }, () => new Int32Array(64))

  add(signature: Signature, value: Value) {
    const entry = this.values.push(value) - 1
    if (entry % blockSize === 0) this.blocks.push(new Uint8Array(blockSize * signatureLength))
    this.signatureAt(entry).set(signature)
    for (let band = 0; band < bands; band++) {
      const table = this.tables[band]!
      if (entry >= table.length * maxLoad) {
        this.tables[band] = new Int32Array(Math.ceil(table.length * 1.5))
        for (let earlier = 0; earlier < entry; earlier++) this.place(band, earlier)
      }
      this.place(band, entry)
    }
  }

  /** The values of the texts whose signatures agree with this one in at least a `share` of their places. */
  find(signature: Signature, share = nearDuplicateShare): Value[] {
    const candidates: number[] = []
    for (let band = 0; band < bands; band++) this.probe(band, wordOf(signature, band * 4), candidates)
    return [...new Set(candidates)]
      .filter(entry => similarity(signature, this.signatureAt(entry)) >= share)
      .map(entry => this.values[entry]!)
  }

  private signatureAt(entry: number): Signature {
    const start = (entry % blockSize) * signatureLength
    return this.blocks[Math.floor(entry / blockSize)]!.subarray(start, start + signatureLength)
  }

  private keyAt(band: number, entry: number): number {
    return wordOf(this.blocks[Math.floor(entry / blockSize)]!, (entry % blockSize) * signatureLength + band * 4)
  }

  /** Adds the entries that have the key to `found`, and gives the free slot after them. */
  private probe(band: number, key: number, found: number[]): number {
    const table = this.tables[band]!
    let slot = mix32(key) % table.length
    for (; table[slot] !== 0; slot = (slot + 1) % table.length)
      if (this.keyAt(band, table[slot]! - 1) === key) found.push(table[slot]! - 1)
    return slot
  }

  private place(band: number, entry: number) {
    const bucket: number[] = []
    const slot = this.probe(band, this.keyAt(band, entry), bucket)
    if (bucket.length < maxBucketSize) this.tables[band]![slot] = entry + 1
  }
}
