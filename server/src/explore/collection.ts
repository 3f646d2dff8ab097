/** A project's documents as the explore pages see them: each with one sheet, a person's or else the model's. */
import { sql } from 'kysely'
import type { ExploreScope } from '#api'
import { contentKey, dependenciesOf, groupBy, indexMarks, type Schema, type Sheet } from '#core'
import { answerOf } from '#learning'
import type { Json } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { hidesWorkFrom, isSetAside } from '../documents/conditions.ts'
import { meetsFilter } from '../documents/filter.ts'
import { finishedWork, pagesOf, type ScannedDocument, scanDocuments } from '../documents/scan.ts'
import { isPredicted, isShownTo, scanPredictions } from '../predictions/store.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject } from '../projects/store.ts'
import type { Viewed } from './viewed.ts'

export interface CollectedDocument extends Pick<ScannedDocument, 'id' | 'name' | 'number' | 'length' | 'text'> {
  readonly meta: Json<Record<string, unknown>>
  readonly marks: Sheet
  /** Whose set the marks and their ids are from. `null` for the model. */
  readonly owner: string | null
}

/** The gold, or else what all who finished agree on, in the set of the one who knew the most labels. */
function agreedWork(schema: Schema, document: ScannedDocument) {
  const work = finishedWork(schema, document)
  const newestFirst = work.versions.toSorted((a, b) => (b.schemaRevision ?? 0) - (a.schemaRevision ?? 0))
  const { row, marks } = work.gold ?? newestFirst[0]!
  if (work.gold || work.versions.length === 1) return { owner: row.owner, marks }
  const answer = answerOf(schema, work)
  const [aligned, own] = [indexMarks(answer.marks), indexMarks(marks)]
  const disputedIds = new Set(answer.disputed)
  const agreed = groupBy(
    answer.marks.filter(mark => !disputedIds.has(mark.id)),
    mark => contentKey(schema, mark, aligned),
  )
  const disputed = new Set(marks.filter(mark => !agreed.get(contentKey(schema, mark, own))?.pop()).map(mark => mark.id))
  return {
    owner: row.owner,
    marks: marks.filter(mark => ![mark.id, ...dependenciesOf(mark)].some(id => disputed.has(id))),
  }
}

export async function openCollection(db: Database, { projectId, source, query, viewer }: Viewed<ExploreScope>) {
  const project = await loadProject(db, projectId)
  const schema = await loadSchema(db, project)
  const chosen = sql<boolean>`${meetsFilter(project, schema, { query }, viewer)} and not ${isSetAside}`
  const never = sql<boolean>`false`
  const annotated =
    source === 'predictions'
      ? never
      : sql<boolean>`(finished + gold > 0 and not ${hidesWorkFrom(viewer.userId, viewer.now)})`
  const predicted = source === 'annotations' ? never : sql<boolean>`(${isPredicted} and ${isShownTo(viewer)})`

  async function* labelled(): AsyncGenerator<CollectedDocument> {
    for await (const document of scanDocuments(db, project, sql`${annotated} and ${chosen}`))
      yield { ...document, ...agreedWork(schema, document) }
    if (source === 'annotations') return
    for await (const document of scanPredictions(db, project, schema, sql`${chosen} and ${isShownTo(viewer)}`))
      yield { ...document, owner: null }
  }

  /** The rest, without their texts. */
  async function* unlabelled() {
    for await (const { page } of pagesOf(db, project, sql`${chosen} and not ${annotated} and not ${predicted}`))
      yield* await page.innerJoin('texts', 'texts.documentId', 'documents.id').select(['length', 'meta']).execute()
  }
  return { schema, labelled, unlabelled }
}
