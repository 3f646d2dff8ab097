import { seededRandom } from '#core'
import { allocate, encoderInputs } from '#suggest'
import { mul, sqrt, sum, type Tensor } from '#tensor'
import type { Compute } from './compute.ts'
import { type Pretrained, prepareEncoder } from './encoder.ts'

const sampleTokens = 64
/** The rest of a channel's excess is left in it, or the weights would round badly instead. */
const share = 0.75

/**
 * A few channels of an encoder's normalised states are dozens of times the size of the others, whatever the text, and
 * would leave those only a few of the 256 integer steps. Damping them halves the gap between int8 and float results.
 * They are found on random tokens, so the stored encoder does not depend on any project's text.
 */
export async function withDamping(pretrained: Pretrained, compute: Compute): Promise<Pretrained> {
  const rowsOf = (table: string) => pretrained.weights.get(table)!.shape[0]!
  const feeds = allocate(encoderInputs, { rows: 1, rowLength: Math.min(sampleTokens, rowsOf('positions')) })
  const random = seededRandom(0)
  for (const i of feeds.ids.data.keys()) {
    feeds.ids.data[i] = random() * rowsOf('words')
    feeds.positions.data[i] = i
  }
  const sizes: Record<string, Tensor> = {}
  prepareEncoder(pretrained)('int8', {
    watch(name, x) {
      if (/\.(attention|expand)$/.test(name)) sizes[name] = sqrt(sum(mul(x, x), 0))
    },
  })
  const damping = Object.entries(await compute(sizes, feeds)).map(([name, { data }]) => {
    const usual = 1.5 * data.toSorted()[data.length >> 1]!
    // Powers of two are the same on every processor, whose roundings differ.
    return [name, data.map(size => 2 ** Math.round(share * Math.log2(Math.max(1, size / usual || 1))))] as const
  })
  return { ...pretrained, damping: new Map(damping) }
}
