/** The life of a background job that runs a model: a row that any restart picks up again. */
import type { ModelJob } from '#api'
import { fail } from '#messages'
import type { App } from '../app.ts'
import { fromNullableJson, toJson } from '../database/columns.ts'
import type { Database, Row } from '../database/tables.ts'
import { publicProblem } from '../http/errors.ts'
import { newId } from '../secrets.ts'

export type JobRow = Row<'modelJobs'>
type JobName = Pick<JobRow, 'projectId' | 'kind'>

export async function findJob(db: Database, { projectId, kind }: JobName): Promise<ModelJob | null> {
  const row = await db
    .selectFrom('modelJobs')
    .select(['state', 'done', 'total', 'startedAt', 'failure'])
    .where('projectId', '=', projectId)
    .where('kind', '=', kind)
    .executeTakeFirst()
  return row ? { ...row, failure: fromNullableJson(row.failure) } : null
}

export async function startJob(
  tx: Database,
  job: JobName & Pick<JobRow, 'runId' | 'replaces' | 'total' | 'startedAt'>,
) {
  if ((await findJob(tx, job))?.state === 'running') fail('modelJob.running')
  await tx.deleteFrom('modelJobs').where('projectId', '=', job.projectId).where('kind', '=', job.kind).execute()
  await tx
    .insertInto('modelJobs')
    .values({ ...job, id: newId(), state: 'running', lastNumber: 0, done: 0, steppedAt: 0 })
    .execute()
}

const running = (db: Database) => db.updateTable('modelJobs').where('state', '=', 'running')

export async function cancelJob(db: Database, { projectId, kind }: JobName) {
  await running(db).set({ state: 'cancelled' }).where('projectId', '=', projectId).where('kind', '=', kind).execute()
}

/** False, and nothing is changed, if the job has been cancelled or its project deleted. */
export async function updateJob(db: Database, { id }: JobRow, values: Partial<JobRow>): Promise<boolean> {
  return (await running(db).set(values).where('id', '=', id).executeTakeFirst()).numUpdatedRows > 0n
}

/** A background step that gives `work` the job of that kind which has waited longest. */
export const jobStep =
  (kind: JobRow['kind'], work: (app: App, job: JobRow, stop: AbortSignal) => Promise<void>) =>
  async (app: App, stop: AbortSignal) => {
    const { db, log } = app
    const job = await db
      .selectFrom('modelJobs')
      .selectAll()
      .where('kind', '=', kind)
      .where('state', '=', 'running')
      .orderBy('steppedAt')
      .orderBy('startedAt')
      .executeTakeFirst()
    if (!job) return
    try {
      await updateJob(db, job, { steppedAt: app.now() })
      await work(app, job, stop)
    } catch (error) {
      if (!stop.aborted) await updateJob(db, job, { state: 'failed', failure: toJson(publicProblem(error, log)) })
    }
  }

/** A batch of rows without those whose document was deleted while they were being worked out. */
export async function ofRemainingDocuments<Item extends { documentId: string }>(tx: Database, rows: readonly Item[]) {
  const wanted = rows.map(row => row.documentId)
  const documents = await tx.selectFrom('documents').select('id').where('id', 'in', wanted).execute()
  const remaining = new Set(documents.map(document => document.id))
  return rows.filter(row => remaining.has(row.documentId))
}
