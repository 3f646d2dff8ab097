/** The tasks that look into an experiment's predictions. */
import { join } from 'node:path'
import type { LabError, Outputs } from '#api'
import { groupBy } from '#core'
import { fail } from '#messages'
import { analyse, type ErrorFilter, listErrors, sourceIn } from '#metrics'
import { fromJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { hidesWorkFrom, visibleDocuments } from '../documents/conditions.ts'
import type { Viewer } from '../documents/filter.ts'
import { found } from '../http/errors.ts'
import { loadProject } from '../projects/store.ts'
import { type Dataset, type Predictions, readLabFile } from './files.ts'
import { sourceFields } from './freeze.ts'
import { loadExperiment } from './store.ts'

interface Scope {
  readonly projectId: string
  readonly experimentId: string
  readonly partsDir: string
  readonly systemId?: string
  /** Imported predictions belong to every seed. */
  readonly seed?: number | null
}

async function openExperiment(db: Database, { partsDir, systemId, seed, ...ids }: Scope) {
  const experiment = await loadExperiment(db, ids)
  const dataset = await readLabFile<Dataset>(join(partsDir, experiment.hash))
  const scored = await db
    .selectFrom('trials')
    .innerJoin('systems', 'systems.id', 'systemId')
    .select(['systemId', 'fold', 'seed', 'hash'])
    .where('experimentId', '=', experiment.id)
    .where('hash', 'is not', null)
    .$if(systemId !== undefined, query => query.where('systemId', '=', systemId!))
    .orderBy('position')
    .orderBy('seed')
    .orderBy('fold')
    .execute()
  const trials = scored.filter(trial => trial.seed === null || trial.seed === (seed ?? trial.seed))

  /** The test documents of some trials, each with what was predicted. */
  async function attemptsOf(own: typeof trials) {
    const files = await Promise.all(own.map(({ hash }) => readLabFile<Predictions>(join(partsDir, hash!))))
    const attempts = own.flatMap(({ fold, seed }, n) =>
      dataset.splits[fold]!.test.map((at, i) => ({
        fold,
        seed,
        document: dataset.documents[at]!,
        predicted: files[n]!.sheets[i]!,
      })),
    )
    return { attempts, schema: files[0]?.schema ?? dataset.schema }
  }
  return { design: fromJson(experiment.design), dataset, trials, attemptsOf }
}

export async function analyseExperiment(
  db: Database,
  scope: Scope & { field?: string },
): Promise<Outputs['lab']['analysis']> {
  const { design, dataset, trials, attemptsOf } = await openExperiment(db, scope)
  const fields = sourceFields(dataset.documents).map(({ name }) => name)
  const usual = design.split.kind === 'source' ? design.split.field : fields[0]
  const field = fields.find(name => name === scope.field) ?? usual ?? null
  const labels = new Map(dataset.schema.labels.map(label => [label.id, label]))
  const systems = []
  for (const [id, own] of groupBy(trials, trial => trial.systemId)) {
    const { attempts, schema } = await attemptsOf(own)
    for (const label of schema.labels) labels.set(label.id, label)
    const sourced = attempts.map(attempt => ({
      ...attempt,
      source: field === null ? '' : sourceIn(attempt.document.meta ?? {}, field),
    }))
    systems.push({ id, runs: own.length, analysis: analyse(schema, sourced) })
  }
  return { schema: { ...dataset.schema, labels: [...labels.values()] }, fields, field, systems }
}

/** The names of the documents whose annotations the viewer may not see yet. */
async function blindNames(db: Database, projectId: string, { userId, now }: Viewer) {
  const documents = visibleDocuments(db, await loadProject(db, projectId))
  return new Set((await documents.select('name').where(hidesWorkFrom(userId, now)).execute()).map(row => row.name))
}

export async function findErrors(
  db: Database,
  job: Scope & ErrorFilter & { viewer: Viewer; offset: number; limit: number },
): Promise<Outputs['lab']['errors']> {
  const { trials, attemptsOf } = await openExperiment(db, job)
  const { attempts, schema } = await attemptsOf(trials)
  const blind = await blindNames(db, job.projectId, job.viewer)
  const items: LabError[] = []
  let [total, withheld] = [0, 0]
  for (const { fold, seed, document, predicted } of attempts) {
    for (const error of listErrors(schema, document, predicted, job)) {
      if (blind.has(document.id)) withheld++
      else if (total++ >= job.offset && items.length < job.limit)
        items.push({ document: document.id, fold, seed, error })
    }
  }
  return { total, items, withheld }
}

export async function readAttempt(
  db: Database,
  job: Scope & { viewer: Viewer; document: string; fold: number },
): Promise<Outputs['lab']['document']> {
  if ((await blindNames(db, job.projectId, job.viewer)).has(job.document)) fail('document.blind')
  const { trials, attemptsOf } = await openExperiment(db, job)
  const { attempts } = await attemptsOf(trials.filter(trial => trial.fold === job.fold))
  const { document, predicted } = found(attempts.find(attempt => attempt.document.id === job.document))
  const current = await visibleDocuments(db, await loadProject(db, job.projectId))
    .select(['id as documentId', 'number'])
    .where('name', '=', document.id)
    .executeTakeFirst()
  return { current: current ?? null, text: document.text, gold: document.marks, predicted }
}
