import { randomBytes } from 'node:crypto'
import { limits, type Webhook } from '#api'
import { fail, ProblemError } from '#messages'
import { fromJson, fromNullableJson, toJson } from '../database/columns.ts'
import { countRows } from '../database/count.ts'
import type { Database, Row } from '../database/tables.ts'
import { found } from '../http/errors.ts'
import { api } from '../http/implement.ts'
import { newId } from '../secrets.ts'
import { messageOf } from './outbox.ts'
import { deliver } from './sender.ts'

const webhooksOf = (db: Database, projectId: string) => db.selectFrom('webhooks').where('projectId', '=', projectId)

const toWebhook = async (
  db: Database,
  { id, url, events, deliveredAt, failure }: Row<'webhooks'>,
): Promise<Webhook> => ({
  id,
  url,
  events: fromJson(events),
  waiting: await countRows(db.selectFrom('deliveries').where('webhookId', '=', id)),
  deliveredAt,
  failure: fromNullableJson(failure),
})

export const webhookRoutes = {
  list: api.webhooks.list.handler(async ({ input, context: { app } }) => {
    const rows = await webhooksOf(app.db, input.projectId).selectAll().orderBy('id').execute()
    return Promise.all(rows.map(row => toWebhook(app.db, row)))
  }),

  create: api.webhooks.create.handler(({ input: { projectId, url, events }, context: { app } }) =>
    app.db.transaction().execute(async tx => {
      if ((await countRows(webhooksOf(tx, projectId))) >= limits.webhooks)
        fail('webhook.tooMany', { limit: limits.webhooks })
      const secret = `whsec_${randomBytes(32).toString('base64')}`
      const values = {
        id: newId(),
        projectId,
        url: new URL(url).href,
        events: toJson([...new Set(events)]),
        secret,
        failures: 0,
        retryAt: 0,
      }
      return {
        ...(await toWebhook(
          tx,
          await tx.insertInto('webhooks').values(values).returningAll().executeTakeFirstOrThrow(),
        )),
        secret,
      }
    }),
  ),

  test: api.webhooks.test.handler(async ({ input: { projectId, webhookId }, context: { app } }) => {
    const webhook = found(
      await webhooksOf(app.db, projectId).selectAll().where('id', '=', webhookId).executeTakeFirst(),
    )
    const failure = await deliver(app, webhook, messageOf('ping', { projectId }, app.now()))
    if (failure) throw new ProblemError(failure)
    await app.db
      .updateTable('webhooks')
      .set({ failure: null, failures: 0, retryAt: 0, deliveredAt: app.now() })
      .where('id', '=', webhookId)
      .execute()
  }),

  delete: api.webhooks.delete.handler(async ({ input, context: { app } }) => {
    await app.db
      .deleteFrom('webhooks')
      .where('projectId', '=', input.projectId)
      .where('id', '=', input.webhookId)
      .execute()
  }),
}
