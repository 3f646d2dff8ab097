import type { Schema } from '#core'
import { api } from '../api/client.ts'
import { schemaQuery } from '../api/project.ts'
import { queryClient } from '../api/query-client.ts'
import { Outbox } from './outbox.ts'
import { openStorage } from './storage.ts'

const retryMs = 2000
const patienceMs = 30_000
const outboxes = new Map<string, Outbox>()

function start(userId: string, projectId: string, scope: string, first: Schema): Outbox {
  const channel = new BroadcastChannel(`spanloop-outbox/${scope}`)
  let schema = first
  const outbox = new Outbox({
    storage: openStorage(scope),
    schema() {
      schema = queryClient.getQueryData(schemaQuery(projectId).queryKey) ?? schema
      return schema
    },
    send: entries =>
      api.changes.send(
        {
          projectId,
          userId,
          changes: entries.map(({ documentId, textRevision, change }) => ({ documentId, textRevision, change })),
        },
        { signal: AbortSignal.timeout(patienceMs) },
      ),
    open: documentId => api.documents.open({ projectId, documentId }),
    announce: ids => channel.postMessage(ids),
  })
  channel.onmessage = event => void outbox.sync(event.data)
  setInterval(() => void outbox.flush(), retryMs)
  addEventListener('online', () => void outbox.flush())
  addEventListener('beforeunload', event => {
    const { waiting, unstored } = outbox.store.getState()
    if (waiting.some(entry => unstored.has(entry.change.id))) event.preventDefault()
  })
  void outbox.flush()
  return outbox
}

/** A person's outbox for a project. It goes on sending after they leave the editor, for as long as the tab is open. */
export function projectOutbox(userId: string, projectId: string, schema: Schema): Outbox {
  const scope = `${userId}/${projectId}`
  if (!outboxes.has(scope)) outboxes.set(scope, start(userId, projectId, scope, schema))
  return outboxes.get(scope)!
}
