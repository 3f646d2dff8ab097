/** Few enough rows for one statement's parameters, and for a write that nobody notices waiting for. */
export const batchSize = 200

export function* batchesOf<Item>(items: readonly Item[], size = batchSize): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size)
}
