import { type ReactNode, type Ref, type RefObject, useImperativeHandle, useLayoutEffect, useMemo, useRef } from 'react'
import { isNode, type MarkId, type NodeMark, overlaps, rangesOf, type TextRange } from '#core'
import classes from './document-view.module.css'
import { edgeX, type Hit, hitTest } from './geometry.ts'
import { type Pointing, pressHandler, type Surface } from './pointer.ts'
import { type Look, Row } from './row.tsx'
import { textHeight } from './row-layout.ts'
import { type Content, useRows } from './use-rows.ts'
import { type Page, useTypesetting } from './use-typesetting.ts'

/** What only the view knows, because it depends on how the text is wrapped. */
export interface ViewHandle {
  /** The gap above or below `gap`, or at an end of its line. */
  gapToward(gap: number, toward: 'up' | 'down' | 'home' | 'end'): number
  /** The offset at which the first line on the screen starts. */
  firstVisible(): number
  isRightToLeft(gap: number): boolean
}

export interface DocumentViewProps extends Content, Omit<Look, 'schema' | 'isSuggestion'> {
  /** The accessible name of the text. */
  name: string
  /** A BCP 47 tag. It decides the forms of Chinese characters. */
  language?: string
  selection?: TextRange
  caret?: number
  /** The span whose edges can be dragged. */
  handles?: TextRange
  /** An offset to bring onto the screen whenever it changes. */
  reveal?: number
  /** Lets tags be dragged onto each other. */
  linking?: boolean
  onPoint?(pointing: Pointing): void
  /** Shown above and under the text, scrolling with it. */
  before?: ReactNode
  after?: ReactNode
  ref?: Ref<ViewHandle>
}

/** The innermost node at a character. */
export function nodeAt({ index }: Pick<Content, 'index'>, character: number | undefined): NodeMark | undefined {
  if (character === undefined) return undefined
  const place = { start: character, end: character + 1 }
  const size = ({ span }: NodeMark) => span.end - span.start
  const covering = [...index.values()].filter(isNode).filter(mark => rangesOf(mark.span).some(r => overlaps(r, place)))
  return covering.sort((a, b) => size(a) - size(b))[0]
}

interface RowsProps extends DocumentViewProps {
  page: Page
  scroller: RefObject<HTMLElement | null>
}

/** Bounds how long a row is held in view against someone who scrolls away. */
const settlingFrames = 30

function Rows({ page, scroller, ref, ...props }: RowsProps) {
  const { schema, focus, lit, isSuggestion, describe, answers, selection, caret, handles, reveal, index } = props
  const { lines } = page
  const { rows, rowOf, virtualizer, before, after } = useRows(page, props, scroller)
  const look = useMemo(
    () => ({ schema, focus, lit, isSuggestion, describe, answers }),
    [schema, focus, lit, isSuggestion, describe, answers],
  )
  const list = useRef<HTMLDivElement>(null)
  const band = useRef<SVGLineElement>(null)
  const drawn = () => Array.from(list.current!.querySelectorAll<HTMLElement>('[data-row]'))
  const numberOf = (element: HTMLElement | undefined) => Number(element?.dataset.row ?? 0)

  function hitAt({ clientX, clientY }: { clientX: number; clientY: number }): Hit {
    const elements = drawn()
    const element = elements.find(each => each.getBoundingClientRect().bottom > clientY) ?? elements.at(-1)!
    const { left, top } = element.getBoundingClientRect()
    const { line, layout } = rowOf(numberOf(element))
    const hit = hitTest(line, clientX - left)
    const y = clientY - top - layout.textTop
    return y >= -4 && y <= textHeight + 4 ? hit : { gap: hit.gap }
  }

  function linkable(id: MarkId | undefined, hit?: Hit) {
    const mark = id === undefined ? nodeAt(props, hit?.character) : index.get(id)
    return props.linking && isNode(mark) ? mark.id : undefined
  }

  const surface = useRef<Surface>(undefined)
  const pressed = useRef(false)
  useLayoutEffect(() => {
    surface.current = {
      scroller: scroller.current!,
      band: band.current!,
      hitAt,
      linkable,
      report: p => props.onPoint?.(p),
    }
  })
  const onPress = useMemo(() => pressHandler(() => surface.current!), [])

  useImperativeHandle(ref, () => ({
    gapToward(gap, toward) {
      const row = lines.rowAt(gap)
      const { line } = rowOf(row)
      if (toward === 'home' || toward === 'end') return toward === 'home' ? line.start : line.textEnd
      const next = row + (toward === 'up' ? -1 : 1)
      if (!lines.all[next]) return toward === 'up' ? line.start : line.textEnd
      const other = rowOf(next).line
      // The gap after a wrapped line is the start of the one that follows it.
      const last = lines.all[next + 1] ? other.end - 1 : other.end
      return Math.min(hitTest(other, edgeX(line, gap, 'start')).gap, last)
    },
    firstVisible() {
      const { top } = scroller.current!.getBoundingClientRect()
      return lines.all[numberOf(drawn().find(each => each.getBoundingClientRect().top >= top - 8))]!.start
    },
    isRightToLeft: gap => lines.all[lines.rowAt(gap)]!.rtl,
  }))

  useLayoutEffect(() => {
    if (reveal === undefined || pressed.current) return
    const row = lines.rowAt(reveal)
    let lastTop: number | undefined
    let framesLeft = settlingFrames
    // The rows of a long text get their true heights only as they are drawn, which can push this one out again.
    function bringIn() {
      const element = list.current!.querySelector(`[data-row="${row}"]`)
      if (element) element.scrollIntoView({ block: 'nearest' })
      else virtualizer.scrollToIndex(row, { align: 'center' })
      if (!virtualizer.options.enabled || pressed.current) return
      const top = element?.getBoundingClientRect().top
      const settled = top !== undefined && top === lastTop && !virtualizer.isScrolling
      lastTop = top
      if (!settled && framesLeft-- > 0) frame = requestAnimationFrame(bringIn)
    }
    // Scrolling forces a layout, which is left for the frame that would need it anyway.
    let frame = requestAnimationFrame(bringIn)
    return () => cancelAnimationFrame(frame)
  }, [reveal, lines, virtualizer])

  const inRow = (row: number, offset: number | undefined, bias = 0) =>
    offset !== undefined && lines.rowAt(offset + bias) === row ? offset : undefined
  return (
    <div
      ref={list}
      className={classes.rows}
      data-fading={lit && true}
      style={{ paddingTop: before, paddingBottom: after }}
      onPointerDown={event => {
        pressed.current = true
        addEventListener('pointerup', () => setTimeout(() => Object.assign(pressed, { current: false })), {
          once: true,
        })
        scroller.current!.focus({ preventScroll: true })
        onPress(event.nativeEvent)
      }}
      onMouseDownCapture={event => event.preventDefault()}
    >
      {rows.map(({ row, line, layout }) => (
        <Row
          key={row}
          row={row}
          line={line}
          layout={layout}
          look={look}
          selection={selection && overlaps(selection, line) ? selection : undefined}
          caret={inRow(row, caret)}
          startHandle={inRow(row, handles?.start)}
          endHandle={inRow(row, handles?.end, -1)}
        />
      ))}
      <svg className={classes.band} aria-hidden="true">
        <line ref={band} />
      </svg>
    </div>
  )
}

/** A text with its marks. It holds no state of its own but the scroll position, and without `onPoint` it only shows. */
export function DocumentView({ before, after, ...props }: DocumentViewProps & { documentKey?: string }) {
  const scroller = useRef<HTMLElement>(null)
  const { columnRef, textRef, labelRef, page } = useTypesetting(props.text.text)
  // Each document starts at its top.
  useLayoutEffect(() => {
    scroller.current!.scrollTop = 0
  }, [props.documentKey])
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and takes the editor's keys
    <section ref={scroller} className={classes.scroller} tabIndex={0} aria-label={props.name} data-document>
      <div ref={columnRef} className={classes.column} lang={props.language}>
        <div className={classes.rulers} aria-hidden="true">
          <div ref={textRef} className={classes.text} />
          <div ref={labelRef} className={classes.label} />
        </div>
        {before}
        {page && <Rows key={props.documentKey} page={page} scroller={scroller} {...props} />}
        {after}
      </div>
    </section>
  )
}
