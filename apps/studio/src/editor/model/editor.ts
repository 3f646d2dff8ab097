import { createStore, type StoreApi } from 'zustand/vanilla'
import type { WorkDocument } from '#api'
import {
  type Gesture,
  type IndexedText,
  indexMarks,
  indexText,
  invertGesture,
  type MarkId,
  type Review,
  reviewSuggestions,
  type Schema,
  type Suggested,
} from '#core'
import type { Problem } from '#messages'
import { type Advice, chanceOf, mergeSuggestions } from '#suggest'
import { newId } from '../../api/new-id.ts'
import type { Outbox } from '../../outbox/outbox.ts'
import { takesSuggestions } from '../../suggestions/lookahead.ts'
import type { ModelFindings } from '../../suggestions/suggester.ts'
import type { Work } from './choices.ts'
import { type Input, idle, mendTool, step, type Tool } from './tool.ts'

interface Past {
  readonly gesture: Gesture
  readonly inverse: Gesture
  /** Where the focus was before and after. */
  readonly focus: readonly [MarkId | undefined, MarkId | undefined]
}

/** What the last input could not do, or did beside what was asked. */
export type Notice =
  | { readonly is: 'refused'; readonly problem: Problem }
  | { readonly is: 'nothingFits' | 'readOnly' }
  | { readonly is: 'linksDropped' | 'labelled'; readonly count: number }

export interface EditorState {
  readonly document: WorkDocument
  readonly text: IndexedText
  readonly review: Review
  readonly tool: Tool
  readonly done: readonly Past[]
  readonly undone: readonly Past[]
  readonly notice?: Notice
}

/** What a document is seen through. */
export interface Lens extends Advice {
  readonly schema: Schema
  readonly findings?: ModelFindings
  readonly threshold: number
}

const historyLength = 500

function reviewOf(document: WorkDocument, text: IndexedText, { schema, threshold, ...advice }: Lens): Review {
  const imported = document.suggestions.map(
    ({ source, marks }): Suggested => ({ origin: { kind: 'import', source }, marks }),
  )
  const offered = takesSuggestions(document) ? [...imported, ...mergeSuggestions(schema, advice, document.set)] : []
  const review = reviewSuggestions({ schema, textLength: text.length }, document.set, offered, threshold)
  if (review.open.length === 0) return review
  // Scores are centred on the threshold so that they can be ranked. An annotator is shown the chance of being right.
  const open = review.open.map(mark =>
    mark.origin?.kind === 'import' ? mark : { ...mark, score: chanceOf(mark, advice.findings?.calibration) },
  )
  return { ...review, open, index: indexMarks([...review.marks, ...open]) }
}

/** One document being worked on: its tool, its history, and the way from an input to the outbox. */
export class Editor {
  readonly store: StoreApi<EditorState>

  constructor(
    private readonly outbox: Outbox,
    document: WorkDocument,
    private lens: Lens,
  ) {
    const text = indexText(document.text)
    const review = reviewOf(document, text, lens)
    this.store = createStore(() => ({ document, text, review, tool: { mode: idle }, done: [], undone: [] }))
  }

  get state() {
    return this.store.getState()
  }

  get work(): Work {
    return { review: this.state.review, text: this.state.text, newId }
  }

  /** Takes up the outbox's copy of the document and a new lens, if either has changed. */
  refresh(lens = this.lens): void {
    const old = this.state
    const document = this.outbox.store.getState().documents.get(old.document.id) ?? old.document
    const sameLens = (['schema', 'hints', 'drafted', 'findings', 'threshold'] as const).every(
      key => lens[key] === this.lens[key],
    )
    if (document === old.document && sameLens) return
    this.lens = lens
    const corrected = document.textRevision !== old.document.textRevision
    const text = corrected ? indexText(document.text) : old.text
    const review = reviewOf(document, text, lens)
    // Selections and history count in the old text's offsets.
    const rest = corrected ? { tool: { mode: idle }, done: [], undone: [] } : { tool: mendTool({ review }, old.tool) }
    this.store.setState({ document, text, review, ...rest })
  }

  tell(notice: Notice): void {
    this.store.setState({ notice })
  }

  setTool(tool: Tool): void {
    this.store.setState({ tool: mendTool(this.state, tool), notice: undefined })
  }

  focus(id: MarkId | undefined): void {
    this.setTool({ mode: idle, focus: id })
  }

  input(input: Input): void {
    const { tool, gesture, nothingFits } = step(this.work, this.state.tool, input)
    const working = tool.mode.is !== 'idle' || gesture
    if (working && !this.state.document.editable) this.tell({ is: 'readOnly' })
    else if (gesture) this.perform(gesture, tool)
    else this.setTool(tool)
    if (nothingFits) this.tell({ is: 'nothingFits' })
  }

  /** Sends a gesture that is not to be undone, such as finishing. */
  commit(gesture: Gesture): boolean {
    const { document } = this.state
    const outcome = document.editable ? this.outbox.push(document.id, gesture) : undefined
    this.refresh()
    if (outcome?.ok) return true
    this.store.setState({
      tool: { ...this.state.tool, mode: idle },
      notice: outcome ? { is: 'refused', problem: outcome.problem } : { is: 'readOnly' },
    })
    return false
  }

  /** Applies one undoable gesture, and leaves the tool as given. */
  perform(gesture: Gesture, tool: Tool = { ...this.state.tool, mode: idle }): boolean {
    const { document, tool: before, done } = this.state
    if (!gesture.edits?.length && Object.keys(gesture.verdicts ?? {}).length === 0) return false
    if (!this.commit(gesture)) return false
    const past: Past = { gesture, inverse: invertGesture(document.set, gesture), focus: [before.focus, tool.focus] }
    this.store.setState({ done: [...done.slice(1 - historyLength), past], undone: [] })
    this.setTool(tool)
    const [first, ...others] = gesture.edits ?? []
    const count = first?.before && first.after ? others.filter(edit => !edit.after).length : 0
    if (count > 0) this.tell({ is: 'linksDropped', count })
    return true
  }

  /** A step that another tab has overtaken is dropped, with a notice, so that it does not block the earlier ones. */
  private travel(from: 'done' | 'undone', to: 'done' | 'undone') {
    const past = this.state[from].at(-1)
    if (!past) return
    const back = from === 'done'
    const applied = this.commit(back ? past.inverse : past.gesture)
    this.store.setState({
      [from]: this.state[from].slice(0, -1),
      [to]: [...this.state[to], ...(applied ? [past] : [])],
    })
    if (applied) this.focus(past.focus[back ? 0 : 1])
  }

  undo(): void {
    this.travel('done', 'undone')
  }

  redo(): void {
    this.travel('undone', 'done')
  }
}
