import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, readdir, rename, rm, stat, writeFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'

/** `SPANLOOP_CACHE`, or our folder in the place where the system keeps the user's caches. */
export function defaultCacheDir(): string {
  const { SPANLOOP_CACHE, LOCALAPPDATA, XDG_CACHE_HOME } = process.env
  if (SPANLOOP_CACHE) return SPANLOOP_CACHE
  if (process.platform === 'win32') return join(LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'spanloop')
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches', 'spanloop')
  return join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'spanloop')
}

/** Itself an encoder folder, so it can be carried to a machine without a network. Its parent names the format. */
export const cachedFolder = (cacheDir: string, name: string) => join(cacheDir, 'encoders-v1', name.replace('/', '--'))

const UNFINISHED = '.partial'
const ABANDONED_AFTER_MS = 60 * 60 * 1000

/** The file appears whole or not at all, so a reader or a second writer needs no lock. */
export async function writeWhole(path: string, content: string | Uint8Array | AsyncIterable<Uint8Array>) {
  await mkdir(dirname(path), { recursive: true })
  const temporary = `${path}.${randomUUID()}${UNFINISHED}`
  try {
    await writeFile(temporary, content, { flush: true })
    // Windows will not replace a file that another process has finished first and is reading.
    await rename(temporary, path).catch(error => existsSync(path) || Promise.reject(error))
  } finally {
    await rm(temporary, { force: true })
  }
}

/** Removes what killed downloads left behind. One that is still running writes to its file far more often. */
export async function removeAbandoned(folder: string) {
  for (const file of (await readdir(folder)).filter(file => file.endsWith(UNFINISHED))) {
    const path = join(folder, file)
    const written = (await stat(path).catch(() => undefined))?.mtimeMs
    if (written !== undefined && Date.now() - written > ABANDONED_AFTER_MS) await rm(path, { force: true })
  }
}
