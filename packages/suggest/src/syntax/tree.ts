/**
 * Eisner's algorithm: the heads in the best tree that has one root and no crossing arcs. `score(word, word)` is that
 * of being the root, and the root is its own head in the result.
 */
export function bestTree(count: number, score: (word: number, head: number) => number): number[] {
  // Each table is by a stretch's head and its other end, which may lie on either side. A `whole` stretch holds all that
  // its head governs on that side, and an `arc` is the stretch under the arc between its ends.
  const table = () => ({ best: new Float64Array(count * count), middle: new Int32Array(count * count) })
  const [whole, arc] = [table(), table()]
  const at = (head: number, end: number) => head * count + end

  function choose(into: typeof whole, cell: number, from: number, to: number, value: (middle: number) => number) {
    for (let middle = from; middle <= to; middle++) {
      const found = value(middle)
      if (middle > from && found <= into.best[cell]!) continue
      into.best[cell] = found
      into.middle[cell] = middle
    }
  }
  for (let width = 1; width < count; width++) {
    for (let left = 0, right = width; right < count; left++, right++) {
      const [rightwards, leftwards] = [at(left, right), at(right, left)]
      choose(arc, rightwards, left, right - 1, i => whole.best[at(left, i)]! + whole.best[at(right, i + 1)]!)
      arc.middle[leftwards] = arc.middle[rightwards]!
      arc.best[leftwards] = arc.best[rightwards]! + score(left, right)
      arc.best[rightwards]! += score(right, left)
      choose(whole, rightwards, left + 1, right, i => arc.best[at(left, i)]! + whole.best[at(i, right)]!)
      choose(whole, leftwards, left, right - 1, i => arc.best[at(right, i)]! + whole.best[at(i, left)]!)
    }
  }

  const heads = Array.from({ length: count }, (_, word) => word)
  function follow(head: number, end: number) {
    if (head === end) return
    const word = whole.middle[at(head, end)]!
    const middle = arc.middle[at(head, word)]!
    heads[word] = head
    follow(Math.min(head, word), middle)
    follow(Math.max(head, word), middle + 1)
    follow(word, end)
  }
  const asRoot = heads.map(word => score(word, word) + whole.best[at(word, 0)]! + whole.best[at(word, count - 1)]!)
  const root = asRoot.indexOf(Math.max(...asRoot))
  follow(root, 0)
  follow(root, count - 1)
  return heads
}
