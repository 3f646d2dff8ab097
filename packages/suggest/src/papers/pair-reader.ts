import { findLabel, relationAllows } from '#core'
import { allocate } from '../feeds.ts'
import { linkFeeds, type Node } from '../link-feeds.ts'
import { pairRelations } from '../link-marks.ts'
import { parseFeeds } from './parse-feeds.ts'
import type { PaperReader } from './reader.ts'

/** 1 for the relations that the schema allows from a pair's first node to its second. */
export const possibleInputs = (relations: number) => ({ possible: ['float32', 'pairs', relations] }) as const

/** For a model that reads syntax and gives `links`: a logit for each relation and each pair of nodes of one kind. */
export const pairReader = (kind: Node['kind']): PaperReader => ({
  tokenFeeds: parseFeeds,
  async link({ passages, relations, run }) {
    const { feeds, pairs } = linkFeeds(passages, new Set([kind]))
    if (pairs.length === 0) return []
    const { schema, labels } = relations
    const types = labels.map(label => findLabel(schema, label))
    const { possible } = allocate(possibleInputs(types.length), { pairs: pairs.length })
    for (const [i, [{ node: from }, { node: to }]] of pairs.entries()) {
      const allowed = types.map(
        type => type?.kind === 'relation' && relationAllows(schema, type, from.mark.label, to.mark.label),
      )
      possible.data.set(allowed.map(Number), i * types.length)
    }
    const { links } = await run<'links'>({ ...feeds, possible })
    return [...pairRelations(relations, pairs, links)]
  },
})
