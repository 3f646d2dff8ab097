/** The check of finished annotations: two tasks, and the job that runs them. */
import { readFile, writeFile } from 'node:fs/promises'
import { PassThrough } from 'node:stream'
import { sql } from 'kysely'
import { contentKey, type Example, indexMarks, indexText } from '#core'
import { type Alternative, answerOf, type Dispute } from '#learning'
import { excerptAround } from '#metrics'
import { batchesOf as batchesOfText } from '#suggest'
import { batchesOf } from '../database/batches.ts'
import { toJson } from '../database/columns.ts'
import type { Database, Row } from '../database/tables.ts'
import { isSettled, visibleDocuments } from '../documents/conditions.ts'
import { finishedWork, scanDocuments } from '../documents/scan.ts'
import { second } from '../durations.ts'
import { withScratchFile } from '../http/files.ts'
import { jobStep, ofRemainingDocuments, updateJob } from '../predictions/jobs.ts'
import { spansOf, withTexts } from '../predictions/quotes.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject } from '../projects/store.ts'
import { loadSettings } from '../settings/store.ts'

/** Far more than anyone reads before checking again. */
const mostDisputes = 1000
/** Of the documents that were finished last. */
const mostCharacters = 2_000_000
const ownMirror = process.env.HF_ENDPOINT ?? ''
export const checkSteps = 200

/** Held-out documents are left out: mending only what a model disputes in them would flatter every score. */
async function gather(db: Database, projectId: string, now: number) {
  const project = await loadProject(db, projectId)
  const schema = await loadSchema(db, project)
  const checked = sql<boolean>`split = 'train' and ${isSettled(now)}`
  const latestFirst = await visibleDocuments(db, project)
    .select(['id', 'length', 'textRevision'])
    .where(checked)
    .orderBy(sql`(select max("updatedAt") from sets where "documentId" = documents.id)`, 'desc')
    .orderBy('number', 'desc')
    .execute()
  const revisions = batchesOfText(latestFirst, ({ length }) => length, mostCharacters)[0] ?? []
  const taken = new Set(revisions.map(({ id }) => id))
  const examples: Example[] = []
  for await (const document of scanDocuments(db, project, checked))
    if (taken.has(document.id))
      examples.push({ id: document.id, text: document.text, ...answerOf(schema, finishedWork(schema, document)) })
  const { hubMirror } = await loadSettings(db)
  return { projectId, revisions, hubMirror, job: { schema, examples, encoder: project.settings.encoder, seed: 0 } }
}

type Gathered = Awaited<ReturnType<typeof gather>>

/** Going through a file means that no snapshot of the database stays open while the models are trained. */
export async function writeDisputeJob(db: Database, input: { projectId: string; now: number; path: string }) {
  await writeFile(input.path, JSON.stringify(await gather(db, input.projectId, input.now)))
}

function rowsOf({ projectId, revisions, job }: Gathered, disputes: readonly Dispute[]): Row<'disputes'>[] {
  const examples = new Map(job.examples.map(example => [example.id, example]))
  const textRevisions = new Map(revisions.map(({ id, textRevision }) => [id, textRevision]))
  return disputes.slice(0, mostDisputes).map(({ documentId, markId, doubt, ...sides }) => {
    const example = examples.get(documentId)!
    const [text, index] = [indexText(example.text), indexMarks(example.marks)]
    const mark = index.get(markId)!
    const trigger = mark.kind === 'argument' ? spansOf(mark, index).slice(0, 1) : []
    const quoted = ({ label, spans, score, uses, occurrences }: Alternative) => ({
      label,
      score,
      uses,
      occurrences,
      spans: withTexts(text, [...trigger, ...spans]),
    })
    const [own, rival] = [quoted(sides.own), sides.rival && quoted(sides.rival)]
    return {
      projectId,
      documentId,
      doubt,
      confirmed: 0,
      key: contentKey(job.schema, mark, index),
      textRevision: textRevisions.get(documentId)!,
      finding: toJson({ own, rival, excerpt: excerptAround(text, [...own.spans, ...(rival?.spans ?? [])]) }),
    }
  })
}

/** Gives how many of `checkSteps` are done, again and again, and at last the rows. Belongs in `app.modelTasks`. */
export async function* checkAnnotations(_db: Database, { path }: { path: string }) {
  const { findDisputes } = await import('#trainer')
  const gathered: Gathered = JSON.parse(await readFile(path, 'utf8'))
  process.env.HF_ENDPOINT = gathered.hubMirror ?? ownMirror
  const news = new PassThrough({ objectMode: true })
  let lastAt = 0
  function onProgress(share: number) {
    if (Date.now() - lastAt < second) return
    lastAt = Date.now()
    news.write(Math.floor(share * checkSteps))
  }
  findDisputes(gathered.job, { device: 'auto', threads: 1, onProgress })
    .then(disputes => news.end(rowsOf(gathered, disputes)))
    .catch(error => news.destroy(error))
  yield* news as AsyncIterable<number | Row<'disputes'>[]>
}

/** What a reviewer has confirmed stays so. */
async function replaceDisputes(tx: Database, projectId: string, rows: readonly Row<'disputes'>[]) {
  const outdated = sql<boolean>`"textRevision" <> (select "textRevision" from documents where id = "documentId")`
  await tx
    .deleteFrom('disputes')
    .where('projectId', '=', projectId)
    .where(sql<boolean>`(confirmed = 0 or ${outdated})`)
    .execute()
  for (const batch of batchesOf(rows)) {
    const kept = await ofRemainingDocuments(tx, batch)
    if (kept.length === 0) continue
    await tx
      .insertInto('disputes')
      .values(kept)
      .onConflict(conflict => conflict.doNothing())
      .execute()
  }
}

/** After a restart it begins again, with the encoder's features cached. */
export const stepDisputes = jobStep('dispute', (app, job, stop) =>
  withScratchFile(app, async path => {
    const { projectId } = job
    await app.tasks.run('writeDisputeJob', { projectId, now: app.now(), path }, stop)
    for await (const news of app.modelTasks.stream('checkAnnotations', { path }, stop)) {
      if (typeof news !== 'number')
        await app.db.transaction().execute(async tx => {
          if (await updateJob(tx, job, { state: 'done', done: checkSteps })) await replaceDisputes(tx, projectId, news)
        })
      else if (!(await updateJob(app.db, job, { done: news }))) return
    }
  }),
)
