import { createStore } from 'zustand/vanilla'
import { ApiError, limits, type WorkDocument } from '#api'
import { type AnnotationSet, applyChange, type Gesture, indexMarks, type Outcome, type Schema } from '#core'
import { type Problem, problemOf } from '#messages'
import { newId } from '../api/new-id.ts'
import { contextOf, type Reply, replay, settle } from './settle.ts'
import type { Entry, OutboxStorage, Update } from './storage.ts'

export interface OutboxState {
  /** The documents in hand, each with the waiting changes applied to its set. */
  readonly documents: ReadonlyMap<string, WorkDocument>
  /** In the order in which they were made. */
  readonly waiting: readonly Entry[]
  /** The ids of the waiting changes that only this tab's memory holds. */
  readonly unstored: ReadonlySet<string>
  /** The browser would not store the last change. */
  readonly storageFailed: boolean
  /** Why the last attempt to send failed. */
  readonly trouble?: Problem
}

export interface OutboxParts {
  readonly storage: OutboxStorage
  schema(): Schema
  send(entries: readonly Entry[]): Promise<Reply>
  open(documentId: string): Promise<WorkDocument>
  /** Tells other tabs to `sync`. */
  announce(documentIds: readonly string[]): void
}

const bytesPerRequest = limits.requestBytes / 8
const documentsInMemory = 40

/** The request itself is at fault, so that sending it again would not help. */
const isRefusal = (error: unknown) =>
  error instanceof ApiError &&
  [400, 403, 404, 409, 413, 422].includes(error.status) &&
  error.problem.code !== 'change.otherUser'

/**
 * Every change is shown at once, written to the browser's storage, and sent until the server confirms it. Any tab may
 * send any change, since the server applies each id once.
 */
export class Outbox {
  readonly store = createStore<OutboxState>(() => ({
    documents: new Map(),
    waiting: [],
    unstored: new Set(),
    storageFailed: false,
  }))
  /** Resolves once the changes of earlier visits have been read. */
  readonly ready: Promise<void>
  private readonly confirmed = new Map<string, WorkDocument>()
  private turn: Promise<unknown> = Promise.resolve()
  private flushing?: Promise<void>

  constructor(private readonly parts: OutboxParts) {
    this.ready = this.sync([])
    void this.inTurn(() => parts.storage.prune())
  }

  private get state() {
    return this.store.getState()
  }

  /** Uses the storage in order. Work goes on without it if it fails, and the state says so. */
  private inTurn<Value>(task: () => Promise<Value>): Promise<Value | undefined> {
    const result = this.turn.then(task).catch(() => void this.store.setState({ storageFailed: true }))
    this.turn = result
    return result
  }

  /** Shows `ids` afresh from their confirmed copies. */
  private show(ids: Iterable<string>, waiting = this.state.waiting) {
    const documents = new Map(this.state.documents)
    for (const id of ids) {
      const document = this.confirmed.get(id)
      if (document) documents.set(id, { ...document, set: replay(this.parts.schema(), document, waiting) })
    }
    for (const id of documents.keys()) if (!this.confirmed.has(id)) documents.delete(id)
    this.store.setState({ documents, waiting })
  }

  private save(update: Update, ids: readonly string[]) {
    return this.inTurn(async () => {
      await this.parts.storage.write(update)
      this.parts.announce(ids)
    })
  }

  /** Stores them all or none, so that a change is never kept without an earlier one that could not be. */
  private async storeUnstored() {
    const { waiting, unstored } = this.state
    const add = waiting.filter(entry => unstored.has(entry.change.id))
    if (add.length > 0) await this.parts.storage.write({ add })
    const later = [...this.state.unstored].filter(id => !unstored.has(id))
    this.store.setState({ unstored: new Set(later), storageFailed: false })
    this.parts.announce([...new Set(add.map(entry => entry.documentId))])
  }

  /** Takes a copy unless the one at hand is newer. Says whether the copy brought anything new. */
  private confirm(document: WorkDocument): boolean {
    const held = this.confirmed.get(document.id)
    const age = held ? document.textRevision - held.textRevision || document.set.revision - held.set.revision : 1
    const same = age === 0 && JSON.stringify({ ...held, set: 0 }) === JSON.stringify({ ...document, set: 0 })
    this.confirmed.delete(document.id)
    this.confirmed.set(document.id, age < 0 || same ? held! : document)
    if (this.confirmed.size > documentsInMemory) this.confirmed.delete(this.confirmed.keys().next().value!)
    return age >= 0 && !same
  }

  /** Takes the server's copy of a document, and keeps it for work without the server. */
  hold(document: WorkDocument): void {
    if (!this.confirm(document)) return
    this.show([document.id])
    void this.save({ documents: [document] }, [document.id])
  }

  /** Fetches a document afresh. */
  async reload(id: string): Promise<void> {
    this.hold(await this.parts.open(id))
  }

  /** The document as last seen on this device, with its waiting changes. */
  async recall(id: string): Promise<WorkDocument | undefined> {
    const kept = this.confirmed.has(id) ? undefined : await this.inTurn(() => this.parts.storage.document(id))
    if (kept && this.confirm(kept)) this.show([id])
    return this.state.documents.get(id)
  }

  /** Takes up what another tab has stored. */
  async sync(ids: readonly string[]): Promise<void> {
    await this.inTurn(async () => {
      // Entries are read first: a change that is confirmed in between is then seen twice, which is harmless.
      const stored = await this.parts.storage.entries()
      for (const id of ids.filter(each => this.confirmed.has(each))) {
        const kept = await this.parts.storage.document(id)
        if (kept) this.confirm(kept)
      }
      const { waiting, unstored } = this.state
      this.show(ids, [...stored, ...waiting.filter(entry => unstored.has(entry.change.id))])
    })
  }

  /** Applies a gesture to a document in hand, unless the rules refuse it. */
  push(documentId: string, gesture: Gesture): Outcome<{ set: AnnotationSet }> {
    const { documents, waiting, unstored } = this.state
    const document = documents.get(documentId)!
    const schema = this.parts.schema()
    const change = { ...gesture, id: newId(), baseRevision: document.set.revision, schemaRevision: schema.revision }
    const outcome = applyChange(contextOf(schema, document), document.set, change)
    if (!outcome.ok) return outcome
    const entry = { documentId, textRevision: document.textRevision, change }
    void this.inTurn(() => this.storeUnstored()).then(() => (this.state.trouble ? undefined : this.flush()))
    this.store.setState({
      documents: new Map(documents).set(documentId, { ...document, set: outcome.set }),
      waiting: [...waiting, entry],
      unstored: new Set(unstored).add(change.id),
    })
    return outcome
  }

  private async replace(update: Update & Required<Pick<Update, 'replace'>>, surprises: readonly string[]) {
    const { replace } = update
    const touched = this.state.waiting.filter(entry => replace.has(entry.change.id)).map(entry => entry.documentId)
    // In turn, so that a `sync` under way cannot bring back what is being removed.
    const shown = this.inTurn(async () => {
      const kept = (entry: Entry) => (replace.has(entry.change.id) ? (replace.get(entry.change.id) ?? []) : entry)
      const waiting = this.state.waiting.flatMap(kept)
      if (surprises.length > 0) this.show(surprises, waiting)
      else this.store.setState({ waiting })
    })
    await Promise.all([shown, this.save(update, [...new Set([...touched, ...surprises])])])
  }

  /** Gives up a refused change, so that the later ones to its document can go. */
  async discard({ change, documentId }: Entry): Promise<void> {
    await this.replace({ replace: new Map([[change.id, null]]) }, [documentId])
    await this.flush()
  }

  /** Sends a refused change again. With `overwrite`, it replaces whatever was done to its marks elsewhere. */
  async retry({ refused: _, ...entry }: Entry, overwrite: boolean): Promise<void> {
    await this.recall(entry.documentId)
    const now = indexMarks(this.confirmed.get(entry.documentId)?.set.marks ?? [])
    const edits = entry.change.edits?.map(edit => (overwrite ? { ...edit, before: now.get(edit.id) ?? null } : edit))
    const again = { ...entry, change: { ...entry.change, edits } }
    await this.replace({ replace: new Map([[entry.change.id, again]]) }, [entry.documentId])
    await this.flush()
  }

  private nextBatch(limit: number): Entry[] {
    const { waiting } = this.state
    const heldUp = new Set(waiting.filter(entry => entry.refused).map(entry => entry.documentId))
    let bytes = 0
    return waiting
      .filter(entry => !heldUp.has(entry.documentId))
      .slice(0, limit)
      .filter((entry, i) => {
        bytes += JSON.stringify(entry).length
        return i === 0 || bytes < bytesPerRequest
      })
  }

  private async sendBatch(batch: readonly Entry[]) {
    for (const id of new Set(batch.map(entry => entry.documentId))) await this.recall(id)
    const reply = await this.parts.send(batch)
    const { replace, documents, surprises, outdated } = settle(this.parts.schema(), batch, reply, this.confirmed)
    for (const id of outdated) documents.push(await this.parts.open(id))
    for (const document of documents) this.confirm(document)
    await this.replace({ replace, documents }, surprises)
  }

  private async drain() {
    await this.ready
    let limit: number = limits.changesPerRequest
    for (let batch = this.nextBatch(limit); batch.length > 0; batch = this.nextBatch(limit)) {
      try {
        await this.sendBatch(batch)
      } catch (error) {
        if (!isRefusal(error)) return this.store.setState({ trouble: problemOf(error) })
        // One at a time from here, so that the change at fault holds up no other document.
        limit = 1
        if (batch.length > 1) continue
        const entry = { ...batch[0]!, refused: problemOf(error) }
        await this.replace({ replace: new Map([[entry.change.id, entry]]) }, [entry.documentId])
      }
    }
    if (this.state.trouble) this.store.setState({ trouble: undefined })
  }

  /** Sends what can be sent. Resolves when nothing is left to try, or the server cannot be reached. */
  flush(): Promise<void> {
    this.flushing ??= this.drain().finally(() => {
      this.flushing = undefined
    })
    return this.flushing
  }
}
