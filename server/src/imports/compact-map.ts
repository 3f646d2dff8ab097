import { hash } from 'node:crypto'

const shardCount = 256
const maxLoad = 0.8
/** Two words of the key's hash, and the value. */
const slotWidth = 3

/**
 * Maps strings to positive integers in about 20 bytes an entry, where a `Map` takes over 100. It keeps 72 bits of a
 * key's SHA-256 in place of the key, which makes a mix-up among millions less likely than a fault of the memory.
 */
export class CompactMap {
  private readonly shards = Array.from({ length: shardCount }, () => ({
    size: 0,
    slots: new Int32Array(8 * slotWidth),
  }))

  /** A key is usually looked up and then set, and hashing it is most of the cost of either. */
  private last = hashed('')

  get(key: string): number | undefined {
    const { shard, at } = this.locate(key)
    return shard.slots[at + 2] || undefined
  }

  set(key: string, value: number) {
    const { shard, at, high, low } = this.locate(key)
    const { slots } = shard
    if (slots[at + 2] === 0) shard.size++
    slots.set([high, low, value], at)
    if (shard.size * slotWidth < slots.length * maxLoad) return
    shard.slots = new Int32Array(Math.ceil(slots.length / 2) * slotWidth)
    for (let i = 0; i < slots.length; i += slotWidth)
      if (slots[i + 2] !== 0)
        shard.slots.set(slots.subarray(i, i + slotWidth), slotOf(shard.slots, slots[i]!, slots[i + 1]!))
  }

  private locate(key: string) {
    if (key !== this.last.key) this.last = hashed(key)
    const { high, low } = this.last
    const shard = this.shards[this.last.shard]!
    return { shard, high, low, at: slotOf(shard.slots, high, low) }
  }
}

function hashed(key: string) {
  const digest = hash('sha256', key)
  const wordAt = (start: number, end: number) => Number.parseInt(digest.slice(start, end), 16) | 0
  return { key, shard: wordAt(0, 2), high: wordAt(2, 10), low: wordAt(10, 18) }
}

/** Where the key is, or else the free place for it. */
function slotOf(slots: Int32Array, high: number, low: number): number {
  let at = ((low >>> 0) % (slots.length / slotWidth)) * slotWidth
  while (slots[at + 2] !== 0 && (slots[at] !== high || slots[at + 1] !== low)) at = (at + slotWidth) % slots.length
  return at
}
