import { createStore } from 'zustand/vanilla'
import type { LexiconUpdate, WorkDocument } from '#api'
import type { Schema } from '#core'
import type { Hints } from '#suggest'
import type { HintHost, Knowledge } from './hint-host.ts'
import { foundFor, isLong, remembering, takesSuggestions, worthReadingAhead } from './lookahead.ts'

interface Hinted {
  readonly textRevision: number
  readonly knowledge: Omit<Knowledge, 'schema'>
  /** Absent if the matching failed. */
  readonly hints?: Hints
}

export interface HinterParts {
  readonly host: HintHost
  fetch(known: LexiconUpdate['versions'] | undefined): Promise<LexiconUpdate>
  schema(): Schema
}

const isEmpty = (hints: Hints | undefined) => !hints || hints.nodes.length + hints.roles.length === 0

/** Keeps the project's lexicon and dictionaries up to date, and matches the document in hand and those that follow. */
export class Hinter {
  readonly store = createStore<{ readonly hinted: ReadonlyMap<string, Hinted> }>(() => ({ hinted: new Map() }))
  private knowledge?: Hinted['knowledge']
  private versions?: LexiconUpdate['versions']
  private inHand?: WorkDocument
  private ahead: readonly WorkDocument[] = []
  /** The revision that the set in hand had when it came. */
  private untouched?: number
  private reading?: WorkDocument
  private working?: Promise<void>
  private refreshing: Promise<unknown> = Promise.resolve()

  constructor(private readonly parts: HinterParts) {}

  hintsOn(document: WorkDocument): Hints | undefined {
    return foundFor(this.store.getState().hinted, document)?.hints
  }

  /** Resolves when there is nothing left to do. */
  wish(inHand: WorkDocument, ahead: readonly WorkDocument[]): Promise<void> {
    if (inHand.id !== this.inHand?.id) this.untouched = inHand.set.revision
    if (this.reading && isLong(this.reading) && this.reading.id !== inHand.id) this.parts.host.close()
    this.inHand = inHand
    this.ahead = ahead
    return this.start()
  }

  /** Asks the server for what it has learned since. Without an answer, what is known goes on serving. */
  async refresh(): Promise<void> {
    const update = async () => {
      const { versions, ...parts } = await this.parts.fetch(this.versions)
      const { lexicon = this.knowledge!.lexicon, dictionaries = this.knowledge!.dictionaries } = parts
      if (parts.lexicon || parts.dictionaries) this.knowledge = { lexicon, dictionaries }
      this.versions = versions
    }
    this.refreshing = this.refreshing.then(update).catch(() => undefined)
    await this.refreshing
    await this.start()
  }

  close(): void {
    this.inHand = undefined
    this.parts.host.close()
  }

  private start() {
    this.working ??= this.work()
    return this.working
  }

  private async work() {
    await Promise.resolve()
    for (let next = this.next(); next; next = this.next()) await this.read(next)
    this.working = undefined
  }

  /** Once the annotator has begun, suggestions that are on show stay as they are. */
  private isFixed(document: WorkDocument) {
    const isBegun = document.id === this.inHand?.id && this.inHand.set.revision !== this.untouched
    return isBegun && !isEmpty(this.hintsOn(document))
  }

  private next(): WorkDocument | undefined {
    const { knowledge, inHand } = this
    if (!knowledge || !inHand) return undefined
    return [...[inHand].filter(takesSuggestions), ...worthReadingAhead(this.ahead)].find(
      document => foundFor(this.store.getState().hinted, document)?.knowledge !== knowledge && !this.isFixed(document),
    )
  }

  private async read(document: WorkDocument) {
    const { host, schema } = this.parts
    const knowledge = this.knowledge!
    const knowsNothing = knowledge.lexicon.phrases.length + knowledge.dictionaries.length === 0
    this.reading = document
    const hints = knowsNothing
      ? undefined
      : await host.hints(document.text, { ...knowledge, schema: schema() }).catch(() => undefined)
    this.reading = undefined
    const wasLeft = isLong(document) && document.id !== this.inHand?.id
    if (wasLeft || this.isFixed(document)) return
    const hinted = { textRevision: document.textRevision, knowledge, hints }
    this.store.setState(state => ({ hinted: remembering(state.hinted, document.id, hinted) }))
  }
}
