import * as z from 'zod'
import { count, id, name } from '../shapes.ts'
import { annotator } from './documents.ts'
import { quote } from './predictions.ts'
import { inProject, nothing, pageOf, paging, route } from './route.ts'

/** What is counted. Excluded and practice documents never are, nor is what annotators still disagree on. */
const scope = inProject.extend({
  /** A finished document counts by its annotations, and any other by its predictions. */
  source: z.enum(['both', 'annotations', 'predictions']).default('both'),
  /** Only documents with these words and "quoted phrases". */
  query: name.optional(),
})
export type ExploreScope = z.infer<typeof scope>

const key = z.string().max(1000)
/** Keys of the metadata: one to group documents by, and one that holds their dates. */
const axes = { field: key.optional(), dateField: key.optional() }

/** Figures for each value of a field, and for each day, month or year. */
const breakdown = <Figures extends z.ZodType>(figures: Figures) =>
  z.object({
    all: figures,
    /** The commonest values, then `other` for the rest and `none` for documents without one. */
    groups: z.array(z.object({ kind: z.enum(['value', 'other', 'none']), value: z.string(), figures })),
    periods: z.array(z.object({ period: z.string(), figures })),
    /** How many documents are in no period. */
    undated: count,
  })
export type Breakdown<Figures> = z.infer<ReturnType<typeof breakdown<z.ZodType<Figures>>>>

const labelCounts = z.object({ documents: count, labels: z.record(z.string(), count) })
export type LabelCounts = z.infer<typeof labelCounts>

const corpusFigures = z.object({
  documents: count,
  characters: count,
  medianLength: count,
  longest: count,
  /** How many documents are 1 character long, 2 to 3, 4 to 7, and so on. */
  lengths: z.array(count),
  /** The rest are of the documents that have annotations or predictions. */
  labelled: count,
  labelledCharacters: count,
  marks: z.record(z.enum(['entity', 'event', 'argument', 'relation']), count),
  /** The distinct spans of entities, triggers and arguments, and those that hold or lie in another of their kind. */
  spans: count,
  nested: count,
})
export type CorpusFigures = z.infer<typeof corpusFigures>

const frequent = z.object({
  label: id,
  total: count,
  distinct: count,
  top: z.array(z.object({ name: z.string(), count })),
})
export type Frequent = z.infer<typeof frequent>

/** A node of the graph. A filler that is no entity has no label, and a whole event type has no name. */
const term = z.object({ label: id.nullable(), name: z.string().nullable() })
export type Term = z.infer<typeof term>

/** What to find: nodes, or arguments and relations. A part that is left out or a `null` name matches anything. */
const subject = z.union([
  z.object({ node: term.partial() }),
  z.object({ link: id, from: term.partial().optional(), to: term.partial().optional() }),
])
export type Subject = z.infer<typeof subject>

const graphScope = scope.extend({ events: z.enum(['trigger', 'type']).default('trigger') })
export type GraphScope = z.infer<typeof graphScope>

export const graphExport = graphScope.extend({ format: z.enum(['graphml', 'neo4j']).default('graphml') })
export type GraphExport = z.input<typeof graphExport>

const graphView = graphScope.extend({
  links: z.enum(['all', 'relations', 'arguments']).default('all'),
  /** Only edges with this label, or with an end that has it. */
  label: id.optional(),
  /** Only edges with an end whose name holds this. */
  around: name.optional(),
  limit: z.int().min(1).max(200).default(20),
})
export type GraphView = z.infer<typeof graphView>

const graph = z.object({
  nodes: z.array(term.extend({ count })),
  /** `from` and `to` are places in `nodes`. */
  edges: z.array(z.object({ from: count, to: count, label: id, count })),
  /** How many edges match, of which these are the commonest. */
  total: count,
})
export type Graph = z.infer<typeof graph>

const alias = z.object({ id, name, aliases: z.array(name) })
export type Alias = z.infer<typeof alias>

const path = '/projects/{projectId}/explore'
const aliasPath = '/projects/{projectId}/aliases'

/** Documents that the caller has still to label give away no one else's annotations. */
export const explore = {
  fields: route('reviewer', 'GET', `${path}/fields`, "List the keys of the documents' metadata")
    .input(inProject)
    .output(z.array(z.object({ key: z.string(), documents: count, values: count, dates: count }))),

  corpus: route('reviewer', 'POST', `${path}/corpus`, 'Length, label density, nesting and volume over time')
    .input(scope.extend(axes))
    .output(breakdown(corpusFigures)),

  counts: route(
    'reviewer',
    'POST',
    `${path}/counts`,
    'Frequent triggers, fillers and entities, and counts of each type',
  )
    .input(scope.extend({ ...axes, event: id.optional().describe('Fillers are counted in this event type only') }))
    .output(z.object({ predicted: count, frequent: z.array(frequent), counts: breakdown(labelCounts) })),

  graph: route('reviewer', 'POST', `${path}/graph`, 'The commonest edges of the knowledge graph')
    .input(graphView)
    .output(graph),

  evidence: route('reviewer', 'POST', `${path}/evidence`, 'The places in the texts behind a node or an edge')
    .input(scope.extend({ subject, ...paging }))
    .output(pageOf(quote.extend({ annotator: annotator.nullable().describe('null for a prediction') }))),

  aliases: route('reviewer', 'GET', aliasPath, 'List the names that are counted as one')
    .input(inProject)
    .output(z.array(alias)),

  /** A row with the same name takes the aliases in, unless `id` says which row to replace. */
  putAlias: route('reviewer', 'POST', aliasPath, 'Add or change a row of aliases')
    .input(inProject.extend({ id: id.optional(), name, aliases: z.array(name).max(20_000) }))
    .output(nothing),

  removeAlias: route('reviewer', 'DELETE', `${aliasPath}/{id}`, 'Remove a row of aliases')
    .input(inProject.extend({ id }))
    .output(nothing),
}
