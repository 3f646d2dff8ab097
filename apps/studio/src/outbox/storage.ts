import { type DBSchema, openDB } from 'idb'
import type { WorkDocument } from '#api'
import type { Change } from '#core'
import type { Problem } from '#messages'

/** A change that the server has not yet confirmed. */
export interface Entry {
  readonly documentId: string
  readonly textRevision: number
  readonly change: Change
  readonly refused?: Problem
}

interface Tables extends DBSchema {
  /** The keys count up, which gives the changes of all tabs one order. */
  changes: { key: number; value: Entry & { scope: string }; indexes: { scope: string; id: string } }
  /** The server's last word on each document in hand. */
  documents: {
    key: [scope: string, id: string]
    value: { scope: string; document: WorkDocument; keptAt: number }
    indexes: { age: [scope: string, keptAt: number] }
  }
}

/** What to write in one transaction. */
export interface Update {
  readonly add?: readonly Entry[]
  /** By change id. `null` deletes the entry; one that another tab has deleted stays deleted. */
  readonly replace?: ReadonlyMap<string, Entry | null>
  readonly documents?: readonly WorkDocument[]
}

export interface OutboxStorage {
  entries(): Promise<Entry[]>
  document(id: string): Promise<WorkDocument | undefined>
  write(update: Update): Promise<void>
  /** Forgets the oldest documents, except those that have changes waiting. */
  prune(): Promise<void>
}

const version = 1
const keptDocuments = 60

/** One person's unsent work in one project, kept in IndexedDB. */
export function openStorage(scope: string): OutboxStorage {
  const opened = openDB<Tables>('spanloop-outbox', version, {
    upgrade(db) {
      const changes = db.createObjectStore('changes', { autoIncrement: true })
      changes.createIndex('scope', 'scope')
      changes.createIndex('id', 'change.id', { unique: true })
      db.createObjectStore('documents', { keyPath: ['scope', 'document.id'] }).createIndex('age', ['scope', 'keptAt'])
    },
    blocking: () => void opened.then(db => db.close()),
  })
  const entries = async () => (await opened).getAllFromIndex('changes', 'scope', scope)
  return {
    entries,
    document: async id => (await (await opened).get('documents', [scope, id]))?.document,
    async write({ add = [], replace = new Map(), documents = [] }) {
      const durability = add.length > 0 ? 'strict' : 'default'
      const transaction = (await opened).transaction(['changes', 'documents'], 'readwrite', { durability })
      const changes = transaction.objectStore('changes')
      await Promise.all([
        transaction.done,
        ...add.map(entry => changes.add({ ...entry, scope })),
        ...documents.map(document => transaction.objectStore('documents').put({ scope, document, keptAt: Date.now() })),
        ...Array.from(replace, async ([id, entry]) => {
          const key = await changes.index('id').getKey(id)
          if (key !== undefined) await (entry ? changes.put({ ...entry, scope }, key) : changes.delete(key))
        }),
      ])
    },
    async prune() {
      const db = await opened
      const waiting = new Set((await entries()).map(entry => entry.documentId))
      const keys = await db.getAllKeysFromIndex('documents', 'age', IDBKeyRange.bound([scope], [scope, []]))
      for (const key of keys.slice(0, -keptDocuments)) if (!waiting.has(key[1])) await db.delete('documents', key)
    },
  }
}
