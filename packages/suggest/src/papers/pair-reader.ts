import { linkFeeds, type Node } from '../link-feeds.ts'
import { relationsOf } from '../link-marks.ts'
import { parseFeeds } from './parse-feeds.ts'
import type { Linked, PaperReader } from './reader.ts'

/** For a model that reads syntax and gives `links`: a logit for each relation and each pair of nodes of one kind. */
export const pairReader = (kind: Node['kind']): PaperReader => ({
  tokenFeeds: parseFeeds,
  async link({ passages, relations, run }) {
    const { feeds, pairs } = linkFeeds(passages, new Set([kind]))
    if (pairs.length === 0) return []
    const { links } = await run<'links'>(feeds)
    const logitsOf = (pair: number) => links.data.subarray(pair * links.dims[1]!, (pair + 1) * links.dims[1]!)
    const linked: Linked[] = []
    for (let i = 0; i < pairs.length; i += 2) {
      const [a, b] = pairs[i]!
      linked.push([a.passage, relationsOf(relations, a.node.mark, b.node.mark, logitsOf(i), logitsOf(i + 1))])
    }
    return linked
  },
})
