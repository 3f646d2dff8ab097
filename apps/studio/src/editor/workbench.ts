import { createStore } from 'zustand/vanilla'
import { defaultThreshold, type Schema } from '#core'
import { api } from '../api/client.ts'
import type { Outbox } from '../outbox/outbox.ts'
import { patiently, projectOutbox } from '../outbox/project-outbox.ts'
import { DraftReader } from '../suggestions/draft-reader.ts'
import { createHintHost } from '../suggestions/hint-host.ts'
import { Hinter } from '../suggestions/hinter.ts'
import { Suggester } from '../suggestions/suggester.ts'
import { createWorkerHost } from '../suggestions/worker-host.ts'
import { Desk, type DeskParts, type Ticket } from './model/desk.ts'
import { Editor } from './model/editor.ts'
import { readPreference, writePreference } from './preferences.ts'
import type { ViewHandle } from './view/document-view.tsx'

export type DialogName = 'finish' | 'palette' | 'find' | 'shortcuts' | 'repair' | 'correction'
export type TabName = 'outline' | 'graph' | 'guide' | 'comments' | 'facts'

/** Who works on what. With `gold`, a reviewer edits the adjudicated answer, without a queue or suggestions. */
export interface Seat {
  readonly userId: string
  readonly projectId: string
  readonly gold: boolean
  readonly manager: boolean
}

export interface WorkbenchState {
  /** Of the document in hand. */
  readonly editor?: Editor
  readonly threshold: number
  readonly dialog?: DialogName
  readonly tab: TabName
  /** Counts the requests to start typing a comment. */
  readonly commentCalls: number
}

const editorsRemembered = 10

/** Joins the queue, the outbox and the sources of suggestions to the editor of the document in hand. */
export class Workbench {
  readonly store
  readonly projectId: string
  readonly gold: boolean
  readonly manager: boolean
  readonly outbox: Outbox
  readonly desk: Desk
  readonly suggester: Suggester
  readonly hinter: Hinter
  readonly draftReader: DraftReader
  readonly view: { current: ViewHandle | null } = { current: null }
  /** Recent ones are kept for their undo history. */
  private readonly editors = new Map<string, Editor>()
  private unsentFinishes = 0

  constructor(
    { userId, projectId, gold, manager }: Seat,
    private schema: Schema,
  ) {
    this.projectId = projectId
    this.gold = gold
    this.manager = manager
    const scope = `${userId}/${projectId}`
    const threshold = readPreference(`threshold/${scope}`, defaultThreshold)
    this.store = createStore<WorkbenchState>(() => ({
      threshold,
      tab: readPreference('tab', 'outline'),
      commentCalls: 0,
    }))
    this.store.subscribe((now, old) => {
      if (now.threshold !== old.threshold) writePreference(`threshold/${scope}`, now.threshold)
      if (now.tab !== old.tab) writePreference('tab', now.tab)
    })
    this.outbox = projectOutbox(userId, projectId, schema)[gold ? 'gold' : 'own']
    this.suggester = new Suggester(projectId, createWorkerHost(), () => this.schema)
    this.hinter = new Hinter({
      host: createHintHost(),
      fetch: known => api.dictionaries.lexicon({ projectId, known }, patiently()),
      schema: () => this.schema,
    })
    this.draftReader = new DraftReader(documentIds => api.llm.drafts({ projectId, documentIds }, patiently()))
    const queue: Pick<DeskParts, 'next' | 'kept' | 'keep'> = gold
      ? { next: async () => [], kept: [], keep: () => undefined }
      : {
          next: (count, except) => api.queue.next({ projectId, count, except: [...except] }, patiently()),
          kept: readPreference<Ticket[]>(`queue/${scope}`, []),
          keep: tickets => writePreference(`queue/${scope}`, tickets),
        }
    this.desk = new Desk({ outbox: this.outbox, ...queue })
  }

  get editor() {
    return this.store.getState().editor
  }

  /** Starts following every part. Gives the function that stops it. */
  connect(): () => void {
    const advisers = [this.suggester, this.hinter, this.draftReader]
    const stops = [this.desk, this.outbox, ...advisers].map(part => part.store.subscribe(() => this.update()))
    this.update()
    return () => {
      for (const stop of stops) stop()
      for (const adviser of advisers) adviser.close()
    }
  }

  setSchema(schema: Schema): void {
    this.schema = schema
    this.update()
  }

  setThreshold(threshold: number): void {
    this.store.setState({ threshold })
    this.update()
  }

  openDialog(dialog: DialogName | undefined): void {
    this.store.setState({ dialog })
  }

  private update() {
    const { current, ahead } = this.desk.store.getState()
    const { documents, waiting } = this.outbox.store.getState()
    const document = current && documents.get(current.id)
    if (!document) {
      if (this.editor) this.store.setState({ editor: undefined, dialog: undefined })
      return
    }
    const lens = {
      schema: this.schema,
      threshold: this.store.getState().threshold,
      hints: this.hinter.hintsOn(document),
      drafted: this.draftReader.draftOn(document)?.suggested,
      findings: this.suggester.findingsOn(document),
    }
    const editor = this.editors.get(document.id) ?? new Editor(this.outbox, document, lens)
    editor.refresh(lens)
    const isNew = editor !== this.editor
    if (isNew) {
      this.editors.delete(document.id)
      this.editors.set(document.id, editor)
      if (this.editors.size > editorsRemembered) this.editors.delete(this.editors.keys().next().value!)
      this.store.setState({ editor, dialog: undefined, commentCalls: 0 })
    }
    if (document.set.status === 'open' && waiting.at(-1)?.documentId === document.id) this.desk.begin()
    if (this.gold) return
    const following = ahead.flatMap(({ id }) => documents.get(id) ?? [])
    void this.suggester.wish({ inHand: editor.state, ahead: following })
    void this.hinter.wish(document, following)
    void this.draftReader.wish(document, following)
    // The server learns from a document only once its finish has arrived, which is after the next one is shown.
    const unsentFinishes = waiting.filter(({ change }) => change.status).length
    if (isNew || unsentFinishes < this.unsentFinishes) void this.hinter.refresh()
    this.unsentFinishes = unsentFinishes
  }
}
