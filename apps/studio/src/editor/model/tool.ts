import {
  addMark,
  fillerFor,
  findSlot,
  type Gesture,
  isNode,
  type LabelId,
  type MarkId,
  type NodeMark,
  rangesOf,
  respan,
  type Span,
  slotAccepts,
  spanKey,
  spanOfRanges,
  type TextRange,
} from '#core'
import { type Choice, choicesFor, eventOf, type Subject, type Work } from './choices.ts'
import { spanOf } from './gestures.ts'
import { snapRange } from './text-units.ts'

/** Two gaps between characters. `head` is the one that moves; when they are equal, this is a caret. */
export interface Selection {
  readonly anchor: number
  readonly head: number
  /** Do not snap to words. */
  readonly exact: boolean
}

/** What the next selection or click is for. */
export type Mode =
  | { readonly is: 'idle' }
  | { readonly is: 'picking'; readonly subject: Subject }
  | { readonly is: 'filling'; readonly event: MarkId; readonly role: LabelId }
  | { readonly is: 'linking'; readonly from: MarkId; readonly target?: MarkId }
  | { readonly is: 'reselecting'; readonly id: MarkId; readonly fragment: boolean }

export interface Tool {
  readonly mode: Mode
  readonly focus?: MarkId
  readonly selection?: Selection
}

export const idle: Mode = { is: 'idle' }

export type Input =
  /** The selection is under way. */
  | { readonly is: 'select'; readonly selection: Selection }
  /** The mouse was released on a selection, or Enter was pressed. */
  | { readonly is: 'confirm' }
  | { readonly is: 'escape' }
  /** A click on a mark or, without `id`, on bare text. */
  | { readonly is: 'point'; readonly id?: MarkId; readonly gap?: number }
  | { readonly is: 'connect'; readonly from: MarkId; readonly to: MarkId }
  /** One edge of the focused span is dragged; `confirm` ends the drag. */
  | { readonly is: 'grab'; readonly edge: 'start' | 'end' }
  | { readonly is: 'choose'; readonly choice: Choice }
  | { readonly is: 'enter'; readonly mode: Mode }

export interface Step {
  readonly tool: Tool
  readonly gesture?: Gesture
  /** The schema allows nothing for what was asked. */
  readonly nothingFits?: boolean
}

export const selectedRange = ({ text }: Pick<Work, 'text'>, { selection }: Tool): TextRange | undefined =>
  selection && snapRange(text, selection.anchor, selection.head, selection.exact)

const caretAt = (gap: number): Selection => ({ anchor: gap, head: gap, exact: false })

/** At rest, with the caret where the selection ended. */
const resting = ({ selection }: Tool, focus: MarkId | undefined): Tool => ({
  mode: idle,
  focus,
  selection: selection && caretAt(Math.max(selection.anchor, selection.head)),
})

function choose(tool: Tool, choice: Choice): Step {
  const { gesture, focus = tool.focus } = choice.make()
  return { tool: resting(tool, focus), gesture }
}

function pick(work: Work, tool: Tool, subject: Subject): Step {
  const choices = choicesFor(work, subject)
  if (choices.length === 0) return { tool: resting(tool, tool.focus), nothingFits: true }
  if (choices.length === 1 && subject.is === 'link') return choose(tool, choices[0]!)
  return { tool: { ...tool, mode: { is: 'picking', subject } } }
}

function fill(work: Work, tool: Tool, { event, role }: Extract<Mode, { is: 'filling' }>, what: Span | NodeMark): Step {
  const { review } = work
  const slot = findSlot(review.schema, review.index.get(event)!.label, role)
  const asNode = 'kind' in what && slot && slotAccepts(review.schema, slot, what.label)
  const filler = asNode ? { ref: what.id } : fillerFor(review, event, role, 'kind' in what ? what.span : what)
  const gesture = addMark(review, { kind: 'argument', id: work.newId(), label: role, event, filler })
  return { tool: resting(tool, event), gesture }
}

/** `span` with its outer edges moved to those of `range`, keeping the gaps between the fragments that remain. */
function stretched(span: Span, range: TextRange): Span {
  const inside = rangesOf(span).filter(({ start, end }) => end > range.start && start < range.end)
  const last = inside.length - 1
  if (last < 1) return range
  return spanOfRanges(
    inside.map(({ start, end }, i) => ({ start: i === 0 ? range.start : start, end: i === last ? range.end : end })),
  )
}

function reselect({ review }: Work, tool: Tool, mode: Extract<Mode, { is: 'reselecting' }>, range: TextRange): Step {
  const mark = review.index.get(mode.id)!
  const old = spanOf(review, mark)!
  const span = mode.fragment ? spanOfRanges([...rangesOf(old), range]) : stretched(old, range)
  return {
    tool: resting(tool, mark.id),
    gesture: spanKey(span) === spanKey(old) ? undefined : respan(review, mark, span),
  }
}

function confirm(work: Work, tool: Tool): Step {
  const { mode } = tool
  const range = selectedRange(work, tool)
  if (mode.is === 'linking' && mode.target) return pick(work, tool, { is: 'link', from: mode.from, to: mode.target })
  if (!range) return { tool }
  if (mode.is === 'filling') return fill(work, tool, mode, range)
  if (mode.is === 'reselecting') return reselect(work, tool, mode, range)
  return pick(work, tool, { is: 'span', span: range, event: eventOf(work.review, tool.focus)?.id })
}

function point(work: Work, tool: Tool, id: MarkId | undefined, gap: number | undefined): Step {
  const { mode } = tool
  const mark = id === undefined ? undefined : work.review.index.get(id)
  const selection = gap === undefined ? undefined : caretAt(gap)
  if (mode.is === 'linking' && isNode(mark) && mark.id !== mode.from)
    return pick(work, tool, { is: 'link', from: mode.from, to: mark.id })
  const span = mark && spanOf(work.review, mark)
  if (mode.is === 'filling' && span && mark.id !== mode.event) return fill(work, tool, mode, isNode(mark) ? mark : span)
  // A slip of the mouse while selecting does not end the task.
  if (!mark && (mode.is === 'filling' || mode.is === 'reselecting')) return { tool: { ...tool, selection } }
  return { tool: { mode: idle, focus: id, selection } }
}

function grab({ review }: Work, tool: Tool, edge: 'start' | 'end'): Step {
  const mark = review.index.get(tool.focus!)!
  const { start, end } = spanOf(review, mark)!
  const selection = edge === 'end' ? { anchor: start, head: end } : { anchor: end, head: start }
  const mode = { is: 'reselecting', id: mark.id, fragment: false } as const
  return { tool: { mode, focus: mark.id, selection: { ...selection, exact: true } } }
}

/** The editor's state machine. Escape always leads one step nearer to rest. */
export function step(work: Work, tool: Tool, input: Input): Step {
  switch (input.is) {
    case 'select': {
      const keepsMode = tool.mode.is === 'filling' || tool.mode.is === 'reselecting'
      return { tool: { ...tool, mode: keepsMode ? tool.mode : idle, selection: input.selection } }
    }
    case 'confirm':
      return confirm(work, tool)
    case 'escape':
      return { tool: resting(tool, tool.mode.is !== 'idle' || selectedRange(work, tool) ? tool.focus : undefined) }
    case 'point':
      return point(work, tool, input.id, input.gap)
    case 'connect':
      return pick(work, { mode: idle, focus: input.from }, { is: 'link', from: input.from, to: input.to })
    case 'grab':
      return grab(work, tool, input.edge)
    case 'choose':
      return choose(tool, input.choice)
    case 'enter':
      return input.mode.is === 'picking'
        ? pick(work, tool, input.mode.subject)
        : { tool: { ...tool, mode: input.mode } }
  }
}

function marksHeldBy(mode: Mode): (MarkId | undefined)[] {
  if (mode.is === 'picking') {
    const { subject } = mode
    return subject.is === 'link' ? [subject.from, subject.to] : subject.is === 'mark' ? [subject.id] : []
  }
  if (mode.is === 'linking') return [mode.from, mode.target]
  return mode.is === 'idle' ? [] : [mode.is === 'filling' ? mode.event : mode.id]
}

/** Lets go of marks that have gone, by an undo or in another tab. */
export function mendTool({ review }: Pick<Work, 'review'>, tool: Tool): Tool {
  const exists = (id: MarkId | undefined) => id === undefined || review.index.has(id)
  const sound = marksHeldBy(tool.mode).every(exists)
  if (sound && exists(tool.focus)) return tool
  return { ...tool, mode: sound ? tool.mode : idle, focus: exists(tool.focus) ? tool.focus : undefined }
}
