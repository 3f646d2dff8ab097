import { Graph as Layered, layout } from '@dagrejs/dagre'
import { type KeyboardEvent, useMemo } from 'react'
import type { Graph, Term } from '#api'
import { findLabel, isSymmetric, labelName, type Schema } from '#core'
import { useSchema } from '../api/project.ts'
import { labelColor } from '../ui/label-color.ts'
import type { Question } from './evidence-dialog.tsx'
import classes from './graph.module.css'
import { shortened, textWidth } from './text-width.ts'

const neutral = '#8a8f9c'
const longestText = 190
const usualWidth = 1100
/** Any smaller and the text cannot be read, so the drawing scrolls instead. */
const leastScale = 0.8

type Point = { x: number; y: number }
type Box = Point & { width: number; height: number }

const nameOf = (schema: Schema, { label, name }: Term) => name ?? labelName(schema, label!)

/** Lays the graph out in columns, with arrows mostly from left to right and a place of its own for every caption. */
function arrange(schema: Schema, { nodes, edges }: Graph, ranksep: number) {
  const layered = new Layered({ multigraph: true })
  layered.setGraph({ rankdir: 'LR', nodesep: 12, edgesep: 10, ranksep, marginx: 8, marginy: 8 })
  const boxes = nodes.map((node, i) => {
    const title = shortened(nameOf(schema, node), 13, longestText)
    const type =
      node.label && node.name !== null ? `${shortened(labelName(schema, node.label), 11, longestText)} · ` : ''
    const aside = type + node.count.toLocaleString('en')
    const box = { x: 0, y: 0, width: Math.max(textWidth(title, 13), textWidth(aside, 11)) + 24, height: 40 }
    layered.setNode(String(i), box)
    return { node, title, aside, box }
  })
  const arrows = edges.map((edge, i) => {
    const caption = `${shortened(labelName(schema, edge.label), 11, longestText)} ${edge.count.toLocaleString('en')}`
    const route = {
      x: 0,
      y: 0,
      width: textWidth(caption, 11) + 8,
      height: 16,
      labelpos: 'c' as const,
      points: [] as Point[],
    }
    layered.setEdge(String(edge.from), String(edge.to), route, String(i))
    return { edge, caption, route }
  })
  layout(layered)
  const { width, height } = layered.graph() as Box
  return { boxes, arrows, width, height }
}

/** Lines are easier to follow between columns that are far apart, so they are if the page has the room. */
function arrangeToFit(schema: Schema, graph: Graph) {
  const roomy = arrange(schema, graph, 160)
  return roomy.width <= usualWidth ? roomy : arrange(schema, graph, 64)
}

/** Leaves each point level, so that a line meets its caption and its boxes from the side. */
function curveThrough(points: readonly Point[]): string {
  const bends = points.slice(1).map((to, i) => {
    const from = points[i]!
    const middle = (from.x + to.x) / 2
    return `C${middle} ${from.y} ${middle} ${to.y} ${to.x} ${to.y}`
  })
  return `M${points[0]!.x} ${points[0]!.y}${bends.join('')}`
}

/** From the side of one box, through the layout's points, to the side of the other. */
function pathOf(from: Box, to: Box, route: Box & { points: Point[] }): string {
  if (from === to) {
    const edge = from.y + from.height / 2
    return `M${from.x - 12} ${edge}Q${route.x - route.width} ${route.y} ${route.x} ${route.y}Q${route.x + route.width} ${route.y} ${from.x + 12} ${edge}`
  }
  const halfCaption = (Math.sign(to.x - from.x) * route.width) / 2
  const inner = route.points
    .slice(1, -1)
    .flatMap(({ x, y }) => (x === route.x ? [x - halfCaption, x + halfCaption] : [x]).map(at => ({ x: at, y })))
  const sideOf = (box: Box, towards: Point) => ({
    x: box.x + (Math.sign(towards.x - box.x) * box.width) / 2,
    y: box.y + Math.tanh((towards.y - box.y) / 90) * box.height * 0.35,
  })
  return curveThrough([sideOf(from, inner[0]!), ...inner, sideOf(to, inner.at(-1)!)])
}

const cornerOf = ({ x, y, width, height }: Box) => ({ x: x - width / 2, y: y - height / 2, width, height })

export function GraphDrawing({ name, graph, ask }: { name: string; graph: Graph; ask(question: Question): void }) {
  const schema = useSchema()
  const { boxes, arrows, width, height } = useMemo(() => arrangeToFit(schema, graph), [schema, graph])
  const button = (question: Question) => ({
    role: 'button',
    tabIndex: 0,
    'aria-label': question.title,
    onClick: () => ask(question),
    onKeyDown: (event: KeyboardEvent) => event.key === 'Enter' && ask(question),
  })
  const termOf = ({ label, name }: Term) => ({ label, name })
  const isRelation = (label: string) => findLabel(schema, label)?.kind === 'relation'
  return (
    <div className={classes.scroller}>
      <svg
        className={classes.drawing}
        aria-label={name}
        viewBox={`0 0 ${width} ${height}`}
        style={{ width: `clamp(${leastScale * width}px, 100%, ${width}px)` }}
      >
        <marker
          id="arrowhead"
          viewBox="0 0 8 8"
          refX={8}
          refY={4}
          markerWidth={8}
          markerHeight={8}
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0L8 4L0 8z" fill={neutral} />
        </marker>
        {arrows.map(({ edge, caption, route }) => {
          const [from, to] = [boxes[edge.from]!, boxes[edge.to]!]
          const path = pathOf(from.box, to.box, route)
          const question = {
            title: `${nameOf(schema, from.node)} → ${labelName(schema, edge.label)} → ${nameOf(schema, to.node)}`,
            subject: { link: edge.label, from: termOf(from.node), to: termOf(to.node) },
          }
          return (
            <g key={`${edge.from} ${edge.to} ${edge.label}`} {...button(question)}>
              <path d={path} fill="none" stroke="#000" strokeOpacity={0} strokeWidth={12} />
              <path
                className={classes.stroke}
                d={path}
                fill="none"
                stroke={isRelation(edge.label) ? labelColor(schema, edge.label) : neutral}
                strokeWidth={Math.min(4, 1 + Math.log10(edge.count)) * (isRelation(edge.label) ? 1 : 0.7)}
                markerEnd={isSymmetric(schema, edge.label) ? undefined : 'url(#arrowhead)'}
              />
              <rect className={classes.backing} {...cornerOf(route)} rx={4} />
              <text
                x={route.x}
                y={route.y}
                fontSize={11}
                {...(isRelation(edge.label) ? { fontWeight: 600 } : { className: classes.aside })}
              >
                {caption}
              </text>
            </g>
          )
        })}
        {boxes.map(({ node, title, aside, box }) => {
          const color = node.label ? labelColor(schema, node.label) : neutral
          const shape = { ...cornerOf(box), rx: node.label && findLabel(schema, node.label)?.kind === 'event' ? 4 : 20 }
          const question = { title: nameOf(schema, node), subject: { node: termOf(node) }, name: node.name }
          return (
            <g key={JSON.stringify(termOf(node))} {...button(question)}>
              <title>{question.title}</title>
              <rect className={classes.backing} {...shape} />
              <rect
                className={classes.stroke}
                {...shape}
                fill={color}
                fillOpacity={0.14}
                stroke={color}
                strokeWidth={1.2}
              />
              <text x={box.x} y={box.y - 7} fontSize={13} fontWeight={600}>
                {title}
              </text>
              <text x={box.x} y={box.y + 10} fontSize={11} className={classes.aside}>
                {aside}
              </text>
            </g>
          )
        })}
      </svg>
    </div>
  )
}
