import { type Problem, type ProblemCode, ProblemError } from '#messages'
import type { App } from '../app.ts'
import { toJson } from '../database/columns.ts'
import type { Database, Row } from '../database/tables.ts'
import { minute, second } from '../durations.ts'
import { publicProblem } from '../http/errors.ts'
import { loadSettings } from '../settings/store.ts'
import { DraftSheet } from './answer.ts'
import { ask, type Endpoint } from './endpoint.ts'

export const findLanguageModel = (db: Database, projectId: string) =>
  db.selectFrom('languageModels').selectAll().where('projectId', '=', projectId).executeTakeFirst()

export const endpointOf = async (db: Database, row: Row<'languageModels'>): Promise<Endpoint> => ({
  ...row,
  allowPrivate: (await loadSettings(db)).privateLanguageModels,
})

export interface Order {
  readonly projectId: string
  readonly documentId: string
  readonly stamp: string
  /** Of the endpoint. */
  readonly version: string
  /** Its place in its annotator's queue. The document in hand has 0. */
  readonly place: number
}

const atOnce = 2
/** A page repeats its order every few seconds, so one that has not been repeated is no longer wanted. */
const orderLife = 30 * second
/** These are about one passage, and would only happen again. Any other failure is the endpoint's, and may pass. */
const lasting: readonly ProblemCode[] = ['llm.cutOff', 'llm.unreadable']

const isAboutPassage = ({ code, values }: Problem) =>
  lasting.includes(code) || (code === 'llm.refused' && Number(values.status) < 500)

/** Asks language models about the documents that annotators have in hand or are about to get. */
export class Drafter {
  private readonly waiting = new Map<string, Order & { readonly at: number }>()
  private readonly running = new Map<string, { readonly projectId: string; readonly done: Promise<void> }>()
  private readonly stop = new AbortController()

  order(app: App, orders: readonly Order[]): void {
    for (const order of orders)
      if (!this.running.has(order.documentId)) this.waiting.set(order.documentId, { ...order, at: app.now() })
    this.startMore(app)
  }

  async close(): Promise<void> {
    this.stop.abort()
    await Promise.all([...this.running.values()].map(({ done }) => done))
  }

  private startMore(app: App) {
    for (const order of [...this.waiting.values()].sort((a, b) => a.place - b.place)) {
      const { documentId, projectId, at } = order
      const isWanted = app.now() < at + orderLife && !this.stop.signal.aborted
      const busy = [...this.running.values()].filter(each => each.projectId === projectId).length
      if (isWanted && busy >= atOnce) continue
      this.waiting.delete(documentId)
      if (!isWanted) continue
      const done = this.draft(app, order)
        .catch(error => app.log.error({ err: error }, "A language model's answer could not be stored"))
        .finally(() => {
          this.running.delete(documentId)
          this.startMore(app)
        })
      this.running.set(documentId, { projectId, done })
    }
  }

  private async draft(app: App, order: Order) {
    const { db, tasks, now } = app
    const { projectId, documentId, version } = order
    const { signal } = this.stop
    // Read before every request, so that turning it off stops even a long document at once.
    const allowed = async () => {
      const row = signal.aborted ? undefined : await findLanguageModel(db, projectId)
      return row?.enabled && row.version === version && row.retryAt <= now() ? endpointOf(db, row) : undefined
    }
    if (!(await allowed())) return
    let failure: Problem | undefined
    try {
      const input = { projectId, documentId, now: now() }
      const { schema, form, conversations } = await tasks.run('writeConversations', input, signal)
      const sheet = new DraftSheet(schema)
      for (const conversation of conversations) {
        const endpoint = await allowed()
        if (!endpoint) return
        try {
          sheet.add(conversation, await ask(endpoint, conversation.messages, form, signal))
        } catch (error) {
          if (!(error instanceof ProblemError && isAboutPassage(error.problem))) throw error
          failure = error.problem
        }
      }
      await storeDraft(db, order, { marks: toJson(sheet.marks), failure: failure ? toJson(failure) : null })
    } catch (error) {
      if (!signal.aborted && (await exists(db, documentId)))
        await noteFailure(app, order, publicProblem(error, app.log))
    }
  }
}

const exists = (db: Database, documentId: string) =>
  db.selectFrom('documents').select('id').where('id', '=', documentId).executeTakeFirst()

const endpointAt = (db: Database, { projectId, version }: Pick<Order, 'projectId' | 'version'>) =>
  db.updateTable('languageModels').where('projectId', '=', projectId).where('version', '=', version)

/** The endpoint has answered. `failure` is what was wrong with the answer. */
export const noteAnswer = (
  db: Database,
  order: Pick<Order, 'projectId' | 'version'>,
  failure: Row<'drafts'>['failure'],
) => endpointAt(db, order).set({ failures: 0, retryAt: 0, failure }).executeTakeFirst()

const storeDraft = (db: Database, order: Order, draft: Pick<Row<'drafts'>, 'marks' | 'failure'>) =>
  db.transaction().execute(async tx => {
    const { documentId, projectId, stamp } = order
    if ((await noteAnswer(tx, order, draft.failure)).numUpdatedRows === 0n) return
    await tx
      .insertInto('drafts')
      .values({ documentId, projectId, stamp, ...draft })
      .onConflict(conflict => conflict.column('documentId').doUpdateSet({ stamp, ...draft }))
      .execute()
  })

/** Each failure in a row makes the pause before the next request longer. */
async function noteFailure({ db, now }: App, order: Order, failure: Problem) {
  const { failures = 0, retryAt = 0 } = (await findLanguageModel(db, order.projectId)) ?? {}
  if (retryAt > now()) return
  const pause = Math.min(10 * second * 3 ** failures, 10 * minute)
  await endpointAt(db, order)
    .set({ failure: toJson(failure), failures: failures + 1, retryAt: now() + pause })
    .execute()
}
