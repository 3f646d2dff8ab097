import type { Box } from './geometry.ts'

/** Gives each box the lowest lane in which it touches no other, the narrowest first, so that nested ones stay inside. */
export function assignLanes(boxes: readonly Box[], gap: number): number[] {
  const lanes: Box[][] = []
  const result = boxes.map(() => 0)
  const widthOf = (i: number) => boxes[i]!.right - boxes[i]!.left
  for (const i of [...boxes.keys()].sort((a, b) => widthOf(a) - widthOf(b))) {
    const box = boxes[i]!
    let lane = lanes.findIndex(others => others.every(o => o.right + gap <= box.left || box.right + gap <= o.left))
    if (lane < 0) lane = lanes.push([]) - 1
    lanes[lane]!.push(box)
    result[i] = lane
  }
  return result
}

export interface Wish {
  readonly middle: number
  readonly width: number
}

const gap = 3

/** Pushes neighbours apart just enough, by pooling those that collide and centring each pool on its members' wishes. */
function spread(wishes: readonly Wish[], room: Box): number[] {
  const pools: { count: number; width: number; wishedLefts: number; left: number }[] = []
  for (const { middle, width } of wishes) {
    let pool = { count: 1, width: width + gap, wishedLefts: middle - width / 2, left: 0 }
    for (;;) {
      pool.left = Math.max(room.left, Math.min(pool.wishedLefts / pool.count, room.right + gap - pool.width))
      const before = pools.at(-1)
      if (!before || before.left + before.width <= pool.left) break
      pools.pop()
      const wishedLefts = before.wishedLefts + pool.wishedLefts - pool.count * before.width
      pool = { count: before.count + pool.count, width: before.width + pool.width, wishedLefts, left: 0 }
    }
    pools.push(pool)
  }
  const lefts: number[] = []
  for (let { count, left } of pools) for (; count > 0; count--) left += wishes[lefts.push(left) - 1]!.width + gap
  return lefts
}

/** Places labels side by side, near where they wish to be. They take further tiers only when one would be crowded. */
export function placeLabels(wishes: readonly Wish[], room: Box): (Box & { tier: number })[] {
  const order = [...wishes.keys()].sort((a, b) => wishes[a]!.middle - wishes[b]!.middle)
  const total = wishes.reduce((sum, wish) => sum + wish.width + gap, 0)
  const tiers = Math.ceil(total / (0.9 * (room.right - room.left)))
  const placed = new Array<Box & { tier: number }>(wishes.length)
  for (let tier = 0; tier < tiers; tier++) {
    const members = order.filter((_, at) => at % tiers === tier)
    const lefts = spread(
      members.map(i => wishes[i]!),
      room,
    )
    for (const [at, i] of members.entries())
      placed[i] = { left: lefts[at]!, right: lefts[at]! + wishes[i]!.width, tier }
  }
  return placed
}
