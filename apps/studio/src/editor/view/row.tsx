import { memo } from 'react'
import { isSymmetric, type Mark, type MarkId, type Schema, type TextRange } from '#core'
import { labelStyle } from '../../ui/label-color.ts'
import classes from './document-view.module.css'
import { boxesOf, edgeX, type MeasuredLine } from './geometry.ts'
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

function stateOf({ focus, lit, isSuggestion, schema }: Look, marks: readonly Mark[]) {
  const shown = marks.find(mark => mark.id === focus) ?? marks.find(mark => lit?.has(mark.id)) ?? marks[0]!
  const attributes = {
    'data-kind': shown.kind,
    'data-state': shown.id === focus ? 'focus' : lit && (lit.has(shown.id) ? 'lit' : 'faded'),
    'data-suggested': isSuggestion(shown.id) || undefined,
  }
  return { shown, attributes, style: labelStyle(schema, shown.label) }
}

interface TagProps {
  marks: readonly Mark[]
  look: Look
  text: string
  place: { left: number; right: number; top: number }
}

function Tag({ marks, look, text, place: { left, right, top } }: TagProps) {
  const { shown, attributes, style } = stateOf(look, marks)
  // A role that serves several events goes through them, one for each click.
  const target = shown.id === look.focus ? marks[(marks.indexOf(shown) + 1) % marks.length]! : shown
  return (
    <div className={classes.tag} style={{ ...style, left, top, width: right - left }} {...attributes}>
      <button type="button" tabIndex={-1} data-mark={target.id} aria-label={look.describe(shown)} dir="auto">
        {text}
      </button>
      {look.answers && look.isSuggestion(shown.id) && (
        <span className={classes.answers}>
          <button type="button" tabIndex={-1} data-accept={shown.id} title={look.answers.accept} />
          <button type="button" tabIndex={-1} data-reject={shown.id} title={look.answers.reject} />
        </span>
      )}
    </div>
  )
}

function SpanShapes({
  span: { marks, boxes, barY, tag },
  textTop,
  look,
}: {
  span: PlacedSpan
  textTop: number
  look: Look
}) {
  const { attributes, style } = stateOf(look, marks)
  const bars = boxes.map(({ left, right }) => `M${left + 1},${barY}H${right - 1}`).join('')
  const tints = boxes.map(({ left, right }) => `M${left},${textTop}H${right}v${textHeight}H${left}z`).join('')
  const foot = tag && Math.max(tag.left + 6, Math.min(tag.anchor, tag.right - 6))
  return (
    <g style={style} {...attributes}>
      <path className={classes.tint} d={tints} />
      <path className={classes.bar} d={bars} />
      {tag && (
        <path
          className={classes.leader}
          d={`M${tag.anchor},${barY}L${foot},${tag.top + (tag.top < barY ? tagHeight : 0)}`}
        />
      )}
    </g>
  )
}

function ArcShapes({ arc: { mark, path, tips }, look }: { arc: PlacedArc; look: Look }) {
  const { attributes, style } = stateOf(look, [mark])
  const heads = tips.filter(tip => tip.node === mark.to || isSymmetric(look.schema, mark.label))
  return (
    <g style={style} {...attributes}>
      <path className={classes.arc} d={path} />
      <path className={classes.arrow} d={heads.map(({ x, y }) => `M${x},${y}l-3.5,-6h7z`).join('')} />
    </g>
  )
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
            <SpanShapes key={span.marks[0]!.id} span={span} textTop={textTop} look={look} />
          ))}
          {arcs.map(arc => (
            <ArcShapes key={arc.mark.id} arc={arc} look={look} />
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
      {spans.map(
        ({ marks, tag }) => tag && <Tag key={marks[0]!.id} marks={marks} look={look} text={tag.text} place={tag} />,
      )}
      {arcs.map(
        ({ mark, caption }) =>
          caption && (
            <Tag
              key={mark.id}
              marks={[mark]}
              look={look}
              text={caption.text}
              place={{ ...caption, top: caption.y - 7 }}
            />
          ),
      )}
    </div>
  )
})
