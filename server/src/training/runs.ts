import { sql } from 'kysely'
import type { Run } from '#api'
import type { Problem } from '#messages'
import { fromNullableJson, toJson } from '../database/columns.ts'
import { countRows } from '../database/count.ts'
import type { Database, Row } from '../database/tables.ts'
import { isSettled, visibleDocuments } from '../documents/conditions.ts'
import type { ProjectRecord } from '../projects/store.ts'
import { newId } from '../secrets.ts'

export const activeStates = ['queued', 'running'] as const

const summaryColumns = [
  'id',
  'number',
  'mode',
  'state',
  'createdAt',
  'startedAt',
  'endedAt',
  'worker',
  'device',
  'trainDocuments',
  'heldOutDocuments',
  'progress',
  'scores',
  'failure',
] as const

export const runsOf = (db: Database, projectId: string) =>
  db.selectFrom('runs').select(summaryColumns).where('projectId', '=', projectId).orderBy('number', 'desc')

export const toRun = (row: Pick<Row<'runs'>, (typeof summaryColumns)[number]>): Run => ({
  ...row,
  progress: fromNullableJson(row.progress),
  scores: fromNullableJson(row.scores),
  failure: fromNullableJson(row.failure),
})

export const countTrainable = (db: Database, project: ProjectRecord, now: number) =>
  countRows(visibleDocuments(db, project).where('split', '=', 'train').where(isSettled(now)))

/** Gives the run of that mode that is waiting or running, if there is one. */
export async function queueRun(
  tx: Database,
  project: ProjectRecord,
  mode: Run['mode'],
  trainDocuments: number,
  now: number,
) {
  const active = await runsOf(tx, project.id)
    .where('mode', '=', mode)
    .where('state', 'in', activeStates)
    .executeTakeFirst()
  if (active) return toRun(active)
  const last = await runsOf(tx, project.id).limit(1).executeTakeFirst()
  const inserted = tx.insertInto('runs').values({
    id: newId(),
    projectId: project.id,
    number: (last?.number ?? 0) + 1,
    mode,
    state: 'queued',
    createdAt: now,
    workRevision: project.workRevision,
    encoder: toJson(project.settings.encoder),
    trainDocuments,
    losses: toJson([]),
  })
  return toRun(await inserted.returning(summaryColumns).executeTakeFirstOrThrow())
}

// Each of these is an update to be narrowed with `where`. None touches a run that has ended.

export const endRuns = (db: Database, state: Run['state'], now: number) =>
  db
    .updateTable('runs')
    .set({ state, endedAt: now, leasedUntil: null, progress: null })
    .where('state', 'in', activeStates)

export const cancelRuns = (db: Database, now: number) => endRuns(db, 'cancelled', now)

export const failRuns = (db: Database, failure: Problem, now: number) =>
  endRuns(db, 'failed', now).set({ failure: toJson(failure) })

export const requeueRuns = (db: Database) =>
  db
    .updateTable('runs')
    .set({ state: 'queued', leasedUntil: null, workerId: null, progress: null, losses: toJson([]) })
    .where(sql<boolean>`state = 'running'`)

/** The project's checkpoint, unless it was made with another encoder than the project has now. */
export async function baseCheckpointId(db: Database, { checkpointId, settings }: ProjectRecord) {
  const run = db
    .selectFrom('runs')
    .select('id')
    .where('id', '=', checkpointId ?? '')
    .where('encoder', '=', toJson(settings.encoder))
  return (await run.executeTakeFirst())?.id ?? null
}

export async function loadManifest(db: Database, runId: string | null) {
  const run = await db
    .selectFrom('runs')
    .select('manifest')
    .where('id', '=', runId ?? '')
    .executeTakeFirst()
  return fromNullableJson(run?.manifest ?? null) ?? undefined
}
