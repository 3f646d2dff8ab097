import { stat } from 'node:fs/promises'
import type { Caller } from '../http/caller.ts'

interface Preparation {
  readonly owner: string
  readonly path: string
  readonly stop: AbortController
}

const ownerOf = ({ project, user }: Caller) => `${project.id} ${user.id}`

/** The exports that are being written. A browser shows nothing of a download until then, so the page asks here. */
export class Preparations {
  private readonly running = new Set<Preparation>()

  /** Says whether `write` came to its end. It does not if the caller cancels. */
  async run(caller: Caller, path: string, write: (cancelled: AbortSignal) => Promise<unknown>): Promise<boolean> {
    const preparation = { owner: ownerOf(caller), path, stop: new AbortController() }
    const { signal } = preparation.stop
    this.running.add(preparation)
    try {
      await write(signal)
    } catch (error) {
      if (!signal.aborted) throw error
    } finally {
      this.running.delete(preparation)
    }
    return !signal.aborted
  }

  /** Of the caller's latest export, or `null` if none is being written. */
  async bytesWritten(caller: Caller): Promise<number | null> {
    const latest = this.of(caller).at(-1)
    return latest ? ((await stat(latest.path).catch(() => undefined))?.size ?? 0) : null
  }

  cancel(caller: Caller) {
    for (const { stop } of this.of(caller)) stop.abort()
  }

  private of(caller: Caller) {
    return [...this.running].filter(({ owner }) => owner === ownerOf(caller))
  }
}
