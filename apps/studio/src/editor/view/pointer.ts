import type { MarkId } from '#core'
import type { Hit } from './geometry.ts'

/** What the mouse did, in terms of the text and its marks. */
export type Pointing =
  /** A drag over the text, under way. `anchor` is absent when an edge of the focused span is being dragged. */
  | { readonly is: 'drag'; readonly anchor?: number; readonly head: number; readonly exact: boolean }
  | { readonly is: 'drop' }
  | { readonly is: 'grab'; readonly edge: 'start' | 'end' }
  | { readonly is: 'text'; readonly hit: Hit; readonly double: boolean; readonly extend: boolean }
  | { readonly is: 'mark'; readonly id: MarkId; readonly double: boolean }
  | { readonly is: 'connect'; readonly from: MarkId; readonly to: MarkId }
  | { readonly is: 'accept' | 'reject'; readonly id: MarkId }

interface Point {
  readonly clientX: number
  readonly clientY: number
}

export interface Surface {
  readonly scroller: HTMLElement
  /** The line that follows the mouse while a link is being drawn. */
  readonly band: SVGLineElement
  hitAt(point: Point): Hit
  /** The node that a drag from or to the mark would link. */
  linkable(id: MarkId | undefined, hit?: Hit): MarkId | undefined
  report(pointing: Pointing): void
}

const slack = 4
const scrollZone = 24

const dataAt = (target: EventTarget | null, name: string) =>
  (target instanceof Element && target.closest(`[data-${name}]`)?.getAttribute(`data-${name}`)) || undefined

/** Follows a press until its release, scrolling when it nears an edge. `moved` is false for a plain click. */
function follow(
  scroller: HTMLElement,
  start: PointerEvent,
  onMove: (event: PointerEvent) => void,
  onEnd: (event: PointerEvent, moved: boolean) => void,
) {
  const stop = new AbortController()
  const options = { signal: stop.signal }
  let last: PointerEvent | undefined
  let frame = requestAnimationFrame(function scrollAtEdge() {
    const { top, bottom } = scroller.getBoundingClientRect()
    const y = last?.clientY ?? (top + bottom) / 2
    scroller.scrollTop += (Math.max(0, y - bottom + scrollZone) - Math.max(0, top + scrollZone - y)) / 3
    frame = requestAnimationFrame(scrollAtEdge)
  })
  const move = (event: PointerEvent) => {
    if (!last && Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < slack) return
    last = event
    onMove(event)
  }
  const end = (event: PointerEvent) => {
    stop.abort()
    cancelAnimationFrame(frame)
    if (event.type === 'pointerup') onEnd(event, last !== undefined)
  }
  addEventListener('pointermove', move, options)
  addEventListener('pointerup', end, options)
  addEventListener('pointercancel', end, options)
  scroller.addEventListener('scroll', () => last && onMove(last), options)
}

function pressTag(surface: () => Surface, press: PointerEvent, id: MarkId, double: boolean) {
  const { scroller, band, linkable } = surface()
  const from = linkable(id)
  const top = scroller.scrollTop
  const draw = ({ clientX, clientY }: Point) => {
    const ends = { x1: press.clientX, y1: press.clientY + top - scroller.scrollTop, x2: clientX, y2: clientY }
    for (const [name, value] of Object.entries(ends)) band.setAttribute(name, String(value))
    band.parentElement!.style.display = 'block'
  }
  follow(scroller, press, from ? draw : () => undefined, (event, moved) => {
    band.parentElement!.style.display = ''
    const under = dataAt(document.elementFromPoint(event.clientX, event.clientY), 'mark')
    const to = moved ? surface().linkable(under, surface().hitAt(event)) : undefined
    if (from && to && to !== from) surface().report({ is: 'connect', from, to })
    else surface().report({ is: 'mark', id, double: double && !moved })
  })
}

function pressText(surface: () => Surface, press: PointerEvent, double: boolean) {
  const edge = dataAt(press.target, 'edge') as 'start' | 'end' | undefined
  const hit = surface().hitAt(press)
  let grabbed = false
  const drag = (event: PointerEvent) => {
    if (edge && !grabbed) surface().report({ is: 'grab', edge })
    grabbed = true
    const head = surface().hitAt(event).gap
    surface().report({ is: 'drag', anchor: edge ? undefined : hit.gap, head, exact: event.altKey })
  }
  follow(surface().scroller, press, drag, (event, moved) => {
    if (moved) drag(event)
    surface().report(moved ? { is: 'drop' } : { is: 'text', hit, double, extend: event.shiftKey })
  })
}

/**
 * Makes the handler of presses on a document. The browser's own selection is never used: offsets come from the
 * measured lines, so they do not depend on what is on the screen at the time.
 */
export function pressHandler(surface: () => Surface): (press: PointerEvent) => void {
  let previous: PointerEvent | undefined
  return press => {
    if (press.button !== 0) return
    const double =
      previous !== undefined &&
      press.timeStamp - previous.timeStamp < 400 &&
      Math.hypot(press.clientX - previous.clientX, press.clientY - previous.clientY) < slack
    previous = press
    for (const is of ['accept', 'reject'] as const) {
      const id = dataAt(press.target, is)
      if (id) return surface().report({ is, id })
    }
    const id = dataAt(press.target, 'mark')
    if (id) pressTag(surface, press, id, double)
    else pressText(surface, press, double)
  }
}
