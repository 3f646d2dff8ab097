import { createHash } from 'node:crypto'
import { createWriteStream } from 'node:fs'
import { mkdir, rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { promisify } from 'node:util'
import type { Request, Response } from 'express'
import { type Problem, ProblemError } from '#messages'
import type { App } from '../app.ts'
import { newId } from '../secrets.ts'

/** Lends a path for one file, which is deleted afterwards unless it has been moved. */
export async function withScratchFile<Result>({ scratchDir }: App, use: (path: string) => Promise<Result>) {
  const path = join(scratchDir, newId())
  try {
    return await use(path)
  } finally {
    await rm(path, { force: true, recursive: true })
  }
}

/** Lends an empty folder, which is deleted afterwards with all that is in it. */
export const withScratchFolder = <Result>(app: App, use: (folder: string) => Promise<Result>) =>
  withScratchFile(app, folder => mkdir(folder).then(() => use(folder)))

/** Writes the request's body to a file. A body of more than `maxBytes` is refused with `tooLarge`. */
export async function receiveFile(request: Request, path: string, maxBytes: number, tooLarge: Problem) {
  if (Number(request.headers['content-length']) > maxBytes) throw new ProblemError(tooLarge)
  const hash = createHash('sha256')
  let bytes = 0
  async function* measured() {
    // Leaving the socket open lets the refusal reach the sender.
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      bytes += chunk.length
      if (bytes > maxBytes) throw new ProblemError(tooLarge)
      hash.update(chunk)
      yield chunk
    }
  }
  await pipeline(measured, createWriteStream(path))
  return { bytes, hash: hash.digest('hex') }
}

export function sendFile(response: Response, path: string): Promise<void> {
  const send = (done: (error?: Error) => void) =>
    response.sendFile(basename(path), { root: dirname(path), cacheControl: false }, done)
  return promisify(send)()
}

/** A user's name for something, as the first part of a file name that every system accepts. */
export const fileStem = (name: string) => name.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '-').replace(/^-|-$/g, '') || 'corpus'
