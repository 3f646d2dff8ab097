/** The whole knowledge graph as GraphML, and as the two CSV files that Neo4j imports. */
import { createWriteStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import type { GraphScope } from '#api'
import { findLabel, isSymmetric, labelName } from '#core'
import { type OutputFile, zipped } from '#formats'
import { csvRow } from '#metrics'
import { batchesOf } from '../database/batches.ts'
import type { Database } from '../database/tables.ts'
import { markupText } from '../markup.ts'
import { buildGraph, type GraphEdge, type GraphNode, type Mentions, type WholeGraph } from './graph.ts'
import { onOneLine } from './names.ts'
import type { Viewed } from './viewed.ts'

/** The properties that nodes and edges share, with their types in both formats. */
const properties = {
  label: 'string',
  kind: 'string',
  type: 'string',
  mentions: 'int',
  predicted: 'int',
  documents: 'string',
}
type Properties = Record<keyof typeof properties, string | number>
const names = Object.keys(properties) as (keyof Properties)[]

const evidenceOf = ({ count, predicted, documents }: Mentions) => ({
  mentions: count,
  predicted,
  documents: documents.join(' | '),
})

function describe({ schema }: WholeGraph) {
  return {
    node(node: GraphNode): Properties {
      const label = node.label === null ? undefined : findLabel(schema, node.label)
      const kind = !label ? 'Filler' : label.kind === 'event' ? 'Event' : 'Entity'
      return { label: node.name ?? label!.name, kind, type: label?.name ?? '', ...evidenceOf(node) }
    },
    edge(edge: GraphEdge): Properties {
      const type = labelName(schema, edge.label)
      const kind = isSymmetric(schema, edge.label) ? 'symmetric relation' : edge.kind
      return { label: type, kind, type, ...evidenceOf(edge) }
    },
  }
}

const idOf = (node: GraphNode) => `n${node.id}`

function* linesOf<Item>(items: readonly Item[], line: (item: Item) => string) {
  for (const batch of batchesOf(items)) yield `${batch.map(line).join('\n')}\n`
}

function* graphMl(graph: WholeGraph) {
  const { node, edge } = describe(graph)
  const data = (owner: string, values: Properties) =>
    names.map(name => `<data key="${owner}_${name}">${markupText(String(values[name]))}</data>`).join('')
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
  for (const owner of ['node', 'edge'])
    yield* linesOf(
      names,
      name => `<key id="${owner}_${name}" for="${owner}" attr.name="${name}" attr.type="${properties[name]}"/>`,
    )
  yield '<graph edgedefault="directed">\n'
  yield* linesOf(graph.nodes, each => `<node id="${idOf(each)}">${data('node', node(each))}</node>`)
  yield* linesOf(
    graph.edges,
    each => `<edge source="${idOf(each.from)}" target="${idOf(each.to)}">${data('edge', edge(each))}</edge>`,
  )
  yield '</graph>\n</graphml>\n'
}

async function* neo4jFiles(graph: WholeGraph): AsyncGenerator<OutputFile> {
  const { node, edge } = describe(graph)
  // Neo4j's browser shows a node by its `name`.
  const header = names.map(name => (name === 'label' ? 'name' : properties[name] === 'int' ? `${name}:int` : name))
  const cells = (values: Properties) =>
    names.map(name => (typeof values[name] === 'string' ? onOneLine(values[name]) : values[name]))
  async function* table<Item>(own: string[], items: readonly Item[], row: (item: Item) => (string | number)[]) {
    yield `${[...own, ...header].join()}\n`
    yield* linesOf(items, item => csvRow(row(item)))
  }
  yield {
    name: 'nodes.csv',
    content: table(['id:ID', ':LABEL'], graph.nodes, each => [idOf(each), node(each).kind, ...cells(node(each))]),
  }
  yield {
    name: 'relationships.csv',
    content: table([':START_ID', ':END_ID', ':TYPE'], graph.edges, each => [
      idOf(each.from),
      idOf(each.to),
      edge(each).type,
      ...cells(edge(each)),
    ]),
  }
}

export async function writeGraph(
  db: Database,
  job: Viewed<GraphScope> & { format: 'graphml' | 'neo4j'; path: string },
) {
  const graph = await buildGraph(db, job)
  await pipeline(job.format === 'graphml' ? graphMl(graph) : zipped(neo4jFiles(graph)), createWriteStream(job.path))
}
