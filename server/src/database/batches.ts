import { setTimeout as sleep } from 'node:timers/promises'

/** Few enough rows for one statement's parameters, and for a write that nobody notices waiting for. */
export const batchSize = 200

export function* batchesOf<Item>(items: readonly Item[], size = batchSize): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size)
}

/** Await it between the batches of a long write. A request needs several turns of the event loop, not just one. */
export const letOthersIn = () => sleep(5)
