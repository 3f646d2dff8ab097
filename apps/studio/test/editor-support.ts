import 'fake-indexeddb/auto'
import { createClient } from '#api'
import { defaultThreshold, type Label, type Schema } from '#core'
import type { Lab, Person } from '../../../server/test/support.ts'
import { Editor } from '../src/editor/model/editor.ts'
import { Outbox } from '../src/outbox/outbox.ts'
import { openStorage } from '../src/outbox/storage.ts'

const slot = (role: string, more = {}) => ({ role, since: 0, ...more })

export const labels: Label[] = [
  {
    id: 'quake',
    kind: 'event',
    name: 'Quake',
    since: 0,
    roles: [slot('where', { required: true, max: 1, accepts: ['place'] })],
    attributes: [{ name: 'forecast' }],
  },
  {
    id: 'injury',
    kind: 'event',
    name: 'Injury',
    since: 0,
    roles: [slot('where'), slot('who'), slot('cause', { accepts: ['quake'] })],
  },
  { id: 'place', kind: 'entity', name: 'Place', since: 0 },
  { id: 'person', kind: 'entity', name: 'Person', since: 0, key: 'p' },
  { id: 'where', kind: 'role', name: 'Where', since: 0 },
  { id: 'who', kind: 'role', name: 'Who', since: 0 },
  { id: 'cause', kind: 'role', name: 'Cause', since: 0 },
  { id: 'causes', kind: 'relation', name: 'Causes', since: 0, joins: 'event' },
  { id: 'lives', kind: 'relation', name: 'Lives in', since: 0, joins: 'entity', from: ['person'], to: ['place'] },
  { id: 'none', kind: 'class', name: 'No event', since: 0 },
]

/** What becomes of the next request: it arrives, is lost, or arrives but its answer is lost. */
export type Line = 'up' | 'down' | 'deaf'

/** A browser tab of one person's. Tabs of the same person and project share their storage. */
export async function openTab(person: Person, projectId: string) {
  const tab = {
    line: 'up' as Line,
    diskFull: false,
    schema: (await person.api.schema.get({ projectId })) as Schema,
    announced: [] as string[],
  }
  const api = createClient({
    ...person.connection,
    async fetch(request) {
      const { line } = tab
      const response = line === 'down' ? undefined : await person.connection.fetch!(request)
      if (line !== 'up') throw new TypeError('Failed to fetch')
      return response!
    },
  })
  const open = (documentId: string) => api.documents.open({ projectId, documentId })
  const storage = openStorage(`${person.user.id}/${projectId}`)
  const outbox = new Outbox({
    storage: {
      ...storage,
      write: update => (tab.diskFull ? Promise.reject(new Error('Quota exceeded')) : storage.write(update)),
    },
    schema: () => tab.schema,
    send: entries => api.changes.send({ projectId, userId: person.user.id, changes: [...entries] }),
    open,
    announce: ids => tab.announced.push(...ids),
  })
  await outbox.ready

  async function edit(documentId: string) {
    if (tab.line === 'up') outbox.hold(await open(documentId))
    const editor = new Editor(outbox, (await outbox.recall(documentId))!, {
      schema: tab.schema,
      threshold: defaultThreshold,
    })
    outbox.store.subscribe(() => editor.refresh())
    return editor
  }

  /** Waits until everything is stored, and whatever can be sent has been. */
  async function settle() {
    await outbox.sync([])
    await outbox.flush()
    await outbox.flush()
    return outbox.store.getState()
  }
  return Object.assign(tab, { api, outbox, edit, settle })
}

export type Tab = Awaited<ReturnType<typeof openTab>>

export async function projectWith(lab: Lab, ...texts: string[]) {
  const project = await lab.project({ labels, lines: texts.map(text => ({ text })) })
  const saved = async (documentId: string) => (await lab.admin.api.documents.open({ ...project, documentId })).set
  return { ...project, saved, tab: () => openTab(lab.admin, project.projectId) }
}
