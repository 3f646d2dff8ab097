import { writeFile } from 'node:fs/promises'
import { sql } from 'kysely'
import type { Example } from '#core'
import { answerOf } from '#learning'
import { fail } from '#messages'
import type { TrainingJob } from '#trainer'
import { fromJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { projectDictionaries } from '../dictionaries/store.ts'
import { isSettled } from '../documents/conditions.ts'
import { finishedWork, scanDocuments } from '../documents/scan.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject } from '../projects/store.ts'
import { poolOf } from '../queue/ranking.ts'
import { parseLoader } from '../syntax/store.ts'
import { type LoopRun, loadManifest, modelOf } from './runs.ts'

/** More would slow every run and hardly narrow the comparison of two models. */
const maxHeldOut = 500

/** Writes a run's job to a file, and says what went into it. */
export async function writeJob(db: Database, { run, path, now }: { run: LoopRun; path: string; now: number }) {
  const project = await loadProject(db, run.projectId)
  const schema = await loadSchema(db, project)
  const parseOf = await parseLoader(db, project.id)
  const train: Example[] = []
  const newlyLearned: string[] = []
  const held: { example: Example; draw: number }[] = []
  for await (const document of scanDocuments(db, project, sql`split <> 'neither' and ${isSettled(now)}`)) {
    const { id, text } = document
    const example = { id, text, parse: await parseOf(id), ...answerOf(schema, finishedWork(schema, document)) }
    if (document.split === 'heldOut') held.push({ example, draw: document.orderDraw })
    else {
      train.push(example)
      if (!document.learned) newlyLearned.push(id)
    }
  }
  if (!train.some(example => example.marks.length > 0)) fail('run.noExamples')

  const job: TrainingJob = {
    mode: run.mode,
    ...modelOf(run),
    dictionaries: run.model === null ? undefined : await projectDictionaries(db, project.id),
    encoder: fromJson(run.encoder),
    seed: run.number,
    schema,
    train,
    heldOut: held
      .sort((a, b) => a.draw - b.draw)
      .slice(0, maxHeldOut)
      .map(({ example }) => example),
    current: await loadManifest(db, run.baseId),
    pool: await poolOf(db, project, now),
  }
  await writeFile(path, JSON.stringify(job))
  const facts = {
    workRevision: project.workRevision,
    trainDocuments: train.length,
    heldOutDocuments: job.heldOut.length,
  }
  return { facts, newlyLearned }
}
