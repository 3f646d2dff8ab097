import { type Expression, type SqlBool, sql } from 'kysely'
import type { Schema } from '#core'
import { usableSheet } from '#learning'
import { fromJson } from '../database/columns.ts'
import { countRows } from '../database/count.ts'
import type { Database } from '../database/tables.ts'
import { visibleDocuments } from '../documents/conditions.ts'
import type { Viewer } from '../documents/filter.ts'
import { pagesOf } from '../documents/scan.ts'
import { loadProject, type ProjectRecord } from '../projects/store.ts'

export const isUnlabelled = sql<boolean>`(finished = 0 and gold = 0 and excluded = 0 and practice = 0)`

export const isPredicted = sql<boolean>`(${isUnlabelled} and exists (
  select 1 from predictions made where made."documentId" = documents.id and made."textRevision" = documents."textRevision"))`

/** The person is not labelling it without suggestions, which a look at its predictions would undo. */
export const isShownTo = ({ userId, now }: Viewer) => sql<boolean>`not exists (
  select 1 from sets own
  where own."documentId" = documents.id and own.owner = ${userId} and own.status = 'open' and own.assisted = 0
    and own."heldUntil" > ${now})`

export async function countPredictions(db: Database, { projectId }: { projectId: string }) {
  const documents = visibleDocuments(db, await loadProject(db, projectId))
  return {
    unlabelled: await countRows(documents.where(isUnlabelled)),
    predicted: await countRows(documents.where(isPredicted)),
  }
}

/** The predicted documents that meet a condition, in order, with their marks as today's schema has them. */
export async function* scanPredictions(
  db: Database,
  project: ProjectRecord,
  schema: Schema,
  condition: Expression<SqlBool> = sql`true`,
) {
  for await (const { page } of pagesOf(db, project, sql`${condition} and ${isPredicted}`)) {
    const rows = await page
      .innerJoin('texts', 'texts.documentId', 'documents.id')
      .innerJoin('predictions', 'predictions.documentId', 'documents.id')
      .select(['id', 'name', 'number', 'length', 'text', 'meta', 'model', 'marks as stored'])
      .execute()
    for (const row of rows)
      yield { ...row, text: fromJson(row.text), marks: usableSheet(schema, row.length, fromJson(row.stored)) }
  }
}
