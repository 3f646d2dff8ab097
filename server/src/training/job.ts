import { writeFile } from 'node:fs/promises'
import { sql } from 'kysely'
import { type Example, indexText } from '#core'
import { answerOf, choosePool, maxPoolSize, pooledLength } from '#learning'
import { fail } from '#messages'
import type { TrainingJob } from '#trainer'
import { fromJson } from '../database/columns.ts'
import type { Database, Row } from '../database/tables.ts'
import { isPending, isSettled, visibleDocuments } from '../documents/conditions.ts'
import { finishedWork, scanDocuments } from '../documents/scan.ts'
import { loadText } from '../documents/work.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject, type ProjectRecord } from '../projects/store.ts'
import { loadManifest } from './runs.ts'

/** More would slow every run and hardly narrow the comparison of two models. */
const maxHeldOut = 500

async function poolOf(db: Database, project: ProjectRecord) {
  const unlabelled = visibleDocuments(db, project)
    .select(['id', 'length', 'uncertainty', 'scoredBy'])
    .where(isPending)
    .where('split', '=', 'train')
    .where('finished', '=', 0)
  const candidates = [
    ...(await unlabelled.where('uncertainty', 'is not', null).execute()),
    ...(await unlabelled
      .where('uncertainty', 'is', null)
      .orderBy('scoredBy')
      .orderBy('orderDraw')
      .limit(maxPoolSize)
      .execute()),
  ]
  const pool: { id: string; text: string }[] = []
  for (const { id } of choosePool(candidates)) {
    const text = indexText(fromJson((await loadText(db, id)).text))
    pool.push({ id, text: text.slice({ start: 0, end: pooledLength }) })
  }
  return pool
}

/** Writes a run's job to a file, and says what went into it. */
export async function writeJob(db: Database, { run, path, now }: { run: Row<'runs'>; path: string; now: number }) {
  const project = await loadProject(db, run.projectId)
  const schema = await loadSchema(db, project)
  const train: Example[] = []
  const newlyLearned: string[] = []
  const held: { example: Example; draw: number }[] = []
  for await (const document of scanDocuments(db, project, sql`split <> 'neither' and ${isSettled(now)}`)) {
    const example = { id: document.id, text: document.text, ...answerOf(schema, finishedWork(schema, document)) }
    if (document.split === 'heldOut') held.push({ example, draw: document.orderDraw })
    else {
      train.push(example)
      if (!document.learned) newlyLearned.push(document.id)
    }
  }
  if (!train.some(example => example.marks.length > 0)) fail('run.noExamples')

  const job: TrainingJob = {
    mode: run.mode,
    encoder: fromJson(run.encoder),
    seed: run.number,
    schema,
    train,
    heldOut: held
      .sort((a, b) => a.draw - b.draw)
      .slice(0, maxHeldOut)
      .map(({ example }) => example),
    current: await loadManifest(db, run.baseId),
    pool: await poolOf(db, project),
  }
  await writeFile(path, JSON.stringify(job))
  const facts = {
    workRevision: project.workRevision,
    trainDocuments: train.length,
    heldOutDocuments: job.heldOut.length,
  }
  return { facts, newlyLearned }
}
