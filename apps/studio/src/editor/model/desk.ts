import { createStore } from 'zustand/vanilla'
import { ApiError, limits, type QueueItem, type QueueReason } from '#api'
import { type Problem, problemOf } from '#messages'
import type { Outbox } from '../../outbox/outbox.ts'

/** A document's place in the queue. One that was opened by its address has no reason. */
export interface Ticket {
  readonly id: string
  readonly reason?: QueueReason
  /** It was opened by its address, and then worked on. */
  readonly begun?: boolean
}

export interface DeskState {
  readonly current?: Ticket
  /** Why there is no `current`. */
  readonly idle?: 'loading' | 'empty' | Problem
  readonly ahead: readonly Ticket[]
  readonly behind: readonly Ticket[]
}

export interface DeskParts {
  readonly outbox: Outbox
  next(count: number, except: readonly string[]): Promise<QueueItem[]>
  /** The tickets of the last visit, whose documents the outbox has kept. */
  readonly kept: readonly Ticket[]
  keep(tickets: readonly Ticket[]): void
}

/** Enough to bridge a short outage, and few enough that the newest model chooses what comes soon after. */
const stock = 3
const trail = 30

/** The document in hand, those fetched ahead of it, and the way back. */
export class Desk {
  readonly store = createStore<DeskState>(() => ({ idle: 'loading', ahead: [], behind: [] }))
  /** Counts moves, so that a slow answer cannot undo a later one. */
  private move = 0
  private restocking: Promise<unknown> = Promise.resolve()

  constructor(private readonly parts: DeskParts) {
    this.store.subscribe(({ current, ahead }) => current && parts.keep([current, ...ahead]))
  }

  private get state() {
    return this.store.getState()
  }

  private held = (id: string) => this.parts.outbox.store.getState().documents.get(id)

  /** Fetches documents until `wanted` are ahead. Without the server, it falls back on those of the last visit. */
  restock(wanted = stock): Promise<void> {
    const { outbox, next, kept } = this.parts
    const fetchMore = async () => {
      await outbox.ready
      const { current, ahead } = this.state
      const count = Math.min(wanted - ahead.length, limits.queueLength)
      if (count <= 0) return
      const leaving = outbox.store.getState().waiting.filter(entry => entry.change.status)
      const except = [
        ...[current ?? [], ahead].flat().map(ticket => ticket.id),
        ...leaving.map(each => each.documentId),
      ]
      try {
        const items = await next(count, [...new Set(except)].slice(0, 1000))
        for (const { document } of items) outbox.hold(document)
        this.append(items.map(({ document, reason }) => ({ id: document.id, reason })))
      } catch (error) {
        for (const { id } of kept) await outbox.recall(id)
        this.append(kept.filter(({ id }) => this.held(id)?.set.status === 'open'))
        throw error
      }
    }
    const result = this.restocking.then(fetchMore)
    this.restocking = result.catch(() => undefined)
    return result
  }

  private append(tickets: readonly Ticket[]) {
    const { current, ahead } = this.state
    const fresh = tickets.filter(({ id }) => id !== current?.id && !ahead.some(ticket => ticket.id === id))
    if (fresh.length > 0) this.store.setState({ ahead: [...ahead, ...fresh] })
  }

  /** Puts documents that the server has reserved before all that are ahead. */
  putNext(items: readonly QueueItem[]): void {
    for (const { document } of items) this.parts.outbox.hold(document)
    const { current, ahead } = this.state
    const tickets = items.map(({ document, reason }) => ({ id: document.id, reason }))
    const later = ahead.filter(({ id }) => !tickets.some(ticket => ticket.id === id))
    this.store.setState({ ahead: [...tickets.filter(({ id }) => id !== current?.id), ...later] })
  }

  private show(current: Ticket, rest: Partial<DeskState>) {
    const move = ++this.move
    this.store.setState({ current, idle: undefined, ...rest })
    // The copy in hand may be old. If the server does not answer, it is still the best there is.
    this.parts.outbox.reload(current.id).catch(error => {
      const gone = error instanceof ApiError && [403, 404, 409].includes(error.status)
      if (gone && move === this.move) this.store.setState({ current: undefined, idle: error.problem })
    })
    if (current.reason || current.begun) this.restock().catch(() => undefined)
  }

  /** Fetching ahead reserves documents, so someone who opened one by its address gets none until they work on it. */
  begin(): void {
    const { current } = this.state
    if (!current || current.reason || current.begun) return
    this.store.setState({ current: { ...current, begun: true } })
    this.restock().catch(() => undefined)
  }

  private trailWith(ticket: Ticket | undefined) {
    return ticket
      ? [...this.state.behind.filter(({ id }) => id !== ticket.id), ticket].slice(-trail)
      : this.state.behind
  }

  /** Leaves the document in hand and waits for `prepare`. Says whether to go on. */
  private async waitFor(prepare: () => Promise<unknown>, ready = () => false): Promise<boolean> {
    const move = ++this.move
    this.store.setState({ current: undefined, idle: 'loading', behind: this.trailWith(this.state.current) })
    const failure = await prepare().then(() => undefined, problemOf)
    if (move !== this.move) return false
    if (failure && !ready()) this.store.setState({ idle: failure })
    return !failure || ready()
  }

  /** Goes to the next document: at once if one has been fetched ahead. */
  async advance(): Promise<void> {
    const stocked = () => this.state.ahead.some(({ id }) => this.held(id))
    if (!stocked()) {
      this.store.setState({ ahead: [] })
      const fetchAfterSending = () => this.parts.outbox.flush().then(() => this.restock())
      if (!(await this.waitFor(fetchAfterSending, stocked))) return
    }
    const [first, ...ahead] = this.state.ahead.filter(({ id }) => this.held(id))
    if (first) this.show(first, { ahead, behind: this.trailWith(this.state.current) })
    else this.store.setState({ idle: 'empty' })
  }

  async open(id: string): Promise<void> {
    const { outbox, kept } = this.parts
    if (id === this.state.current?.id) return
    const fetchCopy = async () => (await outbox.recall(id)) ?? outbox.reload(id)
    if (!(await this.waitFor(fetchCopy))) return
    const { ahead } = this.state
    const ticket = [...ahead, ...kept].find(each => each.id === id) ?? { id }
    this.show(ticket, { ahead: ahead.filter(each => each.id !== id) })
  }

  /** Returns to the previous document. The one in hand comes next again. */
  async back(): Promise<void> {
    const previous = this.state.behind.at(-1)
    if (!previous) return
    if (!(await this.parts.outbox.recall(previous.id))) return this.open(previous.id)
    const { current, ahead, behind } = this.state
    const others = ahead.filter(({ id }) => id !== previous.id)
    this.show(previous, { ahead: current ? [current, ...others] : others, behind: behind.slice(0, -1) })
  }
}
