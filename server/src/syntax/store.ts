import { correctParse, type Parse, type TextCorrection } from '#core'
import { fromJson, toJson } from '../database/columns.ts'
import type { Database, Row } from '../database/tables.ts'

/** At most one for each document. */
const currentParses = (db: Database) =>
  db
    .selectFrom('parses')
    .innerJoin('documents', 'documents.id', 'parses.documentId')
    .innerJoin('imports', 'imports.id', 'parses.importId')
    .where('imports.state', '=', 'done')
    .whereRef('parses.textRevision', '=', 'documents.textRevision')

export async function loadParse(db: Database, documentId: string): Promise<Parse | undefined> {
  const row = await currentParses(db).select('words').where('documentId', '=', documentId).executeTakeFirst()
  return row && fromJson(row.words)
}

/** `loadParse` for a scan, which costs no query for a document without one. */
export async function parseLoader(db: Database, projectId: string) {
  const rows = await currentParses(db).select('documentId').where('imports.projectId', '=', projectId).execute()
  const parsed = new Set(rows.map(row => row.documentId))
  return async (documentId: string) => (parsed.has(documentId) ? loadParse(db, documentId) : undefined)
}

/** Deletes the parses that an import's own replace. */
export async function dropReplacedParses(tx: Database, importId: string) {
  await tx
    .deleteFrom('parses')
    .where('documentId', 'in', tx.selectFrom('parses').select('documentId').where('importId', '=', importId))
    .where('importId', '<>', importId)
    .execute()
}

/** `document` is as it was before the correction. */
export async function correctParses(tx: Database, document: Row<'documents'>, correction: TextCorrection) {
  const { id, textRevision } = document
  const rows = tx.selectFrom('parses').select(['importId', 'words']).where('documentId', '=', id)
  for (const { importId, words } of await rows.where('textRevision', '=', textRevision).execute())
    await tx
      .updateTable('parses')
      .set({ textRevision: textRevision + 1, words: toJson(correctParse(fromJson(words), correction)) })
      .where('documentId', '=', id)
      .where('importId', '=', importId)
      .execute()
}
