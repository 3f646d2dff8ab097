import { sql } from 'kysely'
import { batchesOf, batchSize, letOthersIn } from '../database/batches.ts'
import { toJson } from '../database/columns.ts'
import type { Database, NewRow } from '../database/tables.ts'
import { deleteDocuments } from '../documents/delete.ts'
import { addToIndex } from '../documents/search.ts'
import { recount } from '../documents/sets.ts'
import { saveSchema } from '../projects/schema.ts'
import { loadProject, noteWork, type ProjectRecord } from '../projects/store.ts'
import { startReassigning } from '../queue/reassign.ts'
import { dropReplacedParses } from '../syntax/store.ts'
import type { Plan } from './read.ts'
import type { Batch } from './spool.ts'

/** Nothing that this writes can be seen until `publishImport`. `latest` is the schema's revision by then. */
export async function writeBatch(tx: Database, project: ProjectRecord, batch: Batch, latest: number) {
  const dated = (sets: NewRow<'sets'>[]) =>
    sets.map(set => ({
      ...set,
      schemaRevision: set.status === 'finished' ? Math.min(set.schemaRevision ?? latest, latest) : null,
    }))
  const tables = { ...batch, sets: dated(batch.sets), stagedSets: dated(batch.stagedSets) }
  for (const table of ['documents', 'texts', 'sets', 'stagedSets', 'suggestions', 'parses', 'comments'] as const)
    for (const rows of batchesOf<NewRow<typeof table>>(tables[table])) await tx.insertInto(table).values(rows).execute()
  await addToIndex(tx, project, batch.search)
  const labelled = batch.sets.map(set => set.documentId)
  if (labelled.length > 0) await recount(tx).where('id', 'in', labelled).execute()
}

/** Where someone has begun the same document while the import ran, their own work stays. */
async function adoptStagedSets(tx: Database, projectId: string) {
  const staged = tx.selectFrom('stagedSets').where('projectId', '=', projectId)
  const key = sql`("documentId", owner)`
  await tx
    .deleteFrom('sets')
    .where('revision', '=', 0)
    .where(key, 'in', staged.select(['documentId', 'owner']))
    .execute()
  await tx
    .insertInto('sets')
    .expression(staged.selectAll())
    .onConflict(conflict => conflict.doNothing())
    .execute()
  await recount(tx).where('id', 'in', staged.select('documentId')).execute()
  await tx.deleteFrom('stagedSets').where('projectId', '=', projectId).execute()
}

/** The one update that makes an import visible. `before` is the project as it was when the import began. */
export async function publishImport(tx: Database, before: ProjectRecord, importId: string, plan: Plan) {
  const { report } = plan
  const project = await loadProject(tx, before.id)
  if (plan.extending !== undefined) await saveSchema(tx, project.id, report.schema, plan.extending)
  await adoptStagedSets(tx, project.id)
  await dropReplacedParses(tx, importId)
  await tx
    .updateTable('projects')
    .set({ lastNumber: project.lastNumber + report.documents })
    .where('id', '=', project.id)
    .execute()
  await tx
    .updateTable('imports')
    .set({ state: 'done', progress: null, report: toJson(report) })
    .where('id', '=', importId)
    .execute()
  if (toJson(project.settings) !== toJson(before.settings)) await startReassigning(tx, project.id)
  if (report.documents + report.sets > 0 || report.parses) await noteWork(tx, project.id)
}

/** Deletes what an import wrote but did not publish, in batches so that others can work meanwhile. */
export async function dropHiddenWork(db: Database, projectId: string) {
  const project = await loadProject(db, projectId)
  const unfinished = db
    .selectFrom('imports')
    .select('id')
    .where('projectId', '=', projectId)
    .where('state', '<>', 'done')
  for (const table of ['suggestions', 'parses'] as const)
    await db.deleteFrom(table).where('importId', 'in', unfinished).execute()
  await db.deleteFrom('stagedSets').where('projectId', '=', projectId).execute()
  const hidden = db
    .selectFrom('documents')
    .select('id')
    .where('projectId', '=', projectId)
    .where('number', '>', project.lastNumber)
    .limit(batchSize)
  while ((await db.transaction().execute(tx => deleteDocuments(tx, project, sql`id in ${hidden}`))) > 0)
    await letOthersIn()
}
