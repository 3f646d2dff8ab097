import * as z from 'zod'
import { count, id, problemShape, time } from '../shapes.ts'
import { inProject, nothing, route, webAddress } from './route.ts'

const event = z.enum(['document.finished', 'checkpoint.published'])
export type WebhookEvent = z.infer<typeof event>

const webhook = z.object({
  id,
  url: z.string(),
  events: z.array(event),
  /** Messages that have not been delivered yet. */
  waiting: count,
  deliveredAt: time.nullable(),
  /** Why the last try failed, if it did. */
  failure: problemShape.nullable(),
})
export type Webhook = z.infer<typeof webhook>

const inWebhook = inProject.extend({ webhookId: id })

export const webhooks = {
  list: route('manager', 'GET', '/projects/{projectId}/webhooks', "List a project's webhooks")
    .input(inProject)
    .output(z.array(webhook)),

  /** The secret, which signs each message as Standard Webhooks does, is shown only now. */
  create: route('manager', 'POST', '/projects/{projectId}/webhooks', 'Have events posted to an address')
    .input(inProject.extend({ url: webAddress, events: z.array(event).min(1).max(10) }))
    .output(webhook.extend({ secret: z.string() })),

  /** Fails with the reason if the message does not arrive. */
  test: route('manager', 'POST', '/projects/{projectId}/webhooks/{webhookId}/test', 'Send a "ping" message now')
    .input(inWebhook)
    .output(nothing),

  delete: route('manager', 'DELETE', '/projects/{projectId}/webhooks/{webhookId}', 'Delete a webhook')
    .input(inWebhook)
    .output(nothing),
}
