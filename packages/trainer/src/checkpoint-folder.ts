/** A checkpoint on disk: `manifest.json`, and each part in `parts/` under its hash. */
import { existsSync, readdirSync, statSync } from 'node:fs'
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { fail } from '#messages'
import { type Manifest, parseManifest } from '#suggest'
import type { PartStore } from './job.ts'
import { hashOf } from './parts.ts'

const manifestIn = (folder: string) => join(folder, 'manifest.json')
const isPartName = (name: string) => /^[0-9a-f]{64}(\.partial)?$/.test(name)

async function writeWhole(path: string, content: string | Uint8Array) {
  await writeFile(`${path}.partial`, content)
  await rename(`${path}.partial`, path)
}

export const folderParts = (folder: string): PartStore => ({
  async read({ hash }) {
    const bytes = await readFile(join(folder, 'parts', hash)).catch(() => undefined)
    return bytes && hashOf(bytes) === hash ? bytes : fail('checkpoint.damagedPart', { hash })
  },
  async write({ hash }, bytes) {
    await mkdir(join(folder, 'parts'), { recursive: true })
    await writeWhole(join(folder, 'parts', hash), bytes)
  },
})

export async function readManifest(folder: string): Promise<Manifest> {
  const json = await readFile(manifestIn(folder), 'utf8')
    .then(JSON.parse)
    .catch(() => fail('checkpoint.notFound', { path: folder }))
  return parseManifest(json)
}

/** Refuses a path at which writing a checkpoint could overwrite something else. */
export async function checkOutputFolder(folder: string): Promise<void> {
  if (!existsSync(folder)) return
  const replaceable = existsSync(manifestIn(folder))
    ? await readManifest(folder).catch(() => false)
    : statSync(folder).isDirectory() && readdirSync(folder).every(name => name === 'parts')
  if (!replaceable) fail('checkpoint.folderInUse', { path: folder })
}

/** Call it after the parts are written: until then, a checkpoint that was in the folder stays whole. */
export async function writeManifest(folder: string, manifest: Manifest): Promise<void> {
  await writeWhole(manifestIn(folder), `${JSON.stringify(manifest, null, 1)}\n`)
  const used = new Set(Object.values(manifest.parts).map(({ hash }) => hash))
  for (const name of await readdir(join(folder, 'parts'))) {
    if (isPartName(name) && !used.has(name)) await rm(join(folder, 'parts', name))
  }
}
