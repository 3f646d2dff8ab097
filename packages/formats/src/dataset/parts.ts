import { groupBy, seededRandom, shuffled } from '#core'
import { NearDuplicates, signatureOf } from '#learning'
import type { DocumentRecord } from '../record.ts'
import type { Records } from '../writer.ts'

export interface Partition {
  /** The relative sizes of `train`, `dev` and `test`. A part of size 0 is not made. */
  readonly ratios?: readonly [train: number, dev: number, test: number]
  /** Equal parts, named `fold_1` and so on, instead of `ratios`. With neither there is one part, `train`. */
  readonly folds?: number
  /** What each part should have in the same proportions: the labels, or the values of a metadata field. */
  readonly stratify?: 'label' | { readonly meta: string }
  readonly seed?: number
}

export function partsOf({ ratios = [1, 0, 0], folds }: Partition): { name: string; share: number }[] {
  if (folds) return Array.from({ length: folds }, (_, i) => ({ name: `fold_${i + 1}`, share: 1 / folds }))
  const total = ratios[0] + ratios[1] + ratios[2]
  return ['train', 'dev', 'test'].map((name, i) => ({ name, share: ratios[i]! / total })).filter(part => part.share > 0)
}

function strataOf({ marks, meta }: DocumentRecord, by: Partition['stratify']): string[] {
  if (by === 'label') return [...new Set(marks.filter(mark => mark.kind !== 'argument').map(mark => mark.label))]
  return by && Object.hasOwn(meta, by.meta) ? [JSON.stringify(meta[by.meta])] : []
}

/** Joins each record with its near-duplicates, which include other sets on its text, and the sentences of one text. */
async function survey(records: Records, by: Partition['stratify']) {
  const parents: number[] = []
  const strata: string[][] = []
  const similar = new NearDuplicates<number>()
  const sources = new Map<unknown, number>()
  const shared = new Map<string, string[]>()
  function rootOf(position: number): number {
    let at = position
    while (parents[at] !== at) {
      parents[at] = parents[parents[at]!]!
      at = parents[at]!
    }
    return at
  }
  for await (const record of records) {
    const position = parents.push(parents.length) - 1
    const signature = signatureOf(record.text)
    const source = record.source ?? record.meta.sentenceOf
    if (source !== undefined && !sources.has(source)) sources.set(source, position)
    for (const other of [...similar.find(signature), sources.get(source) ?? position])
      parents[rootOf(position)] = rootOf(other)
    similar.add(signature, position)
    const own = strataOf(record, by)
    const key = own.join('\0')
    strata.push(shared.get(key) ?? shared.set(key, own).get(key)!)
  }
  return { clusters: [...groupBy(parents.keys(), rootOf).values()], strata }
}

/**
 * The position in `partsOf` for each record. Near-duplicates always share a part, so parts can differ a little from
 * their shares. The same records in the same order with the same seed give the same parts.
 */
export async function assignParts(open: () => Records, partition: Partition): Promise<(position: number) => number> {
  const parts = partsOf(partition)
  if (parts.length === 1) return () => 0
  const { clusters, strata } = await survey(open(), partition.stratify)
  const frequency = new Map<string, number>()
  for (const own of strata) for (const stratum of own) frequency.set(stratum, (frequency.get(stratum) ?? 0) + 1)
  // A text with several labels counts under its rarest, which is the one that a part could end up without.
  const rarer = (a: string, b: string) => (!a || frequency.get(b)! < frequency.get(a)! ? b : a)
  const rarest = (cluster: readonly number[]) => cluster.flatMap(position => strata[position]!).reduce(rarer, '')

  const assigned = new Uint16Array(strata.length)
  const filled = parts.map(() => 0)
  let total = 0
  // Each cluster goes to the part that is furthest behind, so every run of one stratum is dealt out in proportion.
  for (const stratum of groupBy(shuffled(clusters, seededRandom(partition.seed ?? 0)), rarest).values()) {
    for (const cluster of stratum.sort((a, b) => b.length - a.length)) {
      total += cluster.length
      const behind = parts.map(({ share }, i) => share * total - filled[i]!)
      const part = behind.indexOf(Math.max(...behind))
      filled[part]! += cluster.length
      for (const position of cluster) assigned[position] = part
    }
  }
  return position => assigned[position]!
}
