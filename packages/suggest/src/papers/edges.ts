/** Reads spans off independent start and end pointers. */
import { evenOdds, type Pointed, sigmoid, withoutRivals } from '../pointer.ts'
import type { Scores } from './reader.ts'

/**
 * Both scores are [groups, length, outputs], and `places` lists where the text's tokens lie in the group. A start takes
 * the nearest end above even odds or, failing that, the likeliest before the next such start. A span is as likely as
 * the less likely of its edges.
 */
export function edgeSpans(
  { start, end }: Scores<'start' | 'end'>,
  group: number,
  places: readonly number[],
  floor: number,
  allowed: (output: number) => boolean,
): Pointed[] {
  const [, length, outputs] = start.dims as [number, number, number]
  const found: Pointed[] = []
  for (let output = 0; output < outputs; output++) {
    if (!allowed(output)) continue
    const [opens, closes] = [start, end].map(({ data }) =>
      places.map(place => sigmoid(data[(group * length + place) * outputs + output]!)),
    ) as [number[], number[]]
    for (const [first, opening] of opens.entries()) {
      if (opening <= floor) continue
      let last = first
      for (let next = first + 1; next < places.length && closes[last]! <= evenOdds && opens[next]! <= evenOdds; next++)
        if (closes[next]! > closes[last]!) last = next
      const score = Math.min(opening, closes[last]!)
      if (score > floor) found.push({ output, first, last, score })
    }
  }
  return withoutRivals(found)
}
