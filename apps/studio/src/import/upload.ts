import { uploadFile } from '#api'
import { api, connection } from '../api/client.ts'

export interface Upload {
  /** The path within the chosen folder. */
  readonly name: string
  readonly file: Blob
}

const atOnce = 4

export const totalBytes = (uploads: readonly Upload[]) => uploads.reduce((sum, { file }) => sum + file.size, 0)

/** Begins an import with these files, and gives its id. Nothing is left on the server if that fails. */
export async function uploadAll(
  projectId: string,
  uploads: readonly Upload[],
  { signal, onProgress }: { signal?: AbortSignal; onProgress?(files: number): void } = {},
): Promise<string> {
  const target = { projectId, importId: (await api.imports.create({ projectId })).id }
  const waiting = uploads.toReversed()
  let done = 0
  async function sendWaiting() {
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      await uploadFile(connection, { ...target, name: next.name }, next.file, signal)
      onProgress?.(++done)
    }
  }
  try {
    await Promise.all(Array.from({ length: atOnce }, sendWaiting))
  } catch (error) {
    waiting.length = 0
    await api.imports.discard(target)
    throw error
  }
  return target.importId
}
