/** The knowledge graph: mentions with one label and name are one node, and links between the same nodes one edge. */
import type { Graph, GraphScope, GraphView, Term } from '#api'
import { currentId, findLabel, isSymmetric, type Schema } from '#core'
import type { Database } from '../database/tables.ts'
import { loadNaming } from './aliases.ts'
import type { CollectedDocument } from './collection.ts'
import { openFacts } from './facts.ts'
import { wordsKey } from './names.ts'
import type { Viewed } from './viewed.ts'

const namedDocuments = 10

export interface Mentions {
  count: number
  /** How many of them are the model's. */
  predicted: number
  /** The ids, as files have them, of the first few documents. */
  readonly documents: string[]
}

export interface GraphNode extends Term, Mentions {
  readonly id: number
}

export interface GraphEdge extends Mentions {
  readonly kind: 'argument' | 'relation'
  readonly label: string
  readonly from: GraphNode
  readonly to: GraphNode
}

export interface WholeGraph {
  readonly schema: Schema
  readonly nodes: readonly GraphNode[]
  readonly edges: readonly GraphEdge[]
}

function mention(item: Mentions, { name, owner }: CollectedDocument) {
  item.count++
  if (owner === null) item.predicted++
  if (item.documents.length < namedDocuments && item.documents.at(-1) !== name) item.documents.push(name)
}

export async function buildGraph(db: Database, scope: Viewed<GraphScope>): Promise<WholeGraph> {
  const { schema, documents } = await openFacts(db, scope)
  const nodes = new Map<string, GraphNode>()
  const edges = new Map<string, GraphEdge>()
  function nodeOf({ label, name: own }: Term): GraphNode {
    const name = scope.events === 'type' && label && findLabel(schema, label)?.kind === 'event' ? null : own
    const key = JSON.stringify([label, name])
    if (!nodes.has(key)) nodes.set(key, { id: nodes.size, label, name, count: 0, predicted: 0, documents: [] })
    return nodes.get(key)!
  }
  for await (const { document, facts } of documents())
    for (const fact of facts) {
      const { kind, label } = fact.mark
      if (kind !== 'argument' && kind !== 'relation') {
        mention(nodeOf(fact.from), document)
        continue
      }
      const ends = [nodeOf(fact.from), nodeOf(fact.to!)]
      const [from, to] = (isSymmetric(schema, label) ? ends.sort((a, b) => a.id - b.id) : ends) as [
        GraphNode,
        GraphNode,
      ]
      if (to.label === null) mention(to, document)
      const key = `${from.id} ${to.id} ${label}`
      if (!edges.has(key)) edges.set(key, { kind, label, from, to, count: 0, predicted: 0, documents: [] })
      mention(edges.get(key)!, document)
    }
  return { schema, nodes: [...nodes.values()], edges: [...edges.values()] }
}

/** Relations are rarer than arguments and say more, so they get half of the places, and their nodes' arguments the rest. */
function commonest(edges: GraphEdge[], limit: number): GraphEdge[] {
  edges.sort((a, b) => b.count - a.count || b.from.count + b.to.count - a.from.count - a.to.count)
  const roles = edges.filter(edge => edge.kind === 'argument')
  const relations = edges
    .filter(edge => edge.kind === 'relation')
    .slice(0, Math.max(Math.ceil(limit / 2), limit - roles.length))
  const related = new Set(relations.flatMap(({ from, to }) => [from, to]))
  roles.sort((a, b) => Number(related.has(b.from)) - Number(related.has(a.from)))
  return [...relations, ...roles.slice(0, limit - relations.length)]
}

export async function viewGraph(db: Database, view: Viewed<GraphView>): Promise<Graph> {
  const { schema, ...whole } = await buildGraph(db, view)
  const label = view.label && currentId(schema, view.label)
  const around = view.around && wordsKey((await loadNaming(db, view.projectId))(view.around))
  const named = new Set(
    around ? whole.nodes.filter(({ name }) => name && wordsKey(name).includes(around)) : whole.nodes,
  )
  const matching = whole.edges.filter(
    ({ kind, label: own, from, to }) =>
      (view.links === 'all' || view.links === `${kind}s`) &&
      (!label || [own, from.label, to.label].includes(label)) &&
      (named.has(from) || named.has(to)),
  )
  const edges = commonest(matching, view.limit)
  const nodes = [...new Set(edges.flatMap(({ from, to }) => [from, to]))]
  return {
    nodes: nodes.map(({ label, name, count }) => ({ label, name, count })),
    edges: edges.map(({ from, to, label, count }) => ({
      from: nodes.indexOf(from),
      to: nodes.indexOf(to),
      label,
      count,
    })),
    total: matching.length,
  }
}
