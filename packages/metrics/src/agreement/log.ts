/** A run of a log's entries. */
export interface Run {
  readonly from: number
  readonly to: number
}

/** Amounts with what they count, in flat arrays, since a large project makes millions of them. */
export class Log {
  keys = new Int32Array(1024)
  amounts = new Float64Array(1024)
  length = 0

  add(key: number, amount: number): void {
    if (this.length === this.keys.length) {
      const { keys, amounts } = this
      this.keys = new Int32Array(2 * this.length)
      this.amounts = new Float64Array(2 * this.length)
      this.keys.set(keys)
      this.amounts.set(amounts)
    }
    this.keys[this.length] = key
    this.amounts[this.length++] = amount
  }
}
