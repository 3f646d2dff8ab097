import { createStore } from 'zustand/vanilla'
import type { WorkDocument } from '#api'
import { currentSheet, isNode, type Review, type Schema } from '#core'
import { type Problem, problemOf } from '#messages'
import { type Findings, firstFindings, neighbours, unseenNodes, withLinks } from '#suggest'
import { foundFor, isLong, remembering, takesSuggestions, worthReadingAhead } from './lookahead.ts'
import type { LoadedModel, ModelHost } from './protocol.ts'
import { ModelCrash } from './worker-host.ts'

/** With what turns its scores back into chances. */
export type ModelFindings = Findings & Pick<LoadedModel, 'calibration'>

export interface SuggesterState {
  readonly model?: LoadedModel
  /** While a checkpoint loads: how many bytes of it have had to be downloaded. */
  readonly loading?: number
  readonly failure?: Problem
  readonly findings: ReadonlyMap<string, ModelFindings>
}

export interface Wishes {
  /** The checkpoint in use: `null` if there is none, and undefined while the server has not said. */
  readonly checkpointId?: string | null
  readonly inHand?: { readonly document: WorkDocument; readonly review: Review }
  readonly ahead?: readonly WorkDocument[]
}

const retryMs = 15_000

/** Keeps the model up to date and asks it, most urgent first, about the document in hand and those that follow. */
export class Suggester {
  readonly store = createStore<SuggesterState>(() => ({ findings: new Map() }))
  private wishes: Wishes = {}
  /** What `checkpointId` was when a load was last tried, or false if one is due. */
  private tried: Wishes['checkpointId'] | false = false
  private working?: Promise<void>
  /** The document that the model is reading. */
  private reading?: WorkDocument
  private retryTimer?: ReturnType<typeof setTimeout>

  constructor(
    private readonly projectId: string,
    private readonly host: ModelHost,
    private readonly schema: () => Schema,
  ) {}

  /** Resolves when there is nothing left to do. */
  wish(wishes: Wishes): Promise<void> {
    const all = { ...this.wishes, ...wishes }
    const { reading } = this
    // Loading the model again is quicker than waiting for the end of a long document that has been left.
    if (reading && isLong(reading) && reading.id !== all.inHand?.document.id) this.close()
    this.wishes = all
    this.working ??= this.work()
    return this.working
  }

  retry(): Promise<void> {
    this.tried = false
    return this.wish({})
  }

  /** Frees the model's memory. The findings stay, and the next wish loads it again. */
  close(): void {
    clearTimeout(this.retryTimer)
    this.host.close()
    this.wishes = {}
    this.tried = false
    this.working = undefined
    this.reading = undefined
    this.store.setState({ model: undefined, loading: undefined })
  }

  private async work() {
    await Promise.resolve()
    for (let task = this.nextTask(); task; task = this.nextTask()) await task().catch(error => this.fail(error))
    this.working = undefined
  }

  private fail(error: unknown) {
    this.reading = undefined
    const crashed = error instanceof ModelCrash
    const failure = crashed && error.fellBack ? undefined : problemOf(error)
    this.store.setState({ failure, loading: undefined, ...(crashed && { model: undefined }) })
    if (!failure) this.tried = false
    else if (!crashed) this.retryTimer = setTimeout(() => void this.retry(), retryMs)
  }

  findingsOn(document: WorkDocument): ModelFindings | undefined {
    return foundFor(this.store.getState().findings, document)
  }

  private nextTask(): (() => Promise<void>) | undefined {
    const { model } = this.store.getState()
    const { checkpointId, inHand, ahead = [] } = this.wishes
    const helping = inHand && takesSuggestions(inHand.document) ? inHand : undefined
    const known = helping && this.findingsOn(helping.document)
    const fresh = known ? unseenNodes(known, helping.review.index.values()) : []
    if (model && known && fresh.length > 0) return () => this.link(model, helping, known)

    const stale = !model || (checkpointId !== undefined && checkpointId !== model.checkpointId)
    if (inHand && stale && checkpointId !== null && this.tried !== checkpointId) return () => this.load()
    if (!model) return undefined
    if (helping && !known) return () => this.find(model, helping.document)
    const next = worthReadingAhead(ahead).find(
      document => this.findingsOn(document)?.checkpointId !== model.checkpointId,
    )
    return next && next.id !== inHand?.document.id ? () => this.find(model, next) : undefined
  }

  private async load() {
    clearTimeout(this.retryTimer)
    this.tried = this.wishes.checkpointId
    this.store.setState({ loading: 0, failure: undefined })
    const model = await this.host.load(this.projectId, loading => this.store.setState({ loading }))
    this.store.setState({ model: model ?? undefined, loading: undefined })
  }

  private keep(documentId: string, found: ModelFindings) {
    this.store.setState(({ findings }) => ({ findings: remembering(findings, documentId, found) }))
  }

  private async find({ checkpointId, calibration }: LoadedModel, document: WorkDocument) {
    const schema = this.schema()
    const given = currentSheet(schema, document.set.marks).filter(isNode)
    this.reading = document
    const answer = await this.host.suggest({ text: document.text, parse: document.parse, given, schema })
    this.reading = undefined
    // It may have come into hand meanwhile, with an earlier checkpoint's suggestions on show.
    if (this.wishes.inHand?.document.id === document.id && this.findingsOn(document)) return
    this.keep(document.id, { ...firstFindings(checkpointId, document.textRevision, given, answer), calibration })
  }

  private async link(model: LoadedModel, { document, review }: NonNullable<Wishes['inHand']>, known: Findings) {
    const fresh = unseenNodes(known, review.index.values())
    const given = neighbours(review.index.values(), fresh)
    const answer = await this.host.suggest({
      text: document.text,
      parse: document.parse,
      given,
      find: [],
      schema: review.schema,
    })
    this.keep(document.id, withLinks(known, model.checkpointId, fresh, given, answer))
  }
}
