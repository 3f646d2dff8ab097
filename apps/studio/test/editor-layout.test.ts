import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { indexMarks, indexText, type Mark } from '#core'
import { layOutGraph } from '../src/editor/model/graph-layout.ts'
import { type Box, boxesOf, hitTest, type MeasuredLine } from '../src/editor/view/geometry.ts'
import { breakLines, type Line } from '../src/editor/view/lines.ts'
import { layOutRow } from '../src/editor/view/row-layout.ts'
import { sortIntoRows } from '../src/editor/view/scene.ts'

const wrap = (text: string, width: number) => breakLines(text, width, () => 1).all.map(line => line.text)

describe('breaking lines', () => {
  test('English breaks between words, and keeps every space', () => {
    expect(wrap('Hail  fell on the farm.', 10)).toEqual(['Hail  fell ', 'on the ', 'farm.'])
  })

  test('Chinese breaks between words, but punctuation stays with its words', () => {
    expect([...wrap('发生地震，', 3), ...wrap('工人“受伤”。', 5)]).toEqual(['发生', '地震，', '工人', '“受伤”。'])
  })

  test('every kind of line break ends a line, and blank lines are kept', () => {
    expect(wrap('a\r\n\r\nb\rc\n', 10)).toEqual(['a', '', 'b', 'c'])
  })

  test('a paragraph runs in the direction of its first letter', () => {
    expect(breakLines('1 زلزال a\nb زلزال', 20, () => 1).all.map(line => line.rtl)).toEqual([true, false])
  })

  test('lines tile any text, in code points', () => {
    const pieces = fc.constantFrom('a', 'word', ' ', '\n', '\r\n', '震', '，', '“', '𠮷', '😀', '👩‍🌾', 'e\u0301', '\t')
    fc.assert(
      fc.property(
        fc.string({ unit: pieces, maxLength: 60, size: 'max' }),
        fc.integer({ min: 1, max: 12 }),
        (raw, width) => {
          const text = indexText(raw)
          const { all, rowAt } = breakLines(raw, width, () => 1)
          expect(all.map(line => text.slice(line)).join('')).toBe(raw)
          for (const [row, line] of all.entries()) {
            expect(line.text).toBe(text.slice({ start: line.start, end: line.textEnd }))
            expect(line.textEnd - line.start).toBeLessThanOrEqual(width + 1)
            expect(rowAt(line.start)).toBe(row)
          }
        },
      ),
    )
  })
})

const em = 18
const measure = (line: Line): MeasuredLine => ({
  ...line,
  glyphs: Array.from(line.text, (_, i) => ({ left: i * em, right: (i + 1) * em, rtl: false })),
})

describe('finding characters', () => {
  // "ab" runs rightwards; the two letters after it run leftwards.
  const mixed: MeasuredLine = {
    ...{ start: 10, end: 14, textEnd: 14, text: 'abאב', rtl: false },
    glyphs: [0, 1, 3, 2].map((at, i) => ({ left: at * 10, right: at * 10 + 10, rtl: i > 1 })),
  }

  test('a range across a change of direction is drawn in two parts', () => {
    expect(boxesOf(mixed, { start: 11, end: 13 })).toEqual([
      { left: 10, right: 20 },
      { left: 30, right: 40 },
    ])
  })

  test('the right half of a right-to-left letter is the gap before it', () => {
    expect([8, 38, 22].map(x => hitTest(mixed, x).gap)).toEqual([11, 12, 14])
  })
})

const apart = (a: Box, b: Box) => a.right <= b.left + 0.01 || b.right <= a.left + 0.01

test('no two tags or captions collide, and no two relations share a track', () => {
  const width = 40 * em
  const lines = breakLines('字'.repeat(200), width, () => em)
  const spans = fc.array(fc.tuple(fc.nat(190), fc.integer({ min: 1, max: 9 })), {
    minLength: 2,
    maxLength: 50,
    size: 'max',
  })
  const pairs = fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 30, size: 'max' })
  fc.assert(
    fc.property(spans, pairs, (ranges, links) => {
      const nodes = ranges.map(
        ([start, size], i): Mark => ({ kind: 'event', id: `n${i}`, label: 'x', span: { start, end: start + size } }),
      )
      const relations = links
        .map(
          ([a, b], i) =>
            ({
              kind: 'relation',
              id: `r${i}`,
              label: 'x',
              from: `n${a % nodes.length}`,
              to: `n${b % nodes.length}`,
            }) as const,
        )
        .filter(mark => mark.from !== mark.to)
      const rows = sortIntoRows(lines, indexMarks([...nodes, ...relations]), () => false)
      const sized = () => ({ text: 'x', width: 70 })
      const tips: string[] = []
      let tagCount = 0
      for (const [row, content] of rows) {
        const layout = layOutRow({
          row,
          width,
          content,
          line: measure(lines.all[row]!),
          tagOf: sized,
          captionOf: sized,
        })
        const tags = layout.spans.flatMap(span => span.tag ?? [])
        const labels = [
          ...tags,
          ...layout.arcs.flatMap(({ caption }) => (caption ? { ...caption, top: caption.y - 7 } : [])),
        ]
        const collides = labels.some((a, i) =>
          labels.slice(0, i).some(b => Math.abs(a.top - b.top) < 14 && !apart(a, b)),
        )
        expect(collides).toBe(false)
        expect(labels.every(label => label.top >= 0 && label.top < layout.textTop)).toBe(true)
        const tracks = content.routes.flatMap(({ track }) => (track ? `${track.side}${track.lane}` : []))
        expect(new Set(tracks).size).toBe(tracks.length)
        tagCount += tags.length
        tips.push(...layout.arcs.flatMap(arc => arc.tips.map(tip => `${arc.mark.id} ${tip.node}`)))
      }
      expect(tagCount).toBe(nodes.length)
      expect(tips.sort()).toEqual(relations.flatMap(({ id, from, to }) => [`${id} ${from}`, `${id} ${to}`]).sort())
    }),
  )
})

test('the graph gives every node a place of its own, even with cycles', () => {
  const nodes = [...'abcdefghij']
  const node = fc.constantFrom(...nodes)
  fc.assert(
    fc.property(fc.array(fc.record({ from: node, to: node }), { maxLength: 14 }), edges => {
      const cells = [...layOutGraph(nodes, edges, 3).values()]
      expect(cells).toHaveLength(nodes.length)
      const close = cells.some((a, i) =>
        cells.slice(0, i).some(b => Math.abs(a.column - b.column) < 1 && Math.abs(a.row - b.row) < 0.6),
      )
      expect(close).toBe(false)
    }),
  )
})
