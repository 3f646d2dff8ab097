import { sql } from 'kysely'
import { fileTypeOf } from '#formats'
import { usableSheet } from '#learning'
import { fail } from '#messages'
import { batchSize, letOthersIn } from '../database/batches.ts'
import { flag, fromJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { viewerOf } from '../documents/blindness.ts'
import { loadText, selectDocument } from '../documents/work.ts'
import { viewed } from '../explore/viewed.ts'
import { sendWritten } from '../exports/send.ts'
import { found } from '../http/errors.ts'
import { fileStem } from '../http/files.ts'
import { api, type TransferCall } from '../http/implement.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject } from '../projects/store.ts'
import { newId } from '../secrets.ts'
import { predictionFormats } from './export.ts'
import { cancelJob, findJob, startJob } from './jobs.ts'
import { isPredicted, isShownTo } from './store.ts'

const kind = 'predict'
/** For posted texts: how much one request may hold, and how many requests may be under way or waiting. */
const most = { characters: 100_000, requests: 8 }
let requests = 0

async function chosenRun(db: Database, { projectId, runId }: { projectId: string; runId?: string }) {
  const id = runId ?? (await loadProject(db, projectId)).checkpointId ?? fail('predictions.noModel')
  const run = db.selectFrom('runs').select(['id', 'number']).where('id', '=', id).where('projectId', '=', projectId)
  return (await run.where('manifest', 'is not', null).executeTakeFirst()) ?? fail('predictions.modelGone')
}

export const predictionRoutes = {
  job: api.predictions.job.handler(({ input, context: { app } }) => findJob(app.db, { ...input, kind })),

  count: api.predictions.count.handler(({ input, context: { app }, signal }) =>
    app.tasks.run('countPredictions', input, signal),
  ),

  start: api.predictions.start.handler(async ({ input, context: { app }, signal }) => {
    const { projectId, replace } = input
    const { unlabelled, predicted } = await app.tasks.run('countPredictions', { projectId }, signal)
    const job = { projectId, kind, replaces: flag(replace), total: unlabelled - (replace ? 0 : predicted) } as const
    await app.db
      .transaction()
      .execute(async tx => startJob(tx, { ...job, runId: (await chosenRun(tx, input)).id, startedAt: app.now() }))
  }),

  cancel: api.predictions.cancel.handler(({ input, context: { app } }) => cancelJob(app.db, { ...input, kind })),

  list: api.predictions.list.handler(({ input, context, signal }) =>
    context.app.tasks.run('listPredictions', viewed(input, context), signal),
  ),

  get: api.predictions.get.handler(async ({ input: { documentId }, context: { app, caller } }) => {
    const { db } = app
    const shown = selectDocument(db, caller.project, documentId).where(isShownTo(viewerOf(caller, app.now())))
    const { length } = found(await shown.where(isPredicted).executeTakeFirst())
    const stored = db.selectFrom('predictions').select('marks').where('documentId', '=', documentId)
    const marks = fromJson(found(await stored.executeTakeFirst()).marks)
    return {
      text: fromJson((await loadText(db, documentId)).text),
      marks: usableSheet(await loadSchema(db, caller.project), length, marks),
    }
  }),

  preview: api.predictions.preview.handler(({ input, context, signal }) =>
    context.app.tasks.run('previewPredictionEdit', viewed(input, context), signal),
  ),

  edit: api.predictions.edit.handler(async ({ input, context: { app, caller } }) => {
    const editId = newId()
    let total = 0
    for await (const batch of app.tasks.stream('planPredictionEdit', viewed(input, { app, caller }))) {
      await app.db.transaction().execute(async tx => {
        for (const { documentId, changed, ...sheets } of batch) {
          const unchanged = tx
            .updateTable('predictions')
            .where('documentId', '=', documentId)
            .where('marks', '=', sheets.previous)
          if ((await unchanged.set({ ...sheets, editId }).executeTakeFirst()).numUpdatedRows > 0n) total += changed
        }
      })
      await letOthersIn()
    }
    return { editId, changed: total }
  }),

  undo: api.predictions.undo.handler(async ({ input: { projectId, editId }, context: { app } }) => {
    const batch = app.db
      .selectFrom('predictions')
      .select('documentId')
      .where('editId', '=', editId)
      .where(sql<boolean>`(select "projectId" from documents where id = "documentId") = ${projectId}`)
      .limit(batchSize)
    const undoing = app.db
      .updateTable('predictions')
      .set({ marks: sql`previous`, previous: null, editId: null })
      .where('documentId', 'in', batch)
    while ((await undoing.executeTakeFirst()).numUpdatedRows > 0n) await letOthersIn()
  }),

  predict: api.predictions.predict.handler(async ({ input, context: { app }, signal }) => {
    const length = input.texts.reduce((sum, text) => sum + text.length, 0)
    if (length > most.characters) fail('predictions.tooMuchText', { length, limit: most.characters })
    const run = await chosenRun(app.db, input)
    if (requests >= most.requests) fail('predictions.busy')
    requests++
    try {
      const documents = await app.modelTasks.run('predictTexts', { ...input, run, partsDir: app.parts.folder }, signal)
      return { model: run.number, documents }
    } finally {
      requests--
    }
  }),
}

export async function downloadPredictions(call: TransferCall) {
  const { app, request, caller } = call
  const asked = String(request.query.format ?? 'jsonl')
  const format =
    predictionFormats.find(known => known === asked) ??
    fail('request.unknownFormat', { format: asked, known: predictionFormats.join(', ') })
  const { extension, mediaType } = fileTypeOf(format)
  const name = `${fileStem(caller.project.name)}.model-labelled.${extension}`
  await sendWritten(call, { name, mediaType }, (path, signal) =>
    app.tasks.run('writePredictions', { projectId: caller.project.id, format, path }, signal),
  )
}
