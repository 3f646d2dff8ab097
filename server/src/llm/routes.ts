import type { Draft, LanguageModel } from '#api'
import { isLive } from '#core'
import { fail } from '#messages'
import { flag, fromJson, fromNullableJson } from '../database/columns.ts'
import type { Row } from '../database/tables.ts'
import { isPending, visibleDocuments } from '../documents/conditions.ts'
import { findSet, wouldLeak } from '../documents/sets.ts'
import { selectDocument } from '../documents/work.ts'
import { api } from '../http/implement.ts'
import { loadSchema } from '../projects/schema.ts'
import { newId } from '../secrets.ts'
import { DraftSheet } from './answer.ts'
import { endpointOf, findLanguageModel, noteAnswer, type Order } from './drafter.ts'
import { ask } from './endpoint.ts'

const toLanguageModel = ({ url, model, enabled, key, failure }: Row<'languageModels'>): LanguageModel => ({
  url,
  model,
  enabled: enabled === 1,
  hasKey: key !== null,
  failure: fromNullableJson(failure),
})

export const llmRoutes = {
  get: api.llm.get.handler(async ({ input, context: { app } }) => {
    const row = await findLanguageModel(app.db, input.projectId)
    return row ? toLanguageModel(row) : null
  }),

  set: api.llm.set.handler(({ input: { projectId, model, enabled, ...input }, context: { app } }) =>
    app.db.transaction().execute(async tx => {
      const { href: url, origin, username, password } = new URL(input.url)
      if (username || password) fail('llm.badAddress')
      const before = await findLanguageModel(tx, projectId)
      // Otherwise another manager could have the key sent to an address of their own.
      const keptKey = before && new URL(before.url).origin === origin ? before.key : null
      const version = before?.url === url && before.model === model ? before.version : newId()
      const key = input.key === undefined ? keptKey : input.key || null
      const values = { url, model, key, enabled: flag(enabled), version, failures: 0, retryAt: 0, failure: null }
      await tx
        .insertInto('languageModels')
        .values({ projectId, ...values })
        .onConflict(conflict => conflict.column('projectId').doUpdateSet(values))
        .execute()
      await tx.deleteFrom('drafts').where('projectId', '=', projectId).where('failure', 'is not', null).execute()
      return toLanguageModel({ projectId, ...values })
    }),
  ),

  delete: api.llm.delete.handler(({ input: { projectId }, context: { app } }) =>
    app.db.transaction().execute(async tx => {
      await tx.deleteFrom('languageModels').where('projectId', '=', projectId).execute()
      await tx.deleteFrom('drafts').where('projectId', '=', projectId).execute()
    }),
  ),

  try: api.llm.try.handler(async ({ input: { projectId }, context: { app, caller }, signal }) => {
    const row = (await findLanguageModel(app.db, projectId)) ?? fail('llm.notSet')
    const documents = visibleDocuments(app.db, caller.project).select('id').orderBy('number').limit(1)
    const document = (await documents.where(isPending).executeTakeFirst()) ?? (await documents.executeTakeFirst())
    if (!document || !(await loadSchema(app.db, caller.project)).labels.some(isLive)) fail('llm.nothingToTry')
    const input = { projectId, documentId: document.id, now: app.now() }
    const { schema, form, conversations } = await app.tasks.run('writeConversations', input)
    const { text, examples, messages } = conversations[0] ?? fail('llm.nothingToTry')
    const began = app.now()
    const sheet = new DraftSheet(schema)
    sheet.add({ start: 0, text }, await ask(await endpointOf(app.db, row), messages, form, signal))
    await noteAnswer(app.db, row, null)
    return { text, marks: sheet.marks, dropped: sheet.dropped, examples, milliseconds: app.now() - began }
  }),

  drafts: api.llm.drafts.handler(async ({ input: { projectId, documentIds }, context: { app, caller } }) => {
    const { db } = app
    const endpoint = await findLanguageModel(db, projectId)
    if (!endpoint?.enabled) return { model: null, drafts: [] }
    const { version } = endpoint
    const drafts: Draft[] = []
    const orders: Order[] = []
    for (const [place, documentId] of [...new Set(documentIds)].entries()) {
      const document = await selectDocument(db, caller.project, documentId).executeTakeFirst()
      const own = document && (await findSet(db, documentId, caller.user.id))
      if (!document || own?.status !== 'open' || own.assisted === 0 || wouldLeak(document)) continue
      const { textRevision } = document
      const stamp = `${version}.${caller.project.schemaRevision}.${textRevision}`
      const stored = db.selectFrom('drafts').selectAll().where('documentId', '=', documentId).where('stamp', '=', stamp)
      const row = await stored.executeTakeFirst()
      if (!row) orders.push({ projectId, documentId, stamp, version, place })
      const failure = row ? row.failure : endpoint.failures > 0 ? endpoint.failure : null
      const marks = row ? fromJson(row.marks) : []
      drafts.push({
        documentId,
        textRevision,
        state: row ? 'done' : 'waiting',
        marks,
        failure: fromNullableJson(failure),
      })
    }
    app.drafter.order(app, orders)
    return { model: endpoint.model, drafts }
  }),
}
