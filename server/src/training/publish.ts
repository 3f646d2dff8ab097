import type { Promotion } from '#learning'
import type { Manifest } from '#suggest'
import { toJson } from '../database/columns.ts'
import type { Database, Row } from '../database/tables.ts'
import { loadProject, noteWork } from '../projects/store.ts'
import { announce } from '../webhooks/outbox.ts'
import { baseCheckpointId, endRuns, loadManifest, queueRun } from './runs.ts'

export interface Outcome extends Promotion {
  readonly manifest: Manifest
  readonly uncertainty: Readonly<Record<string, number>>
}

/** Only the last run's uncertainties rank the queue, since another model's are on another scale. */
async function replaceUncertainty(tx: Database, run: Row<'runs'>, scores: Outcome['uncertainty']) {
  const documents = tx.updateTable('documents').where('projectId', '=', run.projectId)
  await documents.set({ uncertainty: null }).where('uncertainty', 'is not', null).execute()
  for (const [id, uncertainty] of Object.entries(scores))
    await documents
      .set({ uncertainty, scoredBy: run.number })
      .where('id', '=', id)
      .where('split', '=', 'train')
      .execute()
}

/**
 * Ends a run with its result. Quick and full runs overlap, so whichever ends second may be behind the other: heads for
 * an encoder that has been replaced are dropped, and a tuned encoder replaces heads that it was not compared with. In
 * either case a quick run follows, even if the project does not train by itself, so that the newer data is not lost.
 */
export async function recordOutcome(tx: Database, run: Row<'runs'>, outcome: Outcome, now: number) {
  const { manifest, scores } = outcome
  const project = await loadProject(tx, run.projectId)
  const currentId = await baseCheckpointId(tx, project)
  const current = currentId === run.baseId ? undefined : await loadManifest(tx, currentId)
  const outdated = run.mode === 'quick' && current !== undefined && current.parts.encoder.hash !== manifest.headsFor
  const published = outcome.promote && !outdated

  await endRuns(tx, published ? 'published' : 'rejected', now)
    .set({
      scores: toJson(scores),
      manifest: published ? toJson(scores ? manifest : { ...manifest, scores: undefined }) : null,
    })
    .where('id', '=', run.id)
    .execute()
  if (published) {
    await tx.updateTable('projects').set({ checkpointId: run.id }).where('id', '=', project.id).execute()
    await announce(tx, project.id, 'checkpoint.published', now, () => ({
      checkpointId: run.id,
      mode: run.mode,
      scores: scores?.candidate ?? null,
    }))
  }
  if (!outdated) await replaceUncertainty(tx, run, outcome.uncertainty)
  const tuned = published && run.mode === 'full'
  if (outdated || (tuned && current)) await queueRun(tx, project, 'quick', run.trainDocuments ?? 0, now)
  else if (tuned && run.workRevision < project.workRevision) await noteWork(tx, project.id)
}
