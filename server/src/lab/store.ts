import { type Experiment, labLimits, type ModelSetup, type Trial } from '#api'
import { groupBy } from '#core'
import { fail } from '#messages'
import { fromJson, fromNullableJson, toJson } from '../database/columns.ts'
import type { Database, Row } from '../database/tables.ts'
import { found } from '../http/errors.ts'
import { newId } from '../secrets.ts'
import { hasCheckpoint, insertRun, storedModel } from '../training/runs.ts'

export const loadExperiment = async (db: Database, ids: { projectId: string; experimentId: string }) =>
  found(
    await db
      .selectFrom('experiments')
      .selectAll()
      .where('projectId', '=', ids.projectId)
      .where('id', '=', ids.experimentId)
      .executeTakeFirst(),
  )

export const systemsOf = (db: Database, experimentId: string) =>
  db.selectFrom('systems').where('experimentId', '=', experimentId)

export const trialsOf = (db: Database, experimentId: string, systemId?: string) =>
  db
    .selectFrom('trials')
    .innerJoin('systems', 'systems.id', 'systemId')
    .where('experimentId', '=', experimentId)
    .$if(systemId !== undefined, trials => trials.where('systemId', '=', systemId!))

export const toHeading = ({ id, name, createdAt, release, design, sizes }: Row<'experiments'>) => ({
  id,
  name,
  createdAt,
  release,
  design: fromJson(design),
  sizes: fromJson(sizes),
})

export async function describeExperiment(db: Database, experiment: Row<'experiments'>): Promise<Experiment> {
  const systems = await systemsOf(db, experiment.id).selectAll().orderBy('position').execute()
  const rows = await trialsOf(db, experiment.id)
    .leftJoin('runs', 'runs.id', 'runId')
    .select(['systemId', 'fold', 'seed', 'runId', 'state', 'progress', 'failure', 'startedAt', 'endedAt'])
    .select(['trials.scores', hasCheckpoint])
    .orderBy('seed')
    .orderBy('fold')
    .execute()
  const bySystem = groupBy(rows, row => row.systemId)
  const toTrial = ({ fold, seed, runId, startedAt, endedAt, ...row }: (typeof rows)[number]): Trial => ({
    fold,
    seed,
    runId,
    state: row.scores ? 'finished' : (row.state as Trial['state']),
    progress: fromNullableJson(row.progress),
    failure: fromNullableJson(row.failure),
    seconds: row.scores && startedAt && endedAt ? (endedAt - startedAt) / 1000 : null,
    hasCheckpoint: Boolean(row.hasCheckpoint),
    scores: fromNullableJson(row.scores),
  })
  return {
    ...toHeading(experiment),
    systems: systems.map(({ id, name, setup }) => ({
      id,
      name,
      setup: fromNullableJson(setup),
      trials: (bySystem.get(id) ?? []).map(toTrial),
    })),
  }
}

export async function insertSystem(
  tx: Database,
  experiment: Row<'experiments'>,
  system: Pick<Row<'systems'>, 'name'> | Pick<Row<'systems'>, 'setup'>,
) {
  const others = await systemsOf(tx, experiment.id).select('position').orderBy('position').execute()
  if (others.length >= labLimits.systems) fail('lab.tooManySystems', { limit: labLimits.systems })
  const id = newId()
  const position = (others.at(-1)?.position ?? 0) + 1
  await tx
    .insertInto('systems')
    .values({ id, projectId: experiment.projectId, experimentId: experiment.id, position, ...system })
    .execute()
  return id
}

/** Deleting a run deletes its trial, and tells its worker to stop. */
export const deleteRuns = (tx: Database, experimentId: string, systemId?: string) =>
  tx.deleteFrom('runs').where('id', 'in', trialsOf(tx, experimentId, systemId).select('runId'))

/**
 * Queues each run that the models lack. Every model has its first run before any has its second, so that the table
 * fills in evenly.
 */
export async function queueMissing(tx: Database, experiment: Row<'experiments'>, now: number) {
  const { projectId, id } = experiment
  const { design, sizes } = toHeading(experiment)
  const models = await systemsOf(tx, id).selectAll().where('setup', 'is not', null).orderBy('position').execute()
  const count = models.length * design.seeds * sizes.length
  if (count > labLimits.runs) fail('lab.tooManyRuns', { count, limit: labLimits.runs })
  const trials = await trialsOf(tx, id).select(['systemId', 'fold', 'seed']).execute()
  const present = new Set(trials.map(({ systemId, fold, seed }) => [systemId, fold, seed].join()))
  for (let seed = 1; seed <= design.seeds; seed++) {
    for (const [fold, { train }] of sizes.entries()) {
      for (const { id: systemId, setup } of models.filter(model => !present.has([model.id, fold, seed].join()))) {
        const { encoder, model } = fromJson(setup!)
        const runId = await insertRun(tx, {
          projectId,
          mode: 'lab',
          state: 'queued',
          createdAt: now,
          workRevision: 0,
          encoder: toJson(encoder),
          model: storedModel(model),
          trainDocuments: train,
        })
        await tx.insertInto('trials').values({ id: newId(), projectId, systemId, runId, fold, seed }).execute()
      }
    }
  }
}

/** Says how many of the setups were new to the experiment. */
export async function addModels(
  tx: Database,
  experiment: Row<'experiments'>,
  setups: readonly ModelSetup[],
  now: number,
) {
  const known = await systemsOf(tx, experiment.id).select('setup').execute()
  const fresh = [...new Set(setups.map(toJson))].filter(setup => !known.some(system => system.setup === setup))
  for (const setup of fresh) await insertSystem(tx, experiment, { setup })
  await queueMissing(tx, experiment, now)
  return fresh.length
}
