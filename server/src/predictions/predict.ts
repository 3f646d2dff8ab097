/** The tasks that run a checkpoint. They belong in `app.modelTasks`. */
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { sql } from 'kysely'
import type { Schema, Sheet } from '#core'
import { jsonlLine } from '#formats'
import { fail } from '#messages'
import { batchesOf, loadModel, type Model, type SuggestRequest, withShortIds } from '#suggest'
import { fromJson, toJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { visibleDocuments } from '../documents/conditions.ts'
import { loadText } from '../documents/work.ts'
import { second } from '../durations.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject } from '../projects/store.ts'
import { loadParse } from '../syntax/store.ts'
import { loadManifest } from '../training/runs.ts'
import { modelRecord } from './export.ts'
import type { JobRow } from './jobs.ts'
import { isPredicted, isUnlabelled } from './store.ts'

const charactersAtOnce = 6000
/** A turn ends at whichever comes first, so that it holds neither its snapshot nor its process for long. */
const turn = { time: 15 * second, documents: 5000 }

/** A process keeps its last model, which the next task most likely wants too. */
let loaded: { runId: string; model: Model } | undefined

async function openPredictor(db: Database, schema: Schema, runId: string, partsDir: string) {
  if (loaded?.runId !== runId) {
    const { openDevice } = await import('#trainer')
    const manifest = (await loadManifest(db, runId)) ?? fail('predictions.modelGone')
    const read = ({ hash }: { hash: string }) =>
      readFile(join(partsDir, hash)).catch(() => fail('predictions.modelGone'))
    loaded = { runId, model: await loadModel(await openDevice('auto'), manifest, read, loaded?.model) }
  }
  const { model } = loaded
  return async (texts: readonly SuggestRequest[]): Promise<Sheet[]> =>
    (await model.suggestAll(texts, { schema })).map(withShortIds)
}

/** One turn of a job, a batch at a time. Gives `null` if there are no more documents. */
export async function* predictDocuments(db: Database, { job, partsDir }: { job: JobRow; partsDir: string }) {
  const project = await loadProject(db, job.projectId)
  const waiting = await visibleDocuments(db, project)
    .select(['id', 'number', 'length', 'textRevision'])
    .where('number', '>', job.lastNumber)
    .where(job.replaces ? isUnlabelled : sql<boolean>`${isUnlabelled} and not ${isPredicted}`)
    .orderBy('number')
    .limit(turn.documents)
    .execute()
  if (waiting.length > 0) {
    const predict = await openPredictor(db, await loadSchema(db, project), job.runId!, partsDir)
    const deadline = Date.now() + turn.time
    // A document costs something however short it is.
    for (const batch of batchesOf(waiting, ({ length }) => length + 30, charactersAtOnce)) {
      const texts = batch.map(async ({ id }) => ({
        text: fromJson((await loadText(db, id)).text),
        parse: await loadParse(db, id),
      }))
      const sheets = await predict(await Promise.all(texts))
      yield batch.map(({ id, number, textRevision }, i) => ({ id, number, textRevision, marks: toJson(sheets[i]!) }))
      if (Date.now() > deadline) return
    }
  }
  if (waiting.length < turn.documents) yield null
}

export async function predictTexts(
  db: Database,
  input: { projectId: string; run: { id: string; number: number }; partsDir: string; texts: readonly string[] },
) {
  const { projectId, run, partsDir, texts } = input
  const schema = await loadSchema(db, await loadProject(db, projectId))
  const predict = await openPredictor(db, schema, run.id, partsDir)
  const lines: object[] = []
  for (const batch of batchesOf(
    texts.map(text => ({ text })),
    ({ text }) => text.length,
    charactersAtOnce,
  ))
    for (const [i, marks] of (await predict(batch)).entries())
      lines.push(JSON.parse(jsonlLine(modelRecord(schema, { ...batch[i]!, meta: {}, marks, model: run.number }))))
  return lines
}
