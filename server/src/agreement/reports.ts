import { type Expression, type SqlBool, sql } from 'kysely'
import {
  AgreementCounter,
  type AgreementDocument,
  type DisagreementFilter,
  listDisagreements,
  scoreAnnotators,
  type Version,
} from '#metrics'
import type { Database } from '../database/tables.ts'
import { isBlindFor } from '../documents/conditions.ts'
import { loadAnnotators } from '../documents/owners.ts'
import { finishedWork, type ScannedSet, scanDocuments } from '../documents/scan.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject } from '../projects/store.ts'

interface Scope {
  readonly projectId: string
  readonly practice: boolean
}

/** Shared suggestions are what inflates agreement, and it takes two people to share them. Unknown for imported work. */
function wasAssisted(sets: readonly ScannedSet[]): boolean | undefined {
  const assisted = sets.filter(set => set.assisted === 1).length
  const unknown = sets.filter(set => set.assisted === null).length
  return assisted > 1 || (assisted + unknown > 1 ? undefined : false)
}

async function loadCompared(db: Database, { projectId, practice }: Scope, condition: Expression<SqlBool>) {
  const project = await loadProject(db, projectId)
  const schema = await loadSchema(db, project)
  const annotator = await loadAnnotators(db)
  async function* documents(): AsyncGenerator<AgreementDocument & { gold?: Version }> {
    const wanted = sql<SqlBool>`excluded = 0 and practice = ${Number(practice)} and ${condition}`
    for await (const document of scanDocuments(db, project, wanted)) {
      const { gold, versions } = finishedWork(schema, document)
      const sets = versions.map(version => version.row)
      yield {
        id: document.id,
        text: document.text,
        gold,
        versions: versions.map(({ row, marks, schemaRevision }) => ({
          marks,
          schemaRevision,
          annotator: annotator(row.owner).name,
        })),
        finishedAt: Math.max(...sets.map(set => set.updatedAt)) || undefined,
        assisted: wasAssisted(sets),
      }
    }
  }
  return { schema, documents: documents() }
}

export async function reportAgreement(db: Database, scope: Scope, among: Expression<SqlBool> = sql`true`) {
  const { schema, documents } = await loadCompared(db, scope, sql`finished > 1 and ${among}`)
  const counter = new AgreementCounter(schema)
  for await (const document of documents) counter.add(document)
  return counter.report()
}

export async function findDisagreements(
  db: Database,
  input: Scope & DisagreementFilter & { offset: number; limit: number; userId: string; now: number },
) {
  const { schema, documents } = await loadCompared(
    db,
    input,
    sql`finished > 1 and not ${isBlindFor(input.userId, input.now)}`,
  )
  const items = []
  let total = 0
  for await (const document of documents)
    for (const disagreement of listDisagreements(schema, [document], input))
      if (total++ >= input.offset && items.length < input.limit) items.push(disagreement)
  return { total, items }
}

export async function scoreAgainstGold(db: Database, scope: Scope) {
  const { schema, documents } = await loadCompared(db, scope, sql`finished > 0 and gold = 1`)
  const adjudicated = []
  for await (const { gold, versions } of documents) adjudicated.push({ gold: gold!, versions })
  return scoreAnnotators(schema, adjudicated)
}
