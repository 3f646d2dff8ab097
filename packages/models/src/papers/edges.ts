/** Independent start and end pointers: one sigmoid for each token, edge and output. */
import { allocate, type Feeds } from '#suggest'
import { add, addAll, mul, scalar, softplus, sub, type Tensor, total } from '#tensor'
import { inputsOf, prefixed } from '../inputs.ts'
import type { PointerGroup } from '../targets.ts'
import type { Weights } from '../weights.ts'

/** Logits, as [groups, length, outputs]. */
export type Edges = Record<'start' | 'end', Tensor>

/** Nearly every token is no edge, so logits start low. */
const prior = -5

/** The outputs share a score for being any span's edge, which a rare one could not learn by itself. */
export function edgePointers(weights: Weights, name: string, x: Tensor, outputs: number): Edges {
  const edge = (side: string) =>
    addAll(
      weights.linear(`${name}.labels.${side}`, x, outputs),
      weights.project(`${name}.${side}`, x, 1),
      scalar(prior),
    )
  return { start: edge('start'), end: edge('end') }
}

const edgeTargets = (groups: string, length: string, outputs: number) =>
  ({
    start: ['float32', groups, length, outputs],
    end: ['float32', groups, length, outputs],
    /** 0 for padding, for outputs about which a group says nothing, and at the edges of unsure spans. */
    judged: ['float32', groups, length, outputs],
  }) as const

/** Binary cross-entropy. `name` is the one given to `edgeFeeds`. */
export function edgeLoss(name: string, edges: Edges): Tensor {
  const [groups, length, outputs] = edges.start.shape as [string, string, number]
  const targets = inputsOf(edgeTargets(groups, length, outputs), `${name}.`)
  const entropy = (edge: keyof Edges) => sub(softplus(edges[edge]), mul(edges[edge], targets[edge]))
  return total(mul(add(entropy('start'), entropy('end')), targets.judged))
}

/** `places` says where a group's tokens lie, if not at its start. */
export type EdgeGroup = PointerGroup & { readonly places?: readonly number[] }

export function edgeFeeds(name: string, groups: readonly EdgeGroup[], length: number, outputs: number): Feeds {
  const feeds = allocate(edgeTargets('groups', 'length', outputs), { groups: groups.length, length })
  for (const [group, { window, cells, known, places }] of groups.entries()) {
    const slotOf = (at: number) => (group * length + (places?.[at] ?? at)) * outputs
    const judged = known.map(Number)
    for (const at of window.ids.keys()) feeds.judged.data.set(judged, slotOf(at))
    for (const { first, last, output, sure } of cells) {
      const [start, end] = [slotOf(first - window.from) + output, slotOf(last - window.from) + output]
      if (sure) feeds.start.data[start] = feeds.end.data[end] = 1
      else feeds.judged.data[start] = feeds.judged.data[end] = 0
    }
  }
  return prefixed(feeds, `${name}.`)
}
