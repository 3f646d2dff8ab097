import {
  acceptSuggestions,
  discard,
  type Gesture,
  isOpenSuggestion,
  type Mark,
  type MarkId,
  type NodeMark,
  rejectSuggestions,
} from '#core'
import { api } from '../api/client.ts'
import { notifyDone } from '../ui/problems.tsx'
import { eventOf } from './model/choices.ts'
import type { Editor } from './model/editor.ts'
import { labelEverywhere, spanOf } from './model/gestures.ts'
import { linkTargets, missingRoles, neighbourOf, positionOf, questionsOf } from './model/reading.ts'
import { idle } from './model/tool.ts'
import { useText } from './strings.ts'
import type { Workbench } from './workbench.ts'

export function focusedMark({ state: { review, tool } }: Pick<Editor, 'state'>): Mark | undefined {
  return tool.focus === undefined ? undefined : review.index.get(tool.focus)
}

/** Moves the focus among the suggestions or the annotations, in reading order. */
export function stepThrough(editor: Editor, what: 'suggestions' | 'annotations', direction: 1 | -1) {
  const { review, tool } = editor.state
  const marks = what === 'suggestions' ? questionsOf(review) : review.marks
  const next = neighbourOf(review, marks, focusedMark(editor) ?? tool.selection?.head, direction)
  if (next) editor.focus(next.id)
}

/** Moves among the focused event and its arguments, suggested ones included. */
export function stepWithin(editor: Editor, direction: 1 | -1) {
  const { review, tool } = editor.state
  const event = eventOf(review, tool.focus)
  if (!event) return
  const own = [...review.index.values()].filter(mark => mark.kind === 'argument' && mark.event === event.id)
  editor.focus(neighbourOf(review, [event, ...own], focusedMark(editor), direction)!.id)
}

/** Accepts or rejects a suggestion, or deletes an annotation. With `onward`, the next suggestion takes the focus. */
export function answer(editor: Editor, id: MarkId, verdict: 'accept' | 'discard', onward: boolean) {
  const { review, tool } = editor.state
  const mark = review.index.get(id)
  if (!mark) return
  const suggested = isOpenSuggestion(review, id)
  const owner = mark.kind === 'argument' ? mark.event : undefined
  const gesture = verdict === 'accept' ? acceptSuggestions(review, [id]) : discard(review, id)
  const focus = tool.focus === id ? (owner ?? id) : tool.focus
  if (!editor.perform(gesture, { mode: idle, focus }) || !onward || !suggested) return
  const now = editor.state.review
  // Its other arguments are still to be judged.
  if (owner && isOpenSuggestion(now, owner)) return
  editor.focus(neighbourOf(now, questionsOf(now), positionOf(review, mark), 1)?.id)
}

export function startLink(editor: Editor, from: NodeMark) {
  const targets = linkTargets(editor.work, from)
  const kin = targets.filter(mark => mark.kind === from.kind)
  const target = neighbourOf(editor.state.review, kin.length > 0 ? kin : targets, from, 1)
  if (target) editor.input({ is: 'enter', mode: { is: 'linking', from: from.id, target: target.id } })
  else editor.tell({ is: 'nothingFits' })
}

export function startReselecting(editor: Editor, mark: Mark, fragment: boolean) {
  const { start, end } = spanOf(editor.state.review, mark)!
  editor.input({ is: 'select', selection: { anchor: fragment ? end : start, head: end, exact: !fragment } })
  editor.input({ is: 'enter', mode: { is: 'reselecting', id: mark.id, fragment } })
}

export function labelAll(editor: Editor, node: NodeMark) {
  const { review, text, newId } = editor.work
  const gesture = labelEverywhere(review, text, node, newId)
  const count = gesture.edits!.filter(edit => edit.id !== node.id).length
  if (count === 0 || editor.perform(gesture)) editor.tell({ is: 'labelled', count })
}

export function leave(bench: Workbench, editor: Editor, gesture: Gesture) {
  if (!editor.state.document.editable || editor.commit(gesture)) void bench.desk.advance()
}

/** Finishes the document. It asks first if that would settle open suggestions or leave a required role empty. */
export function finish(bench: Workbench, editor: Editor) {
  const { review, document } = editor.state
  if (document.editable && (review.open.length > 0 || missingRoles(review).length > 0)) bench.openDialog('finish')
  else leave(bench, editor, { status: 'finished' })
}

/** Answers all open suggestions and finishes. Accepting them may bring events that lack a role, which is then asked. */
export function settleAndFinish(bench: Workbench, editor: Editor, verdict: 'accept' | 'reject') {
  const { review } = editor.state
  const lacking = missingRoles(review).length
  if (review.open.length > 0 && !editor.perform((verdict === 'accept' ? acceptSuggestions : rejectSuggestions)(review)))
    return bench.openDialog(undefined)
  if (missingRoles(editor.state.review).length <= lacking) leave(bench, editor, { status: 'finished' })
}

export function skip(bench: Workbench, editor: Editor) {
  if (editor.state.document.set.status === 'finished') void bench.desk.advance()
  else leave(bench, editor, { status: 'skipped' })
}

/** Has documents like the one in hand come next. This needs the server. */
export async function takeSimilar({ projectId, desk }: Workbench, editor: Editor) {
  const items = await api.queue.similar({ projectId, documentId: editor.state.document.id })
  desk.putNext(items)
  const t = useText.now()
  notifyDone(items.length > 0 ? t('similarTaken', { count: items.length }) : t('noneSimilar'))
}

/** Excludes the document in hand and goes on, or takes its exclusion back. This needs the server. */
export async function setExcluded(bench: Workbench, editor: Editor, excluded: boolean) {
  const { document } = editor.state
  await api.documents.exclude({ projectId: bench.projectId, documentId: document.id, excluded })
  await bench.outbox.reload(document.id)
  if (!excluded) return
  notifyDone(useText.now()('excludedDone', { name: document.name }))
  if (bench.editor === editor) await bench.desk.advance()
}
