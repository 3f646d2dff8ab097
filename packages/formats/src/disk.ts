import { createReadStream } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { fail } from '#messages'
import type { Source } from './source.ts'

/** A file on disk, under the name that the user knows it by. */
export const fileSource = (path: string, size: number, name = path): Source => ({
  name,
  size,
  open: () => createReadStream(path, { highWaterMark: 2 ** 18 }),
})

/** The named files, and all files in the named folders, in order of name. Hidden ones in folders are passed over. */
export async function sourcesAt(paths: readonly string[]): Promise<Source[]> {
  const sources: Source[] = []
  const folders = new Set<string>()
  async function visit(path: string, incidental: boolean) {
    const unreadable = (error: NodeJS.ErrnoException) =>
      error.code === 'ENOENT'
        ? fail('file.missing', { path })
        : fail('file.unreadable', { path, reason: error.message })
    const found = await stat(path, { bigint: true }).catch(unreadable)
    const name = process.platform === 'win32' ? path.replaceAll('\\', '/') : path
    if (found.isFile()) return void sources.push({ ...fileSource(path, Number(found.size), name), incidental })
    if (!found.isDirectory()) fail('file.notRegular', { path })
    // A link may lead back to a folder above it.
    const identity = `${found.dev}:${found.ino}`
    if (folders.has(identity)) return
    folders.add(identity)
    const children = (await readdir(path).catch(unreadable)).filter(child => !child.startsWith('.')).sort()
    for (const child of children) await visit(`${name.replace(/\/+$/, '')}/${child}`, true)
  }
  for (const path of paths) await visit(path, false)
  return sources
}
