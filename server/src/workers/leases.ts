import { sql } from 'kysely'
import type { Lease, RunKind } from '#api'
import { fail } from '#messages'
import type { Database, Row } from '../database/tables.ts'
import { minute, second } from '../durations.ts'
import { loadProject } from '../projects/store.ts'
import { baseCheckpointId, isLoopRun, setupOf } from '../training/runs.ts'

export const leaseTime = 2 * minute
export const onlineTime = 20 * second
/** How long a run waits for an idle remote worker before the local trainer may have it. */
const remoteHeadStart = 10 * second

export const onlineWorkers = (db: Database, now: number) =>
  db.selectFrom('workers').where('seenAt', '>', now - onlineTime)

/** Workers call every second, and most of those calls need not write. */
export async function noteSeen(db: Database, worker: Row<'workers'>, now: number, device = worker.device) {
  if (device === worker.device && now - (worker.seenAt ?? 0) < onlineTime / 4) return
  await db.updateTable('workers').set({ seenAt: now, device }).where('id', '=', worker.id).execute()
}

/** While it is, the local trainer leaves the lab alone: one run here could outlast the whole grid on a GPU. */
async function isLabServedRemotely(db: Database, now: number) {
  const recent = db
    .selectFrom('runs')
    .select('id')
    .where('mode', '=', 'lab')
    .where('workerId', 'in', onlineWorkers(db, now).select('id').where('local', '=', 0))
    .where(eb => eb('state', '=', 'running').or(eb('state', '=', 'finished').and('endedAt', '>', now - onlineTime)))
  return (await recent.executeTakeFirst()) !== undefined
}

/** Hands a worker the next waiting run: quick ones first, since an annotator is waiting for those, and the lab's last. */
export async function leaseRun(
  tx: Database,
  worker: Row<'workers'>,
  device: string,
  modes: readonly RunKind[],
  now: number,
) {
  const busy = tx.selectFrom('runs').select('workerId').where('state', '=', 'running')
  const idleRemote =
    worker.local &&
    (await onlineWorkers(tx, now).select('id').where('local', '=', 0).where('id', 'not in', busy).executeTakeFirst())
  const run = await tx
    .selectFrom('runs')
    .select(['id', 'projectId', 'lease', 'mode'])
    .where('state', '=', 'queued')
    .where(eb => eb.or(modes.map(mode => eb('mode', '=', mode))))
    .$if(Boolean(idleRemote), runs => runs.where('createdAt', '<', now - remoteHeadStart))
    .orderBy(sql`case mode when 'quick' then 0 when 'full' then 1 else 2 end`)
    .orderBy('createdAt')
    .orderBy(sql`abs(number)`)
    .executeTakeFirst()
  if (!run || (worker.local && !isLoopRun(run) && (await isLabServedRemotely(tx, now)))) return undefined

  const project = await loadProject(tx, run.projectId)
  const lease = run.lease + 1
  await tx
    .updateTable('runs')
    .set({
      state: 'running',
      lease,
      leasedUntil: now + leaseTime,
      startedAt: now,
      workerId: worker.id,
      worker: worker.name,
      device,
      ...(isLoopRun(run) && { ...setupOf(project.settings), baseId: await baseCheckpointId(tx, project) }),
    })
    .where('id', '=', run.id)
    .execute()
  return { runId: run.id, lease, mode: run.mode }
}

/** The run, if this worker still holds it under this lease. */
export async function leasedRun(db: Database, worker: Row<'workers'>, { runId, lease }: Lease) {
  const run = await db.selectFrom('runs').selectAll().where('id', '=', runId).executeTakeFirst()
  return run?.state === 'running' && run.lease === lease && run.workerId === worker.id ? run : fail('run.leaseLost')
}

export async function leasedLoopRun(...given: Parameters<typeof leasedRun>) {
  const run = await leasedRun(...given)
  return isLoopRun(run) ? run : fail('run.leaseLost')
}
