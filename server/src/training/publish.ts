import type { Promotion } from '#learning'
import type { Manifest } from '#suggest'
import { toJson } from '../database/columns.ts'
import type { Database, Row } from '../database/tables.ts'
import { loadProject, noteWork } from '../projects/store.ts'
import { announce } from '../webhooks/outbox.ts'
import { endRuns, loadManifest } from './runs.ts'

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
 * an encoder that has been replaced are dropped, and after either case a quick run catches up.
 */
export async function recordOutcome(tx: Database, run: Row<'runs'>, outcome: Outcome, now: number) {
  const { manifest, scores } = outcome
  const project = await loadProject(tx, run.projectId)
  const overtaken = run.baseId !== null && project.checkpointId !== run.baseId
  const current = overtaken ? await loadManifest(tx, project.checkpointId) : undefined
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
  if (outdated || (published && run.mode === 'full' && run.workRevision < project.workRevision))
    await noteWork(tx, project.id)
}
