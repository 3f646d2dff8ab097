import { sql } from 'kysely'
import { type AnnotationSet, emptySet } from '#core'
import { isUnassisted } from '#learning'
import { flag, fromJson, toJson } from '../database/columns.ts'
import type { Database, NewRow, Row } from '../database/tables.ts'
import type { ProjectRecord } from '../projects/store.ts'
import { goldOwner } from './owners.ts'

export const toSet = ({ revision, status, marks, verdicts, schemaRevision }: Row<'sets'>): AnnotationSet => ({
  revision,
  status,
  marks: fromJson(marks),
  verdicts: fromJson(verdicts),
  schemaRevision,
})

export const setColumns = (set: AnnotationSet) => ({ ...set, marks: toJson(set.marks), verdicts: toJson(set.verdicts) })

export const findSet = (db: Database, documentId: string, owner: string) =>
  db.selectFrom('sets').selectAll().where('documentId', '=', documentId).where('owner', '=', owner).executeTakeFirst()

/** Those that someone has worked on. */
export const setsOf = (db: Database, documentIds: readonly string[]) =>
  db
    .selectFrom('sets')
    .where('documentId', 'in', documentIds)
    .where('revision', '>', 0)
    .orderBy('documentId')
    .orderBy('owner')

/** A model that has learned someone else's labels on a document would suggest them back, reopened or not. */
export const wouldLeak = ({ learned, finished, gold, wanted }: Row<'documents'>) =>
  learned === 1 && (finished + gold > 0 || wanted > 1)

function isAssisted({ settings }: ProjectRecord, document: Row<'documents'>): boolean {
  const isShared = document.wanted > 1 || document.practice === 1
  return !wouldLeak(document) && !(isShared && isUnassisted(document.overlapDraw, settings.unassistedShare))
}

/** A set that its owner has not touched yet. */
export const blankSet = (project: ProjectRecord, document: Row<'documents'>, owner: string): Row<'sets'> => ({
  ...setColumns(emptySet),
  documentId: document.id,
  projectId: project.id,
  owner,
  assisted: flag(owner !== goldOwner && isAssisted(project, document)),
  heldUntil: 0,
  reason: null,
  takenAt: 0,
  updatedAt: 0,
  activeMs: 0,
})

export const goldSet = async (db: Database, project: ProjectRecord, document: Row<'documents'>) =>
  (await findSet(db, document.id, goldOwner)) ?? blankSet(project, document, goldOwner)

export async function saveSet(tx: Database, row: NewRow<'sets'>) {
  const { documentId, owner, ...values } = row
  const update = tx.updateTable('sets').set(values).where('documentId', '=', documentId).where('owner', '=', owner)
  if ((await update.executeTakeFirst()).numUpdatedRows === 0n) await tx.insertInto('sets').values(row).execute()
}

const countFinished = (owner: '=' | '<>') => sql<0>`(
  select count(*) from sets
  where "documentId" = documents.id and status = 'finished' and owner ${sql.raw(owner)} ${goldOwner})`

/** An update that brings documents' counts in line with their sets. Narrow it with `where`. */
export const recount = (tx: Database) =>
  tx.updateTable('documents').set({ finished: countFinished('<>'), gold: countFinished('=') })
