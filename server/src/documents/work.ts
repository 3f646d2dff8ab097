import type { WorkDocument } from '#api'
import { emptySet } from '#core'
import { fromJson } from '../database/columns.ts'
import type { Database, Row } from '../database/tables.ts'
import { found } from '../http/errors.ts'
import type { ProjectRecord } from '../projects/store.ts'
import { loadParse } from '../syntax/store.ts'
import { visibleDocuments } from './conditions.ts'
import { toSet, wouldLeak } from './sets.ts'

export const selectDocument = (db: Database, project: ProjectRecord, id: string) =>
  visibleDocuments(db, project).selectAll('documents').where('documents.id', '=', id)

export const loadDocument = async (db: Database, project: ProjectRecord, id: string) =>
  found(await selectDocument(db, project, id).executeTakeFirst())

export const loadText = (db: Database, documentId: string) =>
  db
    .selectFrom('texts')
    .select(['text', 'meta', 'source'])
    .where('documentId', '=', documentId)
    .executeTakeFirstOrThrow()

const neighbourCount = 2

async function neighboursOf(db: Database, { projectId, importId, number }: Row<'documents'>, source: string) {
  const near = await db
    .selectFrom('documents')
    .innerJoin('texts', 'texts.documentId', 'documents.id')
    .select(['number', 'text'])
    .where('projectId', '=', projectId)
    .where(eb => eb.between('number', number - neighbourCount, number + neighbourCount))
    .where('importId', '=', importId)
    .where('source', '=', source)
    .orderBy('number')
    .execute()
  const textsOn = (side: number) =>
    near.filter(row => Math.sign(row.number - number) === side).map(row => fromJson(row.text))
  return { before: textsOn(-1), after: textsOn(1) }
}

async function suggestionsFor(db: Database, documentId: string) {
  const rows = await db
    .selectFrom('suggestions')
    .innerJoin('imports', 'imports.id', 'suggestions.importId')
    .select(['importId', 'marks'])
    .where('documentId', '=', documentId)
    .where('state', '=', 'done')
    .orderBy('importId')
    .execute()
  return rows.map(row => ({ source: row.importId, marks: fromJson(row.marks) }))
}

/** The parse of a longer text is many megabytes, so the browser parses that text itself. */
const longestWithParse = 100_000

/** A document as the owner of `own` sees it. Without a set, it can only be read. */
export async function workDocument(db: Database, document: Row<'documents'>, own?: Row<'sets'>): Promise<WorkDocument> {
  const { id, name, number, textRevision } = document
  const { text, meta, source } = await loadText(db, id)
  const assisted = own !== undefined && own.assisted !== 0 && (own.status === 'finished' || !wouldLeak(document))
  return {
    id,
    name,
    number,
    text: fromJson(text),
    textRevision,
    meta: fromJson(meta),
    excluded: document.excluded === 1,
    neighbours: source === null ? undefined : await neighboursOf(db, document, source),
    set: own ? toSet(own) : emptySet,
    editable: own !== undefined,
    assisted,
    suggestions: assisted ? await suggestionsFor(db, id) : [],
    parse: assisted && document.length <= longestWithParse ? await loadParse(db, id) : undefined,
  }
}
