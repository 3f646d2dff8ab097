/** The encoder's output on disk: a folder for each encoder, and a file for each window, named by its tokens. */
import { createHash, randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { TextEncoder, Window } from '#suggest'

/** The layout of a file: a float32 scale, then int16 values. Another layout takes another folder. */
const folderName = 'features-1'
const greatestBytes = 2 * 2 ** 30

function pack(features: Float32Array): Uint8Array {
  let top = 1e-6
  for (let i = 0; i < features.length; i++) top = Math.max(top, Math.abs(features[i]!))
  const buffer = new ArrayBuffer(4 + 2 * features.length)
  new Float32Array(buffer, 0, 1)[0] = top / 32767
  const values = new Int16Array(buffer, 4)
  for (let i = 0; i < values.length; i++) values[i] = Math.round((features[i]! * 32767) / top)
  return new Uint8Array(buffer)
}

function unpack({ buffer, byteOffset, length }: Uint8Array): Float32Array {
  const scale = new Float32Array(buffer, byteOffset, 1)[0]!
  const values = new Int16Array(buffer, byteOffset + 4, (length - 4) / 2)
  const features = new Float32Array(values.length)
  for (let i = 0; i < values.length; i++) features[i] = values[i]! * scale
  return features
}

/** Another process may prune a file at any moment, and a crash may leave one short. */
function readCached(path: string, bytes: number): Uint8Array | undefined {
  try {
    const stored = readFileSync(path)
    utimesSync(path, new Date(), new Date())
    return stored.length === bytes ? stored : undefined
  } catch {
    return undefined
  }
}

/** Gives the same features whether or not they were cached. `width` is the number of features of a token. */
export function withFeatureCache(encoder: TextEncoder, width: number, cacheDir: string): TextEncoder {
  const folder = join(cacheDir, folderName, encoder.hash)
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  const pathOf = ({ ids }: Window) => join(folder, createHash('sha256').update(ids).digest('hex').slice(0, 32))
  return {
    ...encoder,
    async encode(windows) {
      const packed = windows.map(window => readCached(pathOf(window), 4 + 2 * width * window.ids.length))
      const missing = [...windows.keys()].filter(i => !packed[i])
      const fresh = await encoder.encode(missing.map(i => windows[i]!))
      for (const [n, i] of missing.entries()) {
        packed[i] = pack(fresh[n]!)
        const temporary = join(folder, randomUUID())
        writeFileSync(temporary, packed[i])
        renameSync(temporary, pathOf(windows[i]!))
      }
      return packed.map(bytes => unpack(bytes!))
    },
  }
}

/** Deletes the files that were used longest ago, until the rest fit in `limit` bytes. */
export function pruneFeatureCache(cacheDir: string, limit = greatestBytes): void {
  const root = join(cacheDir, folderName)
  mkdirSync(root, { recursive: true, mode: 0o700 })
  const files = readdirSync(root, { recursive: true, encoding: 'utf8' }).flatMap(name => {
    const stats = statSync(join(root, name), { throwIfNoEntry: false })
    return stats?.isFile() ? [{ name, bytes: stats.size, used: stats.mtimeMs }] : []
  })
  let kept = 0
  for (const { name, bytes } of files.sort((a, b) => b.used - a.used)) {
    kept += bytes
    if (kept > limit) rmSync(join(root, name), { force: true })
  }
}
