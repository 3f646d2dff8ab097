import { sql } from 'kysely'
import type { DisputedAnnotation } from '#api'
import { contentKey, currentId, groupBy, indexMarks } from '#core'
import { flag, fromJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { isBlindFor, isSetAside } from '../documents/conditions.ts'
import type { Viewer } from '../documents/filter.ts'
import { loadAnnotators } from '../documents/owners.ts'
import { finishedWork, scanDocuments } from '../documents/scan.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject } from '../projects/store.ts'

interface Request {
  readonly projectId: string
  readonly viewer: Viewer
  readonly label?: string
  readonly confirmed: boolean
  readonly offset: number
  readonly limit: number
}

/** The findings of the last check whose annotations still stand as they were. */
export async function listDisputes(db: Database, { projectId, viewer, label, confirmed, offset, limit }: Request) {
  const project = await loadProject(db, projectId)
  const schema = await loadSchema(db, project)
  const annotator = await loadAnnotators(db)
  const stored = db.selectFrom('disputes').where('disputes.projectId', '=', projectId)
  const rows = await stored
    .innerJoin('documents', 'documents.id', 'documentId')
    .select(['documentId', 'key', 'doubt', 'finding'])
    .whereRef('disputes.textRevision', '=', 'documents.textRevision')
    .where('confirmed', '=', flag(confirmed))
    .execute()
  const byDocument = groupBy(rows, row => row.documentId)
  const shown = sql<boolean>`id in ${stored.select('documentId')}
    and not ${isSetAside} and not ${isBlindFor(viewer.userId, viewer.now)}`

  const standing: { doubt: number; item: DisputedAnnotation }[] = []
  for await (const document of scanDocuments(db, project, shown)) {
    const { gold, versions } = finishedWork(schema, document)
    const places = new Map(
      (gold ? [gold] : versions).flatMap(({ row, marks }) => {
        const index = indexMarks(marks)
        return marks.map(mark => [contentKey(schema, mark, index), { mark, owner: row.owner }] as const)
      }),
    )
    for (const { documentId, key, doubt, finding } of byDocument.get(document.id) ?? []) {
      const place = places.get(key)
      if (!place || (label && place.mark.label !== currentId(schema, label))) continue
      const address = { documentId, documentNumber: document.number, key, markId: place.mark.id }
      standing.push({ doubt, item: { ...fromJson(finding), ...address, annotator: annotator(place.owner) } })
    }
  }
  const page = standing.sort((a, b) => b.doubt - a.doubt).slice(offset, offset + limit)
  return { total: standing.length, items: page.map(({ item }) => item) }
}
