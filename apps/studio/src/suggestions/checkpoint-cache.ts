import { type DBSchema, openDB } from 'idb'
import type { Checkpoint } from '#api'

interface Tables extends DBSchema {
  /** By hash. */
  parts: { key: string; value: Uint8Array }
  /** The last one loaded, by project. */
  checkpoints: { key: string; value: Checkpoint }
}

// IndexedDB rather than Cache Storage, which plain HTTP lacks.
const opened = openDB<Tables>('spanloop-models', 1, {
  upgrade(db) {
    db.createObjectStore('parts')
    db.createObjectStore('checkpoints')
  },
})

/** The cache only saves downloads, so a full or forbidden one is no reason to go without suggestions. */
const ifPossible = <Value>(use: (db: Awaited<typeof opened>) => Promise<Value>) =>
  opened.then(use).catch(() => undefined)

export async function cachedPart(hash: string, download: () => Promise<Uint8Array>): Promise<Uint8Array> {
  const kept = await ifPossible(db => db.get('parts', hash))
  if (kept) return kept
  const bytes = await download()
  await ifPossible(db => db.put('parts', bytes, hash))
  return bytes
}

export const lastCheckpoint = (projectId: string) => ifPossible(db => db.get('checkpoints', projectId))

/** Records a project's checkpoint, and deletes the parts that no project uses any longer. */
export const keepCheckpoint = (projectId: string, checkpoint: Checkpoint) =>
  ifPossible(async db => {
    await db.put('checkpoints', checkpoint, projectId)
    const parts = (await db.getAll('checkpoints')).flatMap(each => Object.values(each.manifest.parts))
    const used = new Set(parts.map(part => part.hash))
    for (const hash of await db.getAllKeys('parts')) if (!used.has(hash)) await db.delete('parts', hash)
  })
