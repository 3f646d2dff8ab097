import { sql } from 'kysely'
import type { ModelChoice, ProjectSettings, Run } from '#api'
import type { Problem } from '#messages'
import type { TrainingJob } from '#trainer'
import { type Flag, fromNullableJson, toJson } from '../database/columns.ts'
import { countRows } from '../database/count.ts'
import type { Database, NewRow, Row } from '../database/tables.ts'
import { isSettled, visibleDocuments } from '../documents/conditions.ts'
import type { ProjectRecord } from '../projects/store.ts'
import { newId } from '../secrets.ts'

export const activeStates = ['queued', 'running'] as const

/** A run that may give the project its checkpoint, as an experiment's never does. */
export type LoopRun = Row<'runs'> & { readonly mode: Run['mode'] }

export const isLoopRun = <Given extends Pick<Row<'runs'>, 'mode'>>(run: Given): run is Given & Pick<LoopRun, 'mode'> =>
  run.mode !== 'lab'

export const hasCheckpoint = sql<boolean | Flag>`manifest is not null`.as('hasCheckpoint')

/** Equal choices give equal text, and the default gives `null`, as in runs from before there was a choice. */
export function storedModel({ name, settings = {} }: ModelChoice = { name: 'joint' }) {
  const given = Object.entries({
    ...settings,
    without: settings.without?.length ? settings.without.toSorted() : undefined,
  })
    .filter(([, value]) => value !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1))
  if (given.length > 0) return toJson<ModelChoice>({ name, settings: Object.fromEntries(given) })
  return name === 'joint' ? null : toJson<ModelChoice>({ name })
}

/** The columns that say what a run trains. */
export const setupOf = ({ encoder, model }: ProjectSettings) => ({
  encoder: toJson(encoder),
  model: storedModel(model),
})

/** The run has the encoder and the model that the project has now. */
export function hasSetupOf({ settings }: ProjectRecord) {
  const { encoder, model } = setupOf(settings)
  return sql<boolean>`(encoder = ${encoder} and coalesce(model, '') = ${model ?? ''})`
}

/** A quick run keeps its own pace: the settings that say how long and how fast to train are for full ones. */
export function modelOf(run: Pick<LoopRun, 'mode' | 'model'>): Pick<TrainingJob, 'model' | 'settings'> {
  const { name, settings } = fromNullableJson(run.model) ?? {}
  const pace = run.mode === 'quick' && { epochs: undefined, rate: undefined, batchTokens: undefined }
  return { model: name, settings: settings && { ...settings, ...pace } }
}

const summaryColumns = [
  'id',
  'number',
  'mode',
  'model',
  'origin',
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
  db
    .selectFrom('runs')
    .select([...summaryColumns, hasCheckpoint])
    .where('projectId', '=', projectId)
    .where('mode', '<>', 'lab')
    .$narrowType<Pick<Run, 'mode' | 'state'>>()
    .orderBy('number', 'desc')

type Summary = Awaited<ReturnType<ReturnType<typeof runsOf>['executeTakeFirstOrThrow']>>

export const toRun = (row: Summary): Run => ({
  ...row,
  model: fromNullableJson(row.model) ?? { name: 'joint' },
  hasCheckpoint: Boolean(row.hasCheckpoint),
  progress: fromNullableJson(row.progress),
  scores: fromNullableJson(row.scores),
  failure: fromNullableJson(row.failure),
})

export const countTrainable = (db: Database, project: ProjectRecord, now: number) =>
  countRows(visibleDocuments(db, project).where('split', '=', 'train').where(isSettled(now)))

/** Gives the new run's id. The lab's runs are numbered downwards from -1, so that they leave no gaps among the others. */
export async function insertRun(tx: Database, run: Omit<NewRow<'runs'>, 'id' | 'number' | 'losses'>) {
  const id = newId()
  const ofProject = sql`from runs where "projectId" = ${run.projectId}`
  const number = isLoopRun(run)
    ? sql<number>`(select coalesce(max(number), 0) + 1 ${ofProject} and number > 0)`
    : sql<number>`(select coalesce(min(number), 0) - 1 ${ofProject} and number < 0)`
  await tx
    .insertInto('runs')
    .values({ ...run, id, number, losses: toJson([]) })
    .execute()
  return id
}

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
  const id = await insertRun(tx, {
    projectId: project.id,
    mode,
    state: 'queued',
    createdAt: now,
    workRevision: project.workRevision,
    ...setupOf(project.settings),
    trainDocuments,
  })
  return toRun(await runsOf(tx, project.id).where('id', '=', id).executeTakeFirstOrThrow())
}

// Each of these is an update to be narrowed with `where`. None touches a run that has ended.

export const endRuns = (db: Database, state: Row<'runs'>['state'], now: number) =>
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

export const cancelLoopRuns = (db: Database, projectId: string, now: number) =>
  cancelRuns(db, now).where('projectId', '=', projectId).where('mode', '<>', 'lab').execute()

/** The project's checkpoint, unless it was made with another encoder or model than the project has now. */
export async function baseCheckpointId(db: Database, project: ProjectRecord) {
  const run = db
    .selectFrom('runs')
    .select('id')
    .where('id', '=', project.checkpointId ?? '')
    .where(hasSetupOf(project))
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
