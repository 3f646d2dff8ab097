/** A fixed size, the name of one that is known only at run time, or a product of these such as `2*length*rows`. */
export type Dim = number | string
export type Shape = readonly Dim[]

export const factorsOf = (dim: Dim): Dim[] =>
  typeof dim === 'number' ? [dim] : dim.split('*').map(factor => (/^\d+$/.test(factor) ? Number(factor) : factor))

/** The same factors in any order give the same `Dim`, so sizes compare with `===`. */
export function product(dims: Shape): Dim {
  const factors = dims.flatMap(factorsOf)
  const fixed = factors.filter(factor => typeof factor === 'number').reduce((a, b) => a * b, 1)
  const names = factors.filter(factor => typeof factor === 'string').sort()
  return names.length === 0 ? fixed : [...(fixed === 1 ? [] : [fixed]), ...names].join('*')
}

export const sameShape = (a: Shape, b: Shape) => a.length === b.length && a.every((dim, axis) => dim === b[axis])

/** Negative axes count from the end. */
export const axisOf = (shape: Shape, axis: number) => (axis < 0 ? axis + shape.length : axis)

export function fixedSize(shape: Shape, axis: number): number {
  const dim = shape.at(axis)
  if (typeof dim !== 'number') throw new Error(`Axis ${axis} of [${shape}] must have a fixed size`)
  return dim
}

export function broadcastShapes(a: Shape, b: Shape): Shape {
  const rank = Math.max(a.length, b.length)
  return Array.from({ length: rank }, (_, axis) => {
    const [x, y] = [a[axis - rank + a.length] ?? 1, b[axis - rank + b.length] ?? 1]
    if (x !== y && x !== 1 && y !== 1) throw new Error(`[${a}] and [${b}] do not broadcast`)
    return x === 1 ? y : x
  })
}
