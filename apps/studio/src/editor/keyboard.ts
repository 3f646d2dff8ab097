import { matchKeyBindingPress, parseKeybinding } from 'tinykeys'
import type { NodeMark } from '#core'
import { focusedMark } from './actions.ts'
import { commandNames, commands, runCommand } from './commands.ts'
import { choicesFor, eventOf, freeSlots, type Subject } from './model/choices.ts'
import type { Editor } from './model/editor.ts'
import { spanOf } from './model/gestures.ts'
import { linkTargets, neighbourOf } from './model/reading.ts'
import { stepGap } from './model/text-units.ts'
import { selectedRange } from './model/tool.ts'
import type { ViewHandle } from './view/document-view.tsx'
import type { Workbench } from './workbench.ts'

const bindings = commandNames.flatMap(name =>
  commands[name].keys.map(key => ({ name, press: parseKeybinding(key)[0]! })),
)

/** Safari reports the key that ends a composition after the end, but still with code 229. */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229

/** The label key that a press stands for. Digits go by their place, whatever the keyboard's layout puts there. */
export function labelKeyOf(event: KeyboardEvent): string | undefined {
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined
  const digit = /^Digit(\d)$/.exec(event.code)?.[1]
  if (digit) return event.shiftKey ? `⇧${digit}` : digit
  return event.key.length === 1 && !event.shiftKey ? event.key.toUpperCase() : undefined
}

const moves = { ArrowUp: 'up', ArrowDown: 'down', Home: 'home', End: 'end', ArrowLeft: -1, ArrowRight: 1 } as const
type Move = (typeof moves)[keyof typeof moves]

function moveCaret(editor: Editor, view: ViewHandle, move: Move, event: KeyboardEvent) {
  const { tool, text, review } = editor.state
  const focused = focusedMark(editor)
  const span = focused && spanOf(review, focused)
  const start = (span && (move === -1 ? span.start : span.end)) ?? view.firstVisible()
  const { anchor, head } = tool.selection ?? { anchor: start, head: start }
  let gap: number
  if (typeof move === 'string') gap = view.gapToward(head, move)
  else {
    const forwards = move > 0 !== view.isRightToLeft(head)
    const collapses = anchor !== head && !event.shiftKey
    gap = collapses
      ? Math[forwards ? 'max' : 'min'](anchor, head)
      : stepGap(text, head, forwards ? 1 : -1, event.altKey)
  }
  // Steps stop at words by themselves, so only a jump between lines needs snapping.
  const exact = event.altKey || typeof move !== 'string'
  editor.input({ is: 'select', selection: { anchor: event.shiftKey ? anchor : gap, head: gap, exact } })
}

function navigate(editor: Editor, view: ViewHandle, move: Move, event: KeyboardEvent) {
  const { tool, review } = editor.state
  const { mode } = tool
  if (mode.is !== 'linking') return moveCaret(editor, view, move, event)
  const from = review.index.get(mode.from) as NodeMark
  const direction = move === 1 || move === 'down' || move === 'end' ? 1 : -1
  const target = neighbourOf(
    review,
    linkTargets(editor.work, from),
    review.index.get(mode.target ?? mode.from),
    direction,
  )
  editor.input({ is: 'enter', mode: { ...mode, target: target?.id } })
}

function applyLabel(editor: Editor, subject: Subject, key: string | undefined): boolean {
  const choice = key === undefined ? undefined : choicesFor(editor.work, subject).find(each => each.key === key)
  if (choice) editor.input({ is: 'choose', choice })
  return choice !== undefined
}

/** With nothing selected, a role's key starts filling that role, and any other label's key relabels the focus. */
function applyToFocus(editor: Editor, key: string | undefined): boolean {
  const mark = focusedMark(editor)
  if (!mark || key === undefined) return false
  const slot = mark.kind === 'event' && freeSlots(editor.state.review, mark).find(each => each.key === key)
  if (!slot) return applyLabel(editor, { is: 'mark', id: mark.id }, key)
  editor.input({ is: 'enter', mode: { is: 'filling', event: mark.id, role: slot.role } })
  return true
}

function handle(bench: Workbench, editor: Editor, event: KeyboardEvent): boolean {
  const { tool, review } = editor.state
  const { mode } = tool
  const plain = !event.ctrlKey && !event.metaKey
  const range = selectedRange(editor.state, tool)
  const key = labelKeyOf(event)
  if (plain && Object.hasOwn(moves, event.key) && bench.view.current)
    navigate(editor, bench.view.current, moves[event.key as keyof typeof moves], event)
  else if (event.key === 'Escape') editor.input({ is: 'escape' })
  else if (event.key === 'Enter' && plain && (range || mode.is !== 'idle')) editor.input({ is: 'confirm' })
  else {
    const subject: Subject | undefined =
      mode.is === 'linking' && mode.target
        ? { is: 'link', from: mode.from, to: mode.target }
        : range && mode.is === 'idle'
          ? { is: 'span', span: range, event: eventOf(review, tool.focus)?.id }
          : undefined
    if (subject && applyLabel(editor, subject, key)) return true
    // A held key must not finish or skip one document after another.
    const pressed = bindings.filter(
      ({ name, press }) =>
        matchKeyBindingPress(event, press) && !(event.repeat && commands[name].group === 'documents'),
    )
    return (
      pressed.some(({ name }) => runCommand(name, bench)) ||
      (!subject && mode.is === 'idle' && applyToFocus(editor, key))
    )
  }
  return true
}

/** Keys that a field or another control has its own use for. */
function belongsToControl({ target, key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false
  if (target.closest('input:not([type=checkbox], [type=range]), textarea, select, [role=dialog], [role=menu]'))
    return true
  const operates = key === 'Enter' || key === ' ' || Object.hasOwn(moves, key)
  return operates && !ctrlKey && !metaKey && target !== document.body && !target.closest('[data-document]')
}

/** Gives the page's keys, and copying, to the document in hand. Returns the function that stops it. */
export function listenToKeys(bench: Workbench): () => void {
  const stop = new AbortController()
  const onKey = (event: KeyboardEvent) => {
    const { editor, dialog } = bench.store.getState()
    if (!editor || dialog || event.defaultPrevented || isComposing(event) || belongsToControl(event)) return
    if (handle(bench, editor, event)) event.preventDefault()
  }
  const onCopy = (event: ClipboardEvent) => {
    const { editor, dialog } = bench.store.getState()
    const range = editor && selectedRange(editor.state, editor.state.tool)
    if (!range || dialog || getSelection()?.toString()) return
    event.clipboardData?.setData('text/plain', editor.state.text.slice(range))
    event.preventDefault()
  }
  addEventListener('keydown', onKey, stop)
  addEventListener('copy', onCopy, stop)
  return () => stop.abort()
}

/** Hands the keyboard back to the text, after a button or a picker has done its work. */
export const focusText = () => document.querySelector<HTMLElement>('[data-document]')?.focus({ preventScroll: true })
