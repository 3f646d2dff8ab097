/** The stored order of the documents that are most worth labelling, and how it is renewed. */
import { setTimeout as sleep } from 'node:timers/promises'
import { sql } from 'kysely'
import {
  choosePool,
  defaultStrategy,
  maxPoolSize,
  type PoolCandidate,
  poolEntryOf,
  priorityOf,
  type Ranked,
  rankDocuments,
} from '#learning'
import type { App } from '../app.ts'
import { fromJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { hasFreePlace, isPending, visibleDocuments } from '../documents/conditions.ts'
import { scanDocuments } from '../documents/scan.ts'
import { loadText } from '../documents/work.ts'
import { second } from '../durations.ts'
import { loadProject, type ProjectRecord } from '../projects/store.ts'

export const strategyOf = ({ settings }: ProjectRecord) => settings.strategy ?? defaultStrategy

/** Held-out documents are left to chance. */
export const unlabelledDocuments = (db: Database, project: ProjectRecord) =>
  visibleDocuments(db, project).where(isPending).where('split', '=', 'train').where('finished', '=', 0)

async function poolFrom(db: Database, candidates: readonly (PoolCandidate & { id: string })[]) {
  const pool: ReturnType<typeof poolEntryOf>[] = []
  for (const { id } of choosePool(candidates))
    pool.push(poolEntryOf({ id, text: fromJson((await loadText(db, id)).text) }))
  return pool
}

const candidatesOf = (db: Database, project: ProjectRecord, now: number) =>
  unlabelledDocuments(db, project).select(['id', 'length', 'uncertainty', 'scoredBy']).where(hasFreePlace(now))

/** The sample that a run ranks. Over the runs it goes round the whole project. */
export async function poolOf(db: Database, project: ProjectRecord, now: number) {
  if (strategyOf(project) !== 'informative') return []
  const candidates = candidatesOf(db, project, now)
  const waiting = candidates.where('uncertainty', 'is', null).orderBy('scoredBy').orderBy('orderDraw')
  return poolFrom(db, [
    ...(await candidates.where('uncertainty', 'is not', null).execute()),
    ...(await waiting.limit(maxPoolSize).execute()),
  ])
}

interface Ranking {
  readonly pool: readonly string[]
  readonly ranked: readonly Ranked[]
}

/** Only the latest ranking counts, since each takes account of what had been labelled by then. */
export async function storeRanking(tx: Database, projectId: string, { pool, ranked }: Ranking, scoredBy: number) {
  const documents = tx.updateTable('documents')
  await documents
    .set({ uncertainty: null })
    .where('projectId', '=', projectId)
    .where('uncertainty', 'is not', null)
    .execute()
  // Given the project beside a list of ids, the database would go through the whole project.
  const named = await tx
    .selectFrom('documents')
    .select(['id', 'projectId', 'split'])
    .where('id', 'in', ['', ...pool])
    .execute()
  const ids = named.filter(row => row.projectId === projectId && row.split === 'train').map(row => row.id)
  const among = documents.where('id', 'in', ['', ...ids])
  const byId = <Value>(values: readonly Value[]) =>
    sql<Value | null>`case id ${sql.join(
      ranked.map(({ id }, place) => sql`when ${id} then ${sql.lit(values[place])}`),
      sql` `,
    )} end`
  const standing = ranked.length > 0 && {
    uncertainty: byId(ranked.map((_, place) => priorityOf(place, ranked))),
    rankedFor: byId(ranked.map(({ reason }) => reason)),
  }
  await among.set({ scoredBy, ...standing }).execute()
}

/** In place of a run's number. It is lower than any, so that the next run reads these documents first. */
const byWording = -1
/** Enough of the labelled documents to know which wording is common. */
const comparedDocuments = 1000

/** A task: ranks documents that nothing has looked at, by their wording alone. */
export async function rankByWording(db: Database, { projectId, now }: { projectId: string; now: number }) {
  const project = await loadProject(db, projectId)
  const unseen = candidatesOf(db, project, now).where('scoredBy', '=', 0).orderBy('orderDraw').limit(maxPoolSize)
  const pool = await poolFrom(db, await unseen.execute())
  const taken = sql<boolean>`split = 'train' and id in (
    select "documentId" from sets where "projectId" = ${projectId} limit ${comparedDocuments})`
  const labelled = []
  for await (const document of scanDocuments(db, project, taken)) labelled.push({ ...poolEntryOf(document), marks: [] })
  return { pool: pool.map(({ id }) => id), ranked: rankDocuments(pool, labelled) } satisfies Ranking
}

/** After this the queue draws at random, and the ranking serves the next request. */
const patience = 2 * second
const underWay = new Set<string>()

const nextRanked = (db: Database, project: ProjectRecord, now: number) =>
  candidatesOf(db, project, now)
    .where('uncertainty', 'is not', null)
    .orderBy('uncertainty', 'desc')
    .limit(1)
    .executeTakeFirst()

async function renewByWording({ db, tasks, now }: App, project: ProjectRecord) {
  const ranking = await tasks.run('rankByWording', { projectId: project.id, now: now() })
  await db.transaction().execute(async tx => {
    // A model's ranking may have come meanwhile.
    if (!(await nextRanked(tx, project, now()))) await storeRanking(tx, project.id, ranking, byWording)
  })
}

/** Before there is a model, and whenever annotators outrun it, the queue still needs a varied choice. */
export async function ensureRanking(app: App, project: ProjectRecord) {
  const { db, log, now } = app
  if (strategyOf(project) !== 'informative' || (await nextRanked(db, project, now()))) return
  const unseen = await candidatesOf(db, project, now()).where('scoredBy', '=', 0).limit(1).executeTakeFirst()
  if (!unseen || underWay.has(project.id)) return
  underWay.add(project.id)
  const work = renewByWording(app, project)
    .catch(error => log.error({ err: error }, 'Could not rank documents'))
    .finally(() => underWay.delete(project.id))
  await Promise.race([work, sleep(patience, undefined, { ref: false })])
}
