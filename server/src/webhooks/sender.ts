import { Webhook } from 'standardwebhooks'
import { type Problem, problem } from '#messages'
import type { App } from '../app.ts'
import { toJson } from '../database/columns.ts'
import type { Row } from '../database/tables.ts'
import { day, hour, second } from '../durations.ts'
import { postJson } from '../http/outbound.ts'
import { loadSettings } from '../settings/store.ts'

const timeLimit = 10 * second
const messageLife = 3 * day
const messagesPerTurn = 20

/** Posts one signed message, and gives the reason if it was not accepted. Follows no redirect, and reads no answer. */
export async function deliver(
  { db }: App,
  { url, secret }: Row<'webhooks'>,
  { id, body }: { id: string; body: string },
  stop?: AbortSignal,
): Promise<Problem | undefined> {
  const sentAt = new Date()
  const headers = {
    'webhook-id': id,
    'webhook-timestamp': Math.floor(sentAt.getTime() / second),
    'webhook-signature': new Webhook(secret).sign(id, sentAt, body),
  }
  const allowPrivate = (await loadSettings(db)).privateWebhooks
  const posted = await postJson({ url, headers, body, allowPrivate, timeLimit, stop }, answer => answer.statusCode ?? 0)
  if ('failure' in posted)
    return posted.failure === 'private'
      ? problem('webhook.private')
      : problem('webhook.unreachable', { reason: posted.reason })
  return posted.answer >= 200 && posted.answer < 300 ? undefined : problem('webhook.refused', { status: posted.answer })
}

/** In order, until one fails. Each failure in a row makes the pause before the next try longer. */
async function sendWaiting(app: App, webhook: Row<'webhooks'>, stop: AbortSignal) {
  const { db, now } = app
  const update = db.updateTable('webhooks').where('id', '=', webhook.id)
  const messages = await db
    .selectFrom('deliveries')
    .selectAll()
    .where('webhookId', '=', webhook.id)
    .orderBy('id')
    .limit(messagesPerTurn)
    .execute()
  let { failures } = webhook
  for (const message of messages) {
    const failure = stop.aborted ? undefined : await deliver(app, webhook, message, stop)
    if (stop.aborted) return
    if (failure) {
      const retryAt = now() + Math.min(5 * second * 3 ** failures, hour)
      await update.set({ failure: toJson(failure), failures: failures + 1, retryAt }).execute()
      await db
        .deleteFrom('deliveries')
        .where('webhookId', '=', webhook.id)
        .where('createdAt', '<', now() - messageLife)
        .execute()
      return
    }
    failures = 0
    await db.transaction().execute(async tx => {
      await tx.deleteFrom('deliveries').where('webhookId', '=', webhook.id).where('id', '=', message.id).execute()
      await tx
        .updateTable('webhooks')
        .set({ failure: null, failures, deliveredAt: now() })
        .where('id', '=', webhook.id)
        .execute()
    })
  }
}

export async function sendDueMessages(app: App, stop: AbortSignal) {
  const due = await app.db
    .selectFrom('webhooks')
    .selectAll()
    .where('retryAt', '<=', app.now())
    .where(eb => eb.exists(eb.selectFrom('deliveries').select('id').whereRef('webhookId', '=', 'webhooks.id')))
    .execute()
  await Promise.all(due.map(webhook => sendWaiting(app, webhook, stop)))
}
