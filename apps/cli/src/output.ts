import { createWriteStream, rmSync } from 'node:fs'
import { mkdir, readdir, realpath, rename, rmdir, stat, writeFile } from 'node:fs/promises'
import { basename, dirname, join, resolve } from 'node:path'
import { pipeline } from 'node:stream/promises'
import type { OutputFile } from '#formats'
import { fail } from '#messages'

type Pieces = AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>

const realOrResolved = (path: string) => realpath(path).catch(() => resolve(path))

/** Refuses an output that would replace one of the input files. */
export async function checkNotInput(output: string, inputs: readonly string[]) {
  const target = await realOrResolved(output)
  for (const input of inputs) if ((await realOrResolved(input)) === target) fail('output.isInput', { path: output })
}

/** Fills a hidden neighbour of `path` and then moves it there, so that a failure or Ctrl-C leaves nothing half made. */
async function replace(path: string, fill: (temporary: string) => Promise<void>) {
  const target = await realOrResolved(path)
  const temporary = join(dirname(target), `.${basename(target)}.${process.pid}.part`)
  const discard = () => rmSync(temporary, { recursive: true, force: true })
  const interrupted = () => process.exit(130)
  process.on('exit', discard).on('SIGINT', interrupted).on('SIGTERM', interrupted)
  try {
    await mkdir(dirname(target), { recursive: true })
    await fill(temporary)
      .then(() => rename(temporary, target))
      .finally(discard)
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException
    if (!syscall || syscall === 'read') throw error
    fail('file.unwritable', { path, reason: message.split(',')[0]! })
  } finally {
    process.off('exit', discard).off('SIGINT', interrupted).off('SIGTERM', interrupted)
  }
}

/** Writes a file whole or not at all. `-` is standard output. */
export async function writeOutput(path: string, pieces: Pieces) {
  if (path === '-' || path === '/dev/stdout') return pipeline(pieces, process.stdout, { end: false })
  const existing = await stat(path).catch(() => undefined)
  if (existing?.isDirectory()) fail('output.isFolder', { path })
  // A device or a pipe, such as /dev/null, must not be replaced by a file.
  if (existing && !existing.isFile()) return pipeline(pieces, createWriteStream(path))
  await replace(path, temporary => pipeline(pieces, createWriteStream(temporary, { mode: existing?.mode })))
}

/** Writes a new folder whole or not at all. One that has something in it is never replaced. */
export async function writeOutputFolder(path: string, files: AsyncIterable<OutputFile>) {
  const existing = await readdir(path).catch(() => undefined)
  if (existing?.length) fail('output.folderNotEmpty', { path })
  await replace(path, async temporary => {
    await mkdir(temporary)
    for await (const { name, content } of files) {
      await mkdir(dirname(join(temporary, name)), { recursive: true })
      await writeFile(join(temporary, name), content)
    }
    if (existing) await rmdir(await realOrResolved(path))
  })
}
