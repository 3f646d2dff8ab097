import type { LearningReport } from '#api'
import { isLive } from '#core'
import { AcceptanceCounter, type CurvePoint, outlookOf, thinCurve } from '#learning'
import { meanF1 } from '#metrics'
import { fromJson, fromNullableJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { isSettled, visibleDocuments } from '../documents/conditions.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject, type ProjectRecord } from '../projects/store.ts'
import { hasSetupOf, loadManifest } from '../training/runs.ts'

/** The loop's checkpoints with today's encoder and model. */
async function curveOf(db: Database, project: ProjectRecord): Promise<CurvePoint[]> {
  const runs = await db
    .selectFrom('runs')
    .select(['trainDocuments', 'heldOutDocuments', 'scores'])
    .where('projectId', '=', project.id)
    .where('mode', 'in', ['quick', 'full'])
    .where('state', '=', 'published')
    .where(hasSetupOf(project))
    .orderBy('endedAt')
    .execute()
  return thinCurve(
    runs.flatMap(({ trainDocuments: documents, heldOutDocuments, ...run }) => {
      const scores = fromNullableJson(run.scores)
      const f1 = scores && meanF1(scores.candidate)
      if (f1 === null || !documents || !heldOutDocuments) return []
      return { documents, heldOutDocuments, f1, interval: scores?.interval ?? null }
    }),
  )
}

export async function reportLearning(
  db: Database,
  { projectId, now }: { projectId: string; now: number },
): Promise<LearningReport> {
  const project = await loadProject(db, projectId)
  const schema = await loadSchema(db, project)
  const counter = new AcceptanceCounter(schema)
  const finished = db
    .selectFrom('sets')
    .select('verdicts')
    .where('documentId', 'in', visibleDocuments(db, project).select('id').where(isSettled(now)))
    .where('status', '=', 'finished')
  for await (const { verdicts } of finished.stream()) counter.add(fromJson(verdicts))

  const curves = new Map(Object.entries((await loadManifest(db, project.checkpointId))?.calibration?.labels ?? {}))
  const labels = schema.labels
    .filter(label => isLive(label) && (counter.counts.has(label.id) || curves.has(label.id)))
    .map(({ id }) => ({
      label: id,
      ...(counter.counts.get(id) ?? { accepted: 0, corrected: 0, rejected: 0 }),
      ...(curves.has(id) && { threshold: curves.get(id)!.threshold ?? ('off' as const) }),
    }))
  const curve = await curveOf(db, project)
  return { curve, outlook: outlookOf(curve), labels }
}
