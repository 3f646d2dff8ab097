import type { WebhookEvent } from '#api'
import { fromJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { newId } from '../secrets.ts'

export const messageOf = (type: WebhookEvent | 'ping', data: object, now: number) => ({
  id: newId(),
  body: JSON.stringify({ type, timestamp: new Date(now).toISOString(), data }),
})

/** Call it in the transaction that makes the event, so that neither is stored without the other. */
export async function announce(
  tx: Database,
  projectId: string,
  type: WebhookEvent,
  now: number,
  details: () => Promise<object> | object,
) {
  const webhooks = await tx.selectFrom('webhooks').select(['id', 'events']).where('projectId', '=', projectId).execute()
  for (const { id: webhookId } of webhooks.filter(({ events }) => fromJson(events).includes(type))) {
    const message = messageOf(type, { projectId, ...(await details()) }, now)
    await tx
      .insertInto('deliveries')
      .values({ ...message, webhookId, createdAt: now })
      .execute()
  }
}
