import { fail } from '#messages'
import { fromJson, fromNullableJson } from '../database/columns.ts'
import { found } from '../http/errors.ts'
import { sendFile } from '../http/files.ts'
import { api, type TransferCall } from '../http/implement.ts'
import { loadProject, progressOf, roleIn } from '../projects/store.ts'
import { onlineWorkers } from '../workers/leases.ts'
import { adoptCheckpoint } from './adoption.ts'
import { chooseRun } from './choice.ts'
import { activeStates, cancelRuns, countTrainable, queueRun, runsOf, toRun } from './runs.ts'

const listLength = 100

export const trainingRoutes = {
  news: api.training.news.handler(async ({ context: { app, caller } }) => {
    const { project } = caller
    const runs = runsOf(app.db, project.id).limit(1)
    const run = (await runs.where('state', 'in', activeStates).executeTakeFirst()) ?? (await runs.executeTakeFirst())
    const worker = await onlineWorkers(app.db, app.now()).select('id').executeTakeFirst()
    return {
      schemaRevision: project.schemaRevision,
      checkpointId: project.checkpointId,
      run: run ? toRun(run) : null,
      progress: await progressOf(app.db, project, caller.user.id),
      trainerOnline: worker !== undefined || app.options.trainerCommand !== undefined,
    }
  }),

  checkpoint: api.training.checkpoint.handler(async ({ context: { app, caller } }) => {
    const run = await app.db
      .selectFrom('runs')
      .select(['id', 'number', 'endedAt', 'chosenAt', 'origin', 'manifest'])
      .where('id', '=', caller.project.checkpointId ?? '')
      .executeTakeFirst()
    if (!run?.manifest) return null
    const { id, number, endedAt, chosenAt, origin, manifest } = run
    return {
      id,
      runNumber: number,
      createdAt: endedAt!,
      chosen: chosenAt !== null,
      origin,
      manifest: fromJson(manifest),
    }
  }),

  runs: api.training.runs.handler(async ({ input, context: { app } }) =>
    (await runsOf(app.db, input.projectId).limit(listLength).execute()).map(toRun),
  ),

  run: api.training.run.handler(async ({ input, context: { app } }) => {
    const row = found(
      await runsOf(app.db, input.projectId).select('losses').where('id', '=', input.runId).executeTakeFirst(),
    )
    return { ...toRun(row), losses: fromJson(row.losses) }
  }),

  start: api.training.start.handler(({ input, context: { app } }) =>
    app.db.transaction().execute(async tx => {
      const project = await loadProject(tx, input.projectId)
      const trainDocuments = await countTrainable(tx, project, app.now())
      return trainDocuments > 0 ? queueRun(tx, project, input.mode, trainDocuments, app.now()) : fail('run.noExamples')
    }),
  ),

  cancel: api.training.cancel.handler(async ({ input, context: { app } }) => {
    await cancelRuns(app.db, app.now()).where('projectId', '=', input.projectId).where('id', '=', input.runId).execute()
  }),

  use: api.training.use.handler(({ input: { projectId, runId, autoTrain }, context: { app } }) =>
    app.db.transaction().execute(tx => chooseRun(tx, projectId, runId, autoTrain, app.now())),
  ),

  copy: api.training.copy.handler(({ input: { projectId, fromProjectId, ...options }, context: { app, caller } }) =>
    app.db.transaction().execute(async tx => {
      const role = found(await roleIn(tx, fromProjectId, caller.user))
      const { name, checkpointId, hidden } = await loadProject(tx, fromProjectId)
      if (hidden) fail('request.notFound')
      if (role !== 'manager') fail('access.denied')
      const run = await tx
        .selectFrom('runs')
        .select(['manifest', 'encoder', 'model'])
        .where('id', '=', checkpointId ?? '')
        .executeTakeFirst()
      if (!run?.manifest) fail('checkpoint.noneInProject', { name })
      const setup = { encoder: fromJson(run.encoder), model: fromNullableJson(run.model) ?? undefined }
      const arrival = { manifest: fromJson(run.manifest), origin: name, ...setup, ...options }
      return adoptCheckpoint(tx, projectId, arrival, app.now())
    }),
  ),
}

export async function downloadPart({ app, response, caller, params }: TransferCall) {
  const path = await app.parts.pathIn(caller.project.id, params.hash!)
  await sendFile(response.setHeader('cache-control', 'private, max-age=31536000, immutable'), path)
}
