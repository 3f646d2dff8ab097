import type { Expression, SqlBool } from 'kysely'
import { groupBy, type Schema } from '#core'
import { usableSheet } from '#learning'
import type { Version } from '#metrics'
import { batchesOf } from '../database/batches.ts'
import { fromJson } from '../database/columns.ts'
import type { Database, Row } from '../database/tables.ts'
import type { ProjectRecord } from '../projects/store.ts'
import { visibleDocuments } from './conditions.ts'
import { goldOwner } from './owners.ts'
import { setsOf } from './sets.ts'

// The driver's time goes by the number of values, so a scan reads only the columns that tasks use.
const ofDocument = [
  'id',
  'name',
  'number',
  'length',
  'split',
  'orderDraw',
  'wanted',
  'finished',
  'gold',
  'excluded',
  'practice',
  'learned',
] as const
const ofSet = ['documentId', 'owner', 'revision', 'status', 'schemaRevision', 'assisted', 'updatedAt', 'marks'] as const

export type ScannedSet = Pick<Row<'sets'>, (typeof ofSet)[number]>

export interface ScannedDocument extends Pick<Row<'documents'>, (typeof ofDocument)[number]> {
  readonly text: string
  readonly meta: Row<'texts'>['meta']
  readonly sets: readonly ScannedSet[]
}

/** Queries for the documents that meet a condition, a batch each, in order. The condition is worked out only once. */
export async function* pagesOf(db: Database, project: ProjectRecord, condition: Expression<SqlBool>) {
  const numbers: number[] = []
  for await (const { number } of visibleDocuments(db, project)
    .select('number')
    .where(condition)
    .orderBy('number')
    .stream())
    numbers.push(number)
  for (const batch of batchesOf(numbers))
    yield {
      page: db
        .selectFrom('documents')
        .where('projectId', '=', project.id)
        .where('number', 'in', batch)
        .orderBy('number'),
    }
}

/** The documents that meet a condition, in order, with their texts and sets. For tasks: it may take long. */
export async function* scanDocuments(db: Database, project: ProjectRecord, condition: Expression<SqlBool>) {
  for await (const { page } of pagesOf(db, project, condition)) {
    const documents = await page
      .innerJoin('texts', 'texts.documentId', 'documents.id')
      .select(ofDocument)
      .select(['text', 'meta'])
      .execute()
    const rows = await setsOf(
      db,
      documents.map(document => document.id),
    )
      .select(ofSet)
      .execute()
    const sets = groupBy(rows, set => set.documentId)
    for (const document of documents)
      yield Object.assign(document, {
        text: fromJson(document.text),
        sets: sets.get(document.id) ?? [],
      }) as ScannedDocument
  }
}

export interface OwnedVersion extends Version {
  readonly row: ScannedSet
}

/** A document's finished sets, as today's schema has them. */
export function finishedWork(schema: Schema, { length, sets }: Pick<ScannedDocument, 'length' | 'sets'>) {
  const finished = sets
    .filter(row => row.status === 'finished')
    .map(
      (row): OwnedVersion => ({
        row,
        marks: usableSheet(schema, length, fromJson(row.marks)),
        schemaRevision: row.schemaRevision ?? undefined,
      }),
    )
  return {
    gold: finished.find(({ row }) => row.owner === goldOwner),
    versions: finished.filter(({ row }) => row.owner !== goldOwner),
  }
}
