import { sql } from 'kysely'
import { letOthersIn } from '../database/batches.ts'
import type { Database } from '../database/tables.ts'
import { loadProject, noteWork } from '../projects/store.ts'

export const reassignedAtOnce = 1000

/** `wantedFor`, applied to the documents after a number, without lowering what a manager asked for by hand. */
async function reassignBatch(tx: Database, projectId: string, after: number) {
  const { settings, lastNumber } = await loadProject(tx, projectId)
  const last = Math.min(after + reassignedAtOnce, lastNumber)
  const bySettings = sql<number>`case when "overlapDraw" < ${settings.overlapShare} then ${settings.annotatorsPerDocument} else 1 end`
  const wanted = sql<number>`case when "wantedByHand" > ${bySettings} then "wantedByHand" else ${bySettings} end`
  await tx
    .updateTable('documents')
    .set({ wanted })
    .where('projectId', '=', projectId)
    .where(eb => eb.between('number', after + 1, last))
    .where('wanted', '<>', wanted)
    .execute()
  const reassignedTo = last < lastNumber ? last : null
  await tx.updateTable('projects').set({ reassignedTo }).where('id', '=', projectId).execute()
  if (reassignedTo === null) await noteWork(tx, projectId)
}

/** Begins to bring a project's documents in line with its settings. `finishReassigning` does the rest, after a restart too. */
export const startReassigning = (tx: Database, projectId: string) => reassignBatch(tx, projectId, 0)

/** Works in short batches, so that annotators can save meanwhile. */
export async function finishReassigning(db: Database, stop?: AbortSignal) {
  async function step(tx: Database) {
    const behind = tx.selectFrom('projects').select(['id', 'reassignedTo']).where('reassignedTo', 'is not', null)
    const project = await behind.executeTakeFirst()
    if (project) await reassignBatch(tx, project.id, project.reassignedTo!)
    return project !== undefined
  }
  while (!stop?.aborted && (await db.transaction().execute(step))) await letOthersIn()
}
