import { groupBy, type MarkId } from '#core'

interface Edge {
  readonly from: MarkId
  readonly to: MarkId
}

/** A node's middle, in columns and rows. */
export interface Cell {
  readonly column: number
  readonly row: number
}

/** The sets of nodes that edges join, each in the order of `nodes`. */
function componentsOf(nodes: readonly MarkId[], edges: readonly Edge[]): MarkId[][] {
  const parents = new Map(nodes.map(node => [node, node]))
  const rootOf = (node: MarkId): MarkId => (parents.get(node) === node ? node : rootOf(parents.get(node)!))
  for (const { from, to } of edges) parents.set(rootOf(from), rootOf(to))
  return [...groupBy(nodes, rootOf).values()]
}

/** Peels off the nodes that nothing left points to, so that edges run downwards. A cycle is cut at its first node. */
function layersOf(nodes: readonly MarkId[], edges: readonly Edge[], columns: number): MarkId[][] {
  const left = new Set(nodes)
  const layers: MarkId[][] = []
  while (left.size > 0) {
    const free = [...left].filter(node => !edges.some(edge => edge.to === node && left.has(edge.from)))
    const layer = free.length > 0 ? free.slice(0, columns) : [...left].slice(0, 1)
    for (const node of layer) left.delete(node)
    layers.push(layer)
  }
  return layers
}

/** Lays a small graph out from the top down, at most `columns` wide, with unconnected parts side by side. */
export function layOutGraph(nodes: readonly MarkId[], edges: readonly Edge[], columns: number): Map<MarkId, Cell> {
  const cells = new Map<MarkId, Cell>()
  let [left, top, bottom] = [0, 0, 0]
  for (const component of componentsOf(nodes, edges)) {
    const layers = layersOf(component, edges, columns)
    const width = Math.max(...layers.map(layer => layer.length))
    if (left + width > columns) [left, top] = [0, bottom]
    for (const [row, layer] of layers.entries())
      for (const [i, node] of layer.entries())
        cells.set(node, { column: left + (width - layer.length) / 2 + i + 0.5, row: top + row })
    left += width
    bottom = Math.max(bottom, top + layers.length - 0.35)
  }
  return cells
}
