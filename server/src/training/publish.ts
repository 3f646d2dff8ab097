import type { Promotion } from '#learning'
import { meanF1 } from '#metrics'
import type { Manifest } from '#suggest'
import { toJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { loadProject, noteWork } from '../projects/store.ts'
import { announce } from '../webhooks/outbox.ts'
import { baseCheckpointId, endRuns, type LoopRun, loadManifest, queueRun } from './runs.ts'

export interface Outcome extends Promotion {
  readonly manifest: Manifest
}

export async function putInUse(
  tx: Database,
  run: Pick<LoopRun, 'id' | 'projectId' | 'mode'>,
  scores: Outcome['scores'],
  now: number,
) {
  await tx.updateTable('projects').set({ checkpointId: run.id }).where('id', '=', run.projectId).execute()
  await announce(tx, run.projectId, 'checkpoint.published', now, () => ({
    checkpointId: run.id,
    mode: run.mode,
    scores: scores?.candidate ?? null,
  }))
}

/** A manager's choice gives way only to a checkpoint that is seen to be better, not to one that is merely newer. */
async function isOverruled(tx: Database, currentId: string | null, scores: Outcome['scores']) {
  const chosen = tx
    .selectFrom('runs')
    .select('id')
    .where('id', '=', currentId ?? '')
    .where('chosenAt', 'is not', null)
  if (!(await chosen.executeTakeFirst())) return false
  return !scores?.previous || (meanF1(scores.candidate) ?? 0) <= (meanF1(scores.previous) ?? 0)
}

/**
 * Ends a run with its result. Quick and full runs overlap, so whichever ends second may be behind the other: heads for
 * an encoder that has been replaced are dropped, and a tuned encoder replaces heads that it was not compared with. In
 * either case a quick run follows, even if the project does not train by itself, so that the newer data is not lost.
 */
export async function recordOutcome(tx: Database, run: LoopRun, outcome: Outcome, now: number) {
  const { manifest, scores } = outcome
  const project = await loadProject(tx, run.projectId)
  const currentId = await baseCheckpointId(tx, project)
  const current = currentId === run.baseId ? undefined : await loadManifest(tx, currentId)
  const outdated = run.mode === 'quick' && current !== undefined && current.parts.encoder.hash !== manifest.headsFor
  const published = outcome.promote && !outdated && !(await isOverruled(tx, currentId, scores))

  await endRuns(tx, published ? 'published' : 'rejected', now)
    .set({ scores: toJson(scores), manifest: toJson(scores ? manifest : { ...manifest, scores: undefined }) })
    .where('id', '=', run.id)
    .execute()
  if (published) await putInUse(tx, run, scores, now)
  const tuned = published && run.mode === 'full'
  if (outdated || (tuned && current)) await queueRun(tx, project, 'quick', run.trainDocuments ?? 0, now)
  else if (tuned && run.workRevision < project.workRevision) await noteWork(tx, project.id)
}
