/** Checkpoints that a manager puts in use by hand: earlier ones, the lab's, and other projects'. */
import { isDeepStrictEqual } from 'node:util'
import type { EncoderChoice, ModelChoice } from '#api'
import { partsIn } from '#formats'
import { fail } from '#messages'
import type { Manifest } from '#suggest'
import { batchesOf, letOthersIn } from '../database/batches.ts'
import { fromJson, fromNullableJson, toJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { isSettled } from '../documents/conditions.ts'
import { found } from '../http/errors.ts'
import { changeSettings } from '../projects/settings.ts'
import { loadProject } from '../projects/store.ts'
import { putInUse } from './publish.ts'
import { cancelLoopRuns, hasCheckpoint, insertRun, isLoopRun, storedModel } from './runs.ts'

/**
 * The project takes over the run's model and encoder, so that further training goes on from its checkpoint. Runs in
 * progress were to be compared with another checkpoint, and are stopped.
 */
export async function chooseRun(tx: Database, projectId: string, runId: string, autoTrain: boolean, now: number) {
  const project = await loadProject(tx, projectId)
  const run = found(
    await tx
      .selectFrom('runs')
      .select(['id', 'projectId', 'mode', 'encoder', 'model', 'scores', hasCheckpoint])
      .where('projectId', '=', projectId)
      .where('id', '=', runId)
      .executeTakeFirst(),
  )
  if (!isLoopRun(run)) fail('request.notFound')
  if (!run.hasCheckpoint) fail('checkpoint.gone')
  const model = fromNullableJson(run.model) ?? undefined
  const settings = fromJson(toJson({ ...project.settings, encoder: fromJson(run.encoder), model, autoTrain }))
  if (!isDeepStrictEqual(settings, project.settings)) await changeSettings(tx, project, settings, now)
  await cancelLoopRuns(tx, projectId, now)
  await tx.updateTable('runs').set({ state: 'published', chosenAt: now }).where('id', '=', runId).execute()
  await putInUse(tx, run, fromNullableJson(run.scores), now)
}

export interface Arrival {
  /** Its label ids are the project's. */
  readonly manifest: Manifest
  readonly encoder: EncoderChoice
  readonly model?: ModelChoice
  /** The name of the file, project or experiment that it comes from. */
  readonly origin: string
  readonly autoTrain: boolean
}

/** Lists a checkpoint from elsewhere among the project's runs, and chooses it. Its parts must be there by the commit. */
export async function installCheckpoint(tx: Database, projectId: string, arrival: Arrival, now: number) {
  const { manifest, encoder, model, origin, autoTrain } = arrival
  const runId = await insertRun(tx, {
    projectId,
    mode: manifest.mode,
    state: 'published',
    createdAt: now,
    endedAt: now,
    workRevision: 0,
    encoder: toJson(encoder),
    model: storedModel(model),
    origin,
    // Its scores are from other documents than the project's held-out ones.
    manifest: toJson({ ...manifest, scores: undefined }),
  })
  await tx
    .insertInto('partUses')
    .values(partsIn(manifest).map(({ hash }) => ({ runId, hash })))
    .execute()
  await chooseRun(tx, projectId, runId, autoTrain, now)
}

/** Which of these ids are the project's documents, and how many of those no model of the project may learn from. */
export async function documentsSeen(db: Database, job: { projectId: string; ids: readonly string[]; now: number }) {
  const ids: string[] = []
  let forbidden = 0
  for (const batch of batchesOf(job.ids)) {
    const rows = await db
      .selectFrom('documents')
      .select(['id', 'projectId', 'split', isSettled(job.now).as('settled')])
      .where('id', 'in', batch)
      .execute()
    for (const { id, split, settled } of rows.filter(row => row.projectId === job.projectId)) {
      ids.push(id)
      if (split !== 'train' || !settled) forbidden++
    }
  }
  return { ids, forbidden }
}

export async function markLearned(db: Database, documentIds: readonly string[]) {
  for (const ids of batchesOf(documentIds, 2000)) {
    await db.updateTable('documents').set({ learned: 1 }).where('id', 'in', ids).execute()
    await letOthersIn()
  }
}
