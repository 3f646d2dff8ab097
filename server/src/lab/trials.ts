/** The tasks that hand out a trial and score what comes back, from a worker or from another system. */
import { stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Sheet } from '#core'
import { type DocumentRecord, fileSource, predictionFinder, readCorpus, SchemaMapper, trialData } from '#formats'
import { fail, type Problem, ProblemError, problem } from '#messages'
import { scoreSheet, sumLayerTallies, type Task, type TaskTallies } from '#metrics'
import type { LeasedTrial } from '#trainer'
import { fromJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { visibleDocuments } from '../documents/conditions.ts'
import { loadProject } from '../projects/store.ts'
import { type Dataset, type Predictions, readLabFile, writeLabFile } from './files.ts'

interface OfRun {
  readonly runId: string
  readonly partsDir: string
}

async function trialOf(db: Database, { runId, partsDir }: OfRun) {
  const trial = await db
    .selectFrom('trials')
    .innerJoin('systems', 'systems.id', 'systemId')
    .innerJoin('experiments', 'experiments.id', 'experimentId')
    .select(['trials.projectId', 'fold', 'seed', 'setup', 'design', 'experiments.hash'])
    .where('runId', '=', runId)
    .executeTakeFirst()
  if (!trial) fail('run.leaseLost')
  return { ...trial, dataset: await readLabFile<Dataset>(join(partsDir, trial.hash)) }
}

export async function writeTrial(db: Database, { path, ...run }: OfRun & { path: string }) {
  const { projectId, fold, seed, dataset, ...stored } = await trialOf(db, run)
  const { model, encoder, mode } = fromJson(stored.setup!)
  const { schema, dictionaries, documents, splits } = dataset
  const data = trialData(documents, splits[fold]!, fromJson(stored.design).given)
  // With the project's ids, the checkpoint itself says whether it has seen a held-out document.
  const rows = await visibleDocuments(db, await loadProject(db, projectId))
    .select(['name', 'id'])
    .execute()
  const ids = new Map(rows.map(({ name, id }) => [name, id]))
  const job: LeasedTrial = {
    ...data,
    train: data.train.map(example => ({ ...example, id: ids.get(example.id) ?? example.id })),
    mode,
    model: model.name,
    settings: model.settings,
    encoder,
    seed: seed!,
    schema,
    dictionaries,
    keepCheckpoint: fold === 0 && seed === 1,
  }
  await writeFile(path, JSON.stringify(job))
}

function scoresOf({ schema, documents, splits }: Dataset, fold: number, sheets: readonly Sheet[]): TaskTallies {
  const { test } = splits[fold]!
  if (sheets.length !== test.length) fail('request.invalid', { reason: 'predictions' })
  const summed = (task: Task) =>
    sumLayerTallies(test.map((at, i) => scoreSheet(schema, documents[at]!, sheets[i]!, task)))
  return { classification: summed('classification'), identification: summed('identification') }
}

/** `sentPath` holds the worker's list of sheets. They are written to `path` as a file of predictions. */
export async function scoreTrial(db: Database, job: OfRun & { sentPath: string; path: string }) {
  const { dataset, fold } = await trialOf(db, job)
  const { sheets } = await readLabFile<Predictions>(job.sentPath)
  return { scores: scoresOf(dataset, fold, sheets), hash: await writeLabFile(job.path, { sheets }) }
}

const listedLabels = 10

/** Writes each fold's predictions into `folder`, under the fold's number. `file` is the upload's name. */
export async function scorePredictions(
  _db: Database,
  job: { datasetPath: string; path: string; file: string; folder: string },
) {
  const dataset = await readLabFile<Dataset>(job.datasetPath)
  const mapper = new SchemaMapper(dataset.schema, { revision: 0 })
  const records: DocumentRecord[] = []
  const notes: Problem[] = []
  for await (const item of readCorpus([fileSource(job.path, (await stat(job.path)).size, job.file)])) {
    if (item.kind === 'problem') throw new ProblemError(item.problem)
    if (item.kind === 'note' && notes.length === 0) notes.push(item.problem)
    if (item.kind === 'record') records.push({ ...item.record, marks: mapper.adopt(item.record.marks) })
  }

  const { take } = predictionFinder(records)
  const tested = [...new Set(dataset.splits.flatMap(split => split.test))].sort((a, b) => a - b)
  const found = new Map(tested.map(at => [at, take(dataset.documents[at]!)?.marks]))
  const absent = tested.filter(at => !found.get(at)).length
  if (absent === tested.length) fail('evaluate.nothingShared')
  if (absent > 0) notes.push(problem('evaluate.withoutPrediction', { count: absent }))
  const { schema } = mapper
  const labels = schema.labels.slice(dataset.schema.labels.length)
  const names = labels.slice(0, listedLabels).map(label => label.name)
  if (labels.length > 0) notes.push(problem('lab.unknownLabels', { labels: names.join(', ') }))

  const trials = []
  for (const [fold, { test }] of dataset.splits.entries()) {
    const sheets = test.map(at => found.get(at) ?? [])
    const hash = await writeLabFile(join(job.folder, String(fold)), { sheets, schema })
    trials.push({ fold, hash, scores: scoresOf({ ...dataset, schema }, fold, sheets) })
  }
  return { trials, notes }
}
