import type { Schema } from '#core'
import { api } from '../api/client.ts'
import { schemaQuery } from '../api/project.ts'
import { queryClient } from '../api/query-client.ts'
import { Outbox } from './outbox.ts'
import { openStorage } from './storage.ts'

const retryMs = 2000
const outboxes = new Map<string, Record<'own' | 'gold', Outbox>>()

/** Options for a request that others wait for, so that a dead connection cannot hold them up for ever. */
export const patiently = () => ({ signal: AbortSignal.timeout(30_000) })

function start(userId: string, projectId: string, gold: boolean, first: Schema): Outbox {
  const scope = `${userId}/${projectId}${gold ? '/gold' : ''}`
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
          changes: entries.map(({ documentId, textRevision, change }) => ({ documentId, textRevision, change, gold })),
        },
        patiently(),
      ),
    async open(documentId) {
      const document = await api.documents.open({ projectId, documentId, gold }, patiently())
      return gold ? { ...document, assisted: false } : document
    },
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

/** A person's outboxes for a project. They go on sending after the editor is left, for as long as the tab is open. */
export function projectOutbox(userId: string, projectId: string, schema: Schema) {
  const key = `${userId}/${projectId}`
  if (!outboxes.has(key))
    outboxes.set(key, { own: start(userId, projectId, false, schema), gold: start(userId, projectId, true, schema) })
  return outboxes.get(key)!
}
