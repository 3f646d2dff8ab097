import { type CSSProperties, memo } from 'react'
import { isSymmetric, type Mark, type MarkId, type Schema, type TextRange } from '#core'
import { labelColor } from '../../ui/label-color.ts'
import classes from './document-view.module.css'
import { type Box, boxesOf, edgeX, type MeasuredLine } from './geometry.ts'
import { type PlacedArc, type PlacedSpan, type RowLayout, tagHeight, textHeight } from './row-layout.ts'

/** How marks are to be shown, apart from where. */
export interface Look {
  readonly schema: Schema
  readonly focus?: MarkId
  /** All other marks fade. */
  readonly lit?: ReadonlySet<MarkId>
  isSuggestion(id: MarkId): boolean
  /** What a screen reader says of a mark. */
  describe(mark: Mark): string
  /** The names of the two buttons on a suggestion. Without them it has none. */
  readonly answers?: { readonly accept: string; readonly reject: string }
}

/** Only plain values reach the parts of a row, so that an edit redraws just those that it changes. */
interface Style {
  kind: Mark['kind']
  color: string
  state: 'focus' | 'lit' | undefined
  suggested: boolean
}

const shownOf = ({ focus, lit }: Look, marks: readonly Mark[]) =>
  marks.find(mark => mark.id === focus) ?? marks.find(mark => lit?.has(mark.id)) ?? marks[0]!

const styleOf = ({ schema, focus, lit, isSuggestion }: Look, { id, kind, label }: Mark): Style => ({
  kind,
  color: labelColor(schema, label),
  state: id === focus ? 'focus' : lit?.has(id) ? 'lit' : undefined,
  suggested: isSuggestion(id),
})

const attributesOf = ({ kind, color, state, suggested }: Style, place?: CSSProperties) => ({
  'data-kind': kind,
  'data-state': state,
  'data-suggested': suggested || undefined,
  style: { '--label': color, ...place } as CSSProperties,
})

interface TagProps extends Style, Box {
  id: MarkId
  /** The mark that a click is for. */
  target: MarkId
  top: number
  text: string
  name: string
  answers: Look['answers']
}

const Tag = memo(function Tag({ id, target, left, right, top, text, name, answers, ...style }: TagProps) {
  return (
    <div className={classes.tag} {...attributesOf(style, { left, top, width: right - left })}>
      <button type="button" tabIndex={-1} data-mark={target} aria-label={name} dir="auto">
        {text}
      </button>
      {answers && style.suggested && (
        <span className={classes.answers}>
          <button type="button" tabIndex={-1} data-accept={id} title={answers.accept} />
          <button type="button" tabIndex={-1} data-reject={id} title={answers.reject} />
        </span>
      )}
    </div>
  )
})

function tagOf(look: Look, marks: readonly Mark[], { left, right, top, text }: Box & { top: number; text: string }) {
  const shown = shownOf(look, marks)
  // A role that serves several events goes through them, one for each click.
  const target = shown.id === look.focus ? marks[(marks.indexOf(shown) + 1) % marks.length]! : shown
  const identity = { id: shown.id, target: target.id, name: look.describe(shown), answers: look.answers }
  return <Tag key={marks[0]!.id} {...identity} {...{ left, right, top, text }} {...styleOf(look, shown)} />
}

/** Each is an SVG path. */
type Paths = Partial<Record<'tint' | 'bar' | 'leader' | 'arc' | 'arrow', string>>

const Shapes = memo(function Shapes({ kind, color, state, suggested, ...paths }: Style & Paths) {
  return (
    <g {...attributesOf({ kind, color, state, suggested })}>
      {Object.entries(paths).map(([name, path]) => path && <path key={name} className={classes[name]} d={path} />)}
    </g>
  )
})

function spanPaths({ boxes, barY, tag }: PlacedSpan, textTop: number): Paths {
  const foot = tag && Math.max(tag.left + 6, Math.min(tag.anchor, tag.right - 6))
  return {
    tint: boxes.map(({ left, right }) => `M${left},${textTop}H${right}v${textHeight}H${left}z`).join(''),
    bar: boxes.map(({ left, right }) => `M${left + 1},${barY}H${right - 1}`).join(''),
    leader: tag && `M${tag.anchor},${barY}L${foot},${tag.top + (tag.top < barY ? tagHeight : 0)}`,
  }
}

function arcPaths({ mark, path, tips }: PlacedArc, schema: Schema): Paths {
  const heads = tips.filter(tip => tip.node === mark.to || isSymmetric(schema, mark.label))
  return { arc: path, arrow: heads.map(({ x, y }) => `M${x},${y}l-3.5,-6h7z`).join('') }
}

interface Props {
  row: number
  line: MeasuredLine
  layout: RowLayout
  look: Look
  /** Each of these is given only to the rows that it touches. */
  selection?: TextRange
  caret?: number
  startHandle?: number
  endHandle?: number
}

export const Row = memo(function Row({ row, line, layout, look, selection, caret, startHandle, endHandle }: Props) {
  const { height, textTop, spans, arcs } = layout
  const atText = (left: number, width?: number) => ({ left, width, top: textTop, height: Math.min(height, textHeight) })
  const handle = (edge: 'start' | 'end', offset: number | undefined) =>
    offset !== undefined && (
      <div className={classes.handle} style={atText(edgeX(line, offset, edge))}>
        <span data-edge={edge} />
      </div>
    )
  return (
    <div className={classes.row} style={{ height }} data-row={row}>
      {(spans.length > 0 || arcs.length > 0) && (
        <svg className={classes.shapes} aria-hidden="true">
          {spans.map(span => (
            <Shapes
              key={span.marks[0]!.id}
              {...spanPaths(span, textTop)}
              {...styleOf(look, shownOf(look, span.marks))}
            />
          ))}
          {arcs.map(arc => (
            <Shapes key={arc.mark.id} {...arcPaths(arc, look.schema)} {...styleOf(look, arc.mark)} />
          ))}
        </svg>
      )}
      {selection &&
        boxesOf(line, selection).map(({ left, right }) => (
          <div key={left} className={classes.selection} style={atText(left, right - left)} data-selection />
        ))}
      <div className={classes.text} style={{ top: textTop }} dir={line.rtl ? 'rtl' : 'ltr'} data-start={line.start}>
        {line.text}
      </div>
      {caret !== undefined && <div className={classes.caret} style={atText(edgeX(line, caret, 'start'))} data-caret />}
      {handle('start', startHandle)}
      {handle('end', endHandle)}
      {spans.map(({ marks, tag }) => tag && tagOf(look, marks, tag))}
      {arcs.map(({ mark, caption }) => caption && tagOf(look, [mark], { ...caption, top: caption.y - 7 }))}
    </div>
  )
})
