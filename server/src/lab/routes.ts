import type { ModelSetup } from '#api'
import { groupBy } from '#core'
import { fail } from '#messages'
import type { App } from '../app.ts'
import { fromJson, toJson } from '../database/columns.ts'
import { viewerOf } from '../documents/blindness.ts'
import type { Caller } from '../http/caller.ts'
import { found } from '../http/errors.ts'
import { withScratchFile } from '../http/files.ts'
import { api } from '../http/implement.ts'
import { loadSchema } from '../projects/schema.ts'
import { checkEncoder, checkModel } from '../projects/settings.ts'
import { loadRelease } from '../releases/routes.ts'
import { newId } from '../secrets.ts'
import { activeStates, cancelRuns } from '../training/runs.ts'
import {
  addModels,
  deleteRuns,
  describeExperiment,
  loadExperiment,
  queueMissing,
  systemsOf,
  toHeading,
  trialsOf,
} from './store.ts'
import { useSystem } from './use.ts'

async function checkSetups({ db }: App, { project, user }: Caller, setups: readonly ModelSetup[]) {
  const schema = await loadSchema(db, project)
  for (const { encoder, model } of setups) {
    checkEncoder(encoder, project.settings.encoder, user)
    checkModel(model, schema)
  }
}

async function releaseFile({ db, parts }: App, ids: { projectId: string; releaseId: string }) {
  const { name, hash } = await loadRelease(db, ids)
  return { name, projectId: ids.projectId, releasePath: parts.pathOf(hash) }
}

export const labRoutes = {
  outline: api.lab.outline.handler(async ({ input, context: { app }, signal }) =>
    app.tasks.run('outlineRelease', await releaseFile(app, input), signal),
  ),

  list: api.lab.list.handler(async ({ input: { projectId }, context: { app } }) => {
    const { db } = app
    const experiments = db.selectFrom('experiments').selectAll().where('projectId', '=', projectId)
    const systems = db.selectFrom('systems').select('experimentId').where('systems.projectId', '=', projectId)
    const active = systems
      .innerJoin('trials', 'systemId', 'systems.id')
      .innerJoin('runs', 'runs.id', 'runId')
      .where('state', 'in', activeStates)
    const [rows, runs] = [await systems.execute(), await active.execute()].map(all =>
      groupBy(all, row => row.experimentId),
    )
    return (await experiments.orderBy('createdAt', 'desc').execute()).map(experiment => ({
      ...toHeading(experiment),
      systems: rows!.get(experiment.id)?.length ?? 0,
      active: runs!.get(experiment.id)?.length ?? 0,
    }))
  }),

  create: api.lab.create.handler(async ({ input, context: { app, caller }, signal }) => {
    const { projectId, name, design, setups } = input
    await checkSetups(app, caller, setups)
    const release = await releaseFile(app, input)
    return withScratchFile(app, async path => {
      const job = { ...release, split: design.split, path, now: app.now() }
      const { hash, sizes } = await app.tasks.run('freezeDataset', job, signal)
      const stored = { release: release.name, hash, design: toJson(design), sizes: toJson(sizes) }
      const experiment = { id: newId(), projectId, name, createdAt: app.now(), ...stored }
      return app.db.transaction().execute(async tx => {
        await tx.insertInto('experiments').values(experiment).execute()
        await addModels(tx, experiment, setups, app.now())
        await app.parts.adopt(path, hash)
        return describeExperiment(tx, experiment)
      })
    })
  }),

  get: api.lab.get.handler(async ({ input, context: { app } }) =>
    describeExperiment(app.db, await loadExperiment(app.db, input)),
  ),

  delete: api.lab.delete.handler(async ({ input, context: { app } }) => {
    await app.db.transaction().execute(async tx => {
      const { id } = await loadExperiment(tx, input)
      await deleteRuns(tx, id).execute()
      await tx.deleteFrom('experiments').where('id', '=', id).execute()
    })
    await app.parts.prune()
  }),

  addModels: api.lab.addModels.handler(async ({ input, context: { app, caller } }) => {
    await checkSetups(app, caller, input.setups)
    await app.db.transaction().execute(async tx => {
      const added = await addModels(tx, await loadExperiment(tx, input), input.setups, app.now())
      if (added === 0) fail('lab.nothingNew')
    })
  }),

  removeSystem: api.lab.removeSystem.handler(async ({ input, context: { app } }) => {
    await app.db.transaction().execute(async tx => {
      const { id } = await loadExperiment(tx, input)
      await deleteRuns(tx, id, input.systemId).execute()
      await tx.deleteFrom('systems').where('experimentId', '=', id).where('id', '=', input.systemId).execute()
    })
    await app.parts.prune()
  }),

  cancel: api.lab.cancel.handler(async ({ input, context: { app } }) => {
    const { id } = await loadExperiment(app.db, input)
    await cancelRuns(app.db, app.now())
      .where('id', 'in', trialsOf(app.db, id, input.systemId).select('runId'))
      .execute()
  }),

  resume: api.lab.resume.handler(({ input, context: { app } }) =>
    app.db.transaction().execute(async tx => {
      const experiment = await loadExperiment(tx, input)
      await deleteRuns(tx, experiment.id).where('state', 'in', ['failed', 'cancelled']).execute()
      await queueMissing(tx, experiment, app.now())
    }),
  ),

  losses: api.lab.losses.handler(async ({ input, context: { app } }) => {
    const rows = await trialsOf(app.db, (await loadExperiment(app.db, input)).id)
      .innerJoin('runs', 'runs.id', 'runId')
      .select(['systemId', 'losses'])
      .where('fold', '=', 0)
      .where('seed', '=', 1)
      .orderBy('position')
      .execute()
    return rows.map(({ systemId, losses }) => ({ systemId, losses: fromJson(losses) }))
  }),

  analysis: api.lab.analysis.handler(({ input, context: { app }, signal }) =>
    app.tasks.run('analyseExperiment', { ...input, partsDir: app.parts.folder }, signal),
  ),

  errors: api.lab.errors.handler(({ input, context: { app, caller }, signal }) =>
    app.tasks.run('findErrors', { ...input, partsDir: app.parts.folder, viewer: viewerOf(caller, app.now()) }, signal),
  ),

  document: api.lab.document.handler(({ input, context: { app, caller }, signal }) =>
    app.tasks.run('readAttempt', { ...input, partsDir: app.parts.folder, viewer: viewerOf(caller, app.now()) }, signal),
  ),

  use: api.lab.use.handler(async ({ input, context: { app } }) => {
    const experiment = await loadExperiment(app.db, input)
    const system = systemsOf(app.db, experiment.id).selectAll().where('id', '=', input.systemId)
    return { outcome: await useSystem(app, experiment, found(await system.executeTakeFirst()), input.autoTrain) }
  }),
}
