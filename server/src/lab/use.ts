import { fail } from '#messages'
import type { App } from '../app.ts'
import { fromJson } from '../database/columns.ts'
import type { Row } from '../database/tables.ts'
import { changeSettings } from '../projects/settings.ts'
import { loadProject } from '../projects/store.ts'
import { installCheckpoint, markLearned } from '../training/choice.ts'
import { countTrainable, loadManifest, queueRun } from '../training/runs.ts'
import { trialsOf } from './store.ts'

/**
 * Makes an experiment's model the project's. Its own checkpoint serves if it has seen only documents that the project's
 * models may learn from. Otherwise the project takes over its setup and trains it again.
 */
export async function useSystem(app: App, experiment: Row<'experiments'>, system: Row<'systems'>, autoTrain: boolean) {
  const { db, now } = app
  const { projectId } = experiment
  const { model, encoder, mode } = system.setup ? fromJson(system.setup) : fail('lab.notTrained')
  const kept = await trialsOf(db, experiment.id, system.id)
    .innerJoin('runs', 'runs.id', 'runId')
    .select('runId')
    .where('manifest', 'is not', null)
    .executeTakeFirst()
  const manifest = await loadManifest(db, kept?.runId ?? null)
  const seen = manifest && (await app.tasks.run('documentsSeen', { projectId, ids: manifest.trainedOn, now: now() }))

  if (manifest && seen?.forbidden === 0) {
    await markLearned(db, seen.ids)
    await db.transaction().execute(async tx => {
      if (!(await loadManifest(tx, kept!.runId))) fail('checkpoint.gone')
      await installCheckpoint(tx, projectId, { manifest, encoder, model, origin: experiment.name, autoTrain }, now())
    })
    return 'inUse'
  }
  await db.transaction().execute(async tx => {
    const project = await loadProject(tx, projectId)
    await changeSettings(tx, project, { ...project.settings, model, encoder, autoTrain }, now())
    const trainDocuments = await countTrainable(tx, project, now())
    if (trainDocuments === 0) fail('run.noExamples')
    await queueRun(tx, await loadProject(tx, projectId), mode, trainDocuments, now())
  })
  return 'training'
}
