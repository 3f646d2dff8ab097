import { sql } from 'kysely'
import type { DocumentFilter, DocumentSummary, Inputs } from '#api'
import { groupBy, indexText } from '#core'
import { fromJson } from '../database/columns.ts'
import { countRows } from '../database/count.ts'
import type { Database } from '../database/tables.ts'
import { loadProject } from '../projects/store.ts'
import { filterDocuments, type Viewer } from './filter.ts'
import { goldOwner, loadAnnotators } from './owners.ts'
import { phrasesOf } from './search.ts'
import { loadText } from './work.ts'

type Listing = Required<Pick<Inputs['documents']['list'], 'projectId' | 'offset' | 'limit' | 'sort' | 'descending'>>

const excerptLength = 160
const excerptLead = 20

export function excerptOf(text: string, query = ''): string {
  const [phrase = ''] = phrasesOf(query)
  const indexed = indexText(text)
  const match = indexed.fromUtf16(Math.max(0, text.toLowerCase().indexOf(phrase.toLowerCase())))
  const start = match > 2 * excerptLead ? match - excerptLead : 0
  return (start > 0 ? '…' : '') + indexed.slice({ start, end: start + excerptLength })
}

const sortKeys = {
  number: sql`number`,
  name: sql`name`,
  length: sql`length`,
  updated: sql`coalesce((select max("updatedAt") from sets where "documentId" = documents.id), 0)`,
  uncertainty: sql`coalesce(uncertainty, -1)`,
}

export async function listDocuments(db: Database, { viewer, ...input }: Listing & DocumentFilter & { viewer: Viewer }) {
  const { matching } = await filterDocuments(db, await loadProject(db, input.projectId), input, viewer)
  const rows = await matching
    .select(['id', 'name', 'number', 'length', 'wanted', 'finished', 'gold', 'excluded', 'practice'])
    .orderBy(sortKeys[input.sort], input.descending ? 'desc' : 'asc')
    .orderBy('number')
    .offset(input.offset)
    .limit(input.limit)
    .execute()
  const sets = await db
    .selectFrom('sets')
    .select(['documentId', 'owner', 'status', 'revision'])
    .where('documentId', 'in', ['', ...rows.map(row => row.id)])
    .where('owner', '<>', goldOwner)
    .where(eb => eb('revision', '>', 0).or('heldUntil', '>', viewer.now))
    .execute()
  const setsByDocument = groupBy(sets, set => set.documentId)
  const annotator = await loadAnnotators(db)

  const items: DocumentSummary[] = []
  for (const row of rows) {
    const work = setsByDocument.get(row.id) ?? []
    items.push({
      ...row,
      gold: row.gold === 1,
      excluded: row.excluded === 1,
      practice: row.practice === 1,
      excerpt: excerptOf(fromJson((await loadText(db, row.id)).text), input.query),
      myStatus: work.find(set => set.owner === viewer.userId && set.revision > 0)?.status ?? null,
      work: viewer.reviewer ? work.map(({ owner, status }) => ({ annotator: annotator(owner), status })) : [],
    })
  }
  return { total: await countRows(matching), items }
}

export async function selectDocuments(
  db: Database,
  input: { projectId: string; filter: DocumentFilter; viewer: Viewer },
) {
  const { matching } = await filterDocuments(db, await loadProject(db, input.projectId), input.filter, input.viewer)
  return (await matching.select('id').orderBy('number').execute()).map(row => row.id)
}
