import fc from 'fast-check'
import { expect, test } from 'vitest'
import { strandedWord } from '#core'
import { bestTree } from '../src/syntax/tree.ts'

const count = 5

function isProjectiveTree(heads) {
  const arcs = heads.map((head, word) => (head === word ? [-1, word] : [Math.min(head, word), Math.max(head, word)]))
  return (
    arcs.filter(([left]) => left < 0).length === 1 &&
    strandedWord(heads.map((head, word) => ({ head: head === word ? -1 : head }))) < 0 &&
    !arcs.some(([a, b]) => arcs.some(([c, d]) => a < c && c < b && b < d))
  )
}

const trees = Array.from({ length: count ** count }, (_, code) =>
  [...code.toString(count).padStart(count, '0')].map(Number),
).filter(isProjectiveTree)

test('the tree is the best of all that have one root and no crossing arcs', () => {
  const scoreLists = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: count ** 2, maxLength: count ** 2 })
  fc.assert(
    fc.property(scoreLists, scores => {
      const score = (word, head) => scores[word * count + head]
      const worth = heads => heads.reduce((sum, head, word) => sum + score(word, head), 0)
      const found = bestTree(count, score)
      expect(isProjectiveTree(found)).toBe(true)
      expect(worth(found)).toBe(Math.max(...trees.map(worth)))
    }),
  )
})
