import { sql } from 'kysely'
import type { RuleBreach } from '#api'
import {
  checkSchema,
  findBreaches,
  indexText,
  liveRules,
  type Rule,
  RuleCounter,
  RuleProposer,
  type Schema,
} from '#core'
import { answerOf } from '#learning'
import { ProblemError } from '#messages'
import { excerptAround } from '#metrics'
import { splitSentences } from '#text'
import type { Database } from '../database/tables.ts'
import { isBlindFor, isSetAside, isSettled } from '../documents/conditions.ts'
import { loadAnnotators } from '../documents/owners.ts'
import { finishedWork, scanDocuments } from '../documents/scan.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject, type ProjectRecord } from '../projects/store.ts'

interface Asker {
  readonly projectId: string
  readonly userId: string
  readonly now: number
}

/** The finished documents that the asker may see, each with its gold or else every annotator's version. */
async function* visibleWork(db: Database, project: ProjectRecord, schema: Schema, { userId, now }: Asker) {
  const wanted = sql<boolean>`(finished > 0 or gold = 1) and not ${isSetAside} and not ${isBlindFor(userId, now)}`
  for await (const document of scanDocuments(db, project, wanted)) {
    const { gold, versions } = finishedWork(schema, document)
    const sentences = splitSentences(document.text)
    yield { document, versions: (gold ? [gold] : versions).map(version => ({ ...version, sentences })) }
  }
}

export async function countRules(db: Database, asker: Asker) {
  const project = await loadProject(db, asker.projectId)
  const schema = await loadSchema(db, project)
  if (liveRules(schema).length === 0) return []
  const counter = new RuleCounter(schema)
  for await (const { versions } of visibleWork(db, project, schema, asker)) counter.add(versions)
  return counter.counts
}

export async function listBreaches(db: Database, input: Asker & { rule: Rule; offset: number; limit: number }) {
  const project = await loadProject(db, input.projectId)
  const schema = { ...(await loadSchema(db, project)), rules: [input.rule] }
  const unsound = checkSchema(schema)
  if (unsound) throw new ProblemError(unsound)
  const annotator = await loadAnnotators(db)
  const items: RuleBreach[] = []
  let total = 0
  for await (const { document, versions } of visibleWork(db, project, schema, input)) {
    for (const version of versions) {
      for (const { nodes, found } of findBreaches(schema, version)) {
        if (total++ < input.offset || items.length === input.limit) continue
        const text = indexText(document.text)
        items.push({
          documentId: document.id,
          number: document.number,
          annotator: annotator(version.row.owner),
          nodes: nodes.map(({ id, label, span }) => ({ id, label, span, text: text.slice(span) })),
          found: [...found.ties],
          excerpt: excerptAround(
            text,
            nodes.map(node => node.span),
          ),
        })
      }
    }
  }
  return { total, items }
}

export async function listProposals(db: Database, { projectId, now }: Omit<Asker, 'userId'>) {
  const project = await loadProject(db, projectId)
  const schema = await loadSchema(db, project)
  const proposer = new RuleProposer(schema)
  let documents = 0
  for await (const document of scanDocuments(db, project, sql`split = 'train' and ${isSettled(now)}`)) {
    proposer.add({ ...answerOf(schema, finishedWork(schema, document)), sentences: splitSentences(document.text) })
    documents++
  }
  return { documents, proposals: proposer.proposals() }
}
