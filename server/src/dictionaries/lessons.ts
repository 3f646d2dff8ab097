/** The finished documents that suggestions may draw on: none that is held out, and none that anyone has yet to finish. */
import { sql } from 'kysely'
import type { Schema } from '#core'
import { answerOf } from '#learning'
import type { LexiconLesson } from '#suggest'
import { batchesOf } from '../database/batches.ts'
import { fromJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { isSettled, visibleDocuments } from '../documents/conditions.ts'
import { finishedWork, scanDocuments } from '../documents/scan.ts'
import { setsOf } from '../documents/sets.ts'
import type { ProjectRecord } from '../projects/store.ts'

export interface Settled {
  readonly id: string
  readonly length: number
  /** Changes whenever its text or any of its sets does. */
  readonly stamp: string
}

/** The `count` that were worked on last, newest first. */
export async function latestSettled(
  db: Database,
  project: ProjectRecord,
  now: number,
  count: number,
): Promise<Settled[]> {
  const ofSets = <Value>(value: string) =>
    sql<Value>`(select ${sql.raw(value)} from sets where "documentId" = documents.id)`
  const latest = visibleDocuments(db, project)
    .select(['documents.id as key', 'number', ofSets<number>('max("updatedAt")').as('at')])
    .where('split', '=', 'train')
    .where(isSettled(now))
    .orderBy('at', 'desc')
    .orderBy('number', 'desc')
    .limit(count)
  const rows = await db
    .selectFrom(latest.as('latest'))
    .innerJoin('documents', 'documents.id', 'latest.key')
    .select(['id', 'length', 'textRevision', 'at', ofSets<number>('sum(revision)').as('revisions')])
    .orderBy('at', 'desc')
    .orderBy('latest.number', 'desc')
    .execute()
  return rows.map(({ id, length, textRevision, at, revisions }) => ({
    id,
    length,
    stamp: `${textRevision}.${revisions}.${at}`,
  }))
}

/** The first of `documents` that together have at most so many characters, and at least one. */
export function within(documents: readonly Settled[], characters: number): Settled[] {
  let sum = 0
  return documents.filter(({ length }, i) => {
    if (i > 0 && sum + length > characters) return false
    sum += length
    return true
  })
}

/** In the order of `ids`. */
export async function loadLessons(db: Database, project: ProjectRecord, schema: Schema, ids: readonly string[]) {
  const lessons = new Map<string, LexiconLesson>()
  for (const batch of batchesOf(ids)) {
    const answered = await setsOf(db, batch)
      .select(['documentId', 'verdicts'])
      .where('status', '=', 'finished')
      .execute()
    for await (const document of scanDocuments(db, project, sql`documents.id in (${sql.join(batch)})`)) {
      const own = answered.filter(set => set.documentId === document.id)
      const verdicts = Object.fromEntries(own.flatMap(set => Object.entries(fromJson(set.verdicts))))
      lessons.set(document.id, { text: document.text, verdicts, ...answerOf(schema, finishedWork(schema, document)) })
    }
  }
  return ids.map(id => lessons.get(id)!)
}
