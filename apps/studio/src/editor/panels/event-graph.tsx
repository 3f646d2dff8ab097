import { useDeferredValue } from 'react'
import { isOpenSuggestion, isSymmetric, labelName, marksOf, type Review } from '#core'
import { labelStyle } from '../../ui/label-color.ts'
import { useEditor, useEditorState } from '../context.ts'
import { describeMark, wordsOf } from '../describe.ts'
import { eventOf } from '../model/choices.ts'
import { type Cell, layOutGraph } from '../model/graph-layout.ts'
import { inReadingOrder } from '../model/reading.ts'
import { excerpt } from '../model/text-units.ts'
import { useText } from '../strings.ts'
import classes from './side-panel.module.css'

const columns = 3
const columnWidth = 96
const rowHeight = 64
const nodeHeight = 24
const mostEdges = 40

/** The relations between events: all of them, or in a long document those around the focus. */
function edgesToShow(review: Review, focus: string | undefined) {
  const relations = marksOf([...review.index.values()], 'relation')
  const all = inReadingOrder(
    review,
    relations.filter(mark => review.index.get(mark.from)!.kind === 'event'),
  )
  const at = all.findIndex(mark => [mark.id, mark.from, mark.to].includes(focus ?? ''))
  const first = Math.max(0, Math.min(at - mostEdges / 2, all.length - mostEdges))
  return { edges: all.slice(first, first + mostEdges), total: all.length }
}

const pointOf = ({ column, row }: Cell) => ({ x: column * columnWidth, y: row * rowHeight + nodeHeight })

/** An edge that does not simply go one row down swings out, to clear the nodes and edges in its way. */
function curve(from: Cell, to: Cell, repeat: number) {
  const [a, b] = [pointOf(from), pointOf(to)]
  const down = Math.sign(b.y - a.y) || 1
  const direct = Math.round(to.row - from.row) === 1
  const swing = (direct ? 0 : 84 * (a.x + b.x > columns * columnWidth ? -1 : 1)) + repeat * 56
  const [y1, y2] = [a.y + (down * nodeHeight) / 2, b.y - (down * nodeHeight) / 2]
  const [x, y] = [(a.x + b.x) / 2, (y1 + y2) / 2]
  return { path: `M${a.x},${y1}Q${x + swing},${y} ${b.x},${y2}`, x: x + swing / 2, y }
}

export function EventGraph() {
  const t = useText()
  const editor = useEditor()
  const { review, text, tool } = useDeferredValue(useEditorState(state => state))
  const { schema, index } = review
  const focus = eventOf(review, tool.focus)?.id ?? tool.focus
  const { edges, total } = edgesToShow(review, focus)
  if (total === 0) return <p className={classes.empty}>{t('graphEmpty')}</p>

  const ends = new Set(edges.flatMap(edge => [edge.from, edge.to]))
  const nodes = inReadingOrder(
    review,
    Array.from(ends, id => index.get(id)!),
  )
  const cells = layOutGraph(
    nodes.map(node => node.id),
    edges,
    columns,
  )
  const height = Math.max(...Array.from(cells.values(), cell => pointOf(cell).y)) + nodeHeight
  const drawn = edges.map((edge, i) => {
    const repeat = edges.slice(0, i).filter(each => each.from === edge.from && each.to === edge.to).length
    return { edge, ...curve(cells.get(edge.from)!, cells.get(edge.to)!, repeat) }
  })
  const button = (mark: (typeof nodes)[number], { x, y }: { x: number; y: number }, words: string) => (
    <button
      key={mark.id}
      type="button"
      style={{ ...labelStyle(schema, mark.label), left: x, top: y }}
      title={describeMark(review, text, mark)}
      aria-current={mark.id === focus}
      data-kind={mark.kind}
      data-suggested={isOpenSuggestion(review, mark.id) || undefined}
      onClick={() => editor.input({ is: 'point', id: mark.id })}
    >
      {words}
    </button>
  )
  return (
    <div className={classes.scrolling}>
      {total > edges.length && <p className={classes.empty}>{t('graphPart', { shown: edges.length, total })}</p>}
      <div className={classes.graph} style={{ width: columns * columnWidth, height }}>
        <svg aria-hidden="true">
          <marker id="graph-arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto">
            <path d="M0,0L8,4L0,8z" />
          </marker>
          {drawn.map(({ edge, path }) => (
            <path
              key={edge.id}
              d={path}
              style={labelStyle(schema, edge.label)}
              strokeDasharray={isOpenSuggestion(review, edge.id) ? '4 3' : undefined}
              markerEnd={isSymmetric(schema, edge.label) ? undefined : 'url(#graph-arrow)'}
            />
          ))}
        </svg>
        {nodes.map(node => button(node, pointOf(cells.get(node.id)!), wordsOf(review, text, node, 16)))}
        {drawn.map(({ edge, ...middle }) => button(edge, middle, excerpt(labelName(schema, edge.label), 14)))}
      </div>
    </div>
  )
}
