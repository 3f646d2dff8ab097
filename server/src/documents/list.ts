import { sql } from 'kysely'
import type { DocumentSummary, Inputs } from '#api'
import { groupBy } from '#core'
import { fromJson } from '../database/columns.ts'
import { countRows } from '../database/count.ts'
import type { Database } from '../database/tables.ts'
import { loadProject } from '../projects/store.ts'
import { visibleDocuments } from './conditions.ts'
import { loadAnnotators } from './owners.ts'
import { setsOf } from './sets.ts'

const excerptLength = 160

export async function listDocuments(
  db: Database,
  input: Inputs['documents']['list'] & { offset: number; limit: number; userId: string; reviewer: boolean },
) {
  const { userId, myStatus } = input
  let matching = visibleDocuments(db, await loadProject(db, input.projectId))
  if (myStatus)
    matching = matching.where(
      sql`coalesce((select status from sets where "documentId" = documents.id and owner = ${userId} and revision > 0), 'none')`,
      '=',
      myStatus,
    )
  const rows = await matching
    .innerJoin('texts', 'texts.documentId', 'documents.id')
    .select(['id', 'name', 'number', 'wanted', 'finished', 'text'])
    .orderBy('number')
    .offset(input.offset)
    .limit(input.limit)
    .execute()
  const sets = groupBy(
    await setsOf(
      db,
      rows.map(row => row.id),
    )
      .select(['documentId', 'owner', 'status'])
      .execute(),
    set => set.documentId,
  )
  const annotator = await loadAnnotators(db)
  const items = rows.map(({ text, ...row }): DocumentSummary => {
    const work = sets.get(row.id) ?? []
    return {
      ...row,
      excerpt: [...fromJson(text).slice(0, 2 * excerptLength)].slice(0, excerptLength).join(''),
      myStatus: work.find(set => set.owner === userId)?.status ?? null,
      work: input.reviewer ? work.map(({ owner, status }) => ({ annotator: annotator(owner), status })) : [],
    }
  })
  return { total: await countRows(matching), items }
}
