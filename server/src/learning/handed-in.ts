import type { Lease } from '#api'
import { fail } from '#messages'
import type { Database, Row } from '../database/tables.ts'
import { minute } from '../durations.ts'

const timeToRank = 10 * minute

/** The run, if this worker has just completed it under this lease. It ranks the pool only then, so that no one waits. */
export async function handedInRun(db: Database, worker: Row<'workers'>, { runId, lease }: Lease, now: number) {
  const run = db
    .selectFrom('runs')
    .select(['projectId', 'number'])
    .where('id', '=', runId)
    .where('lease', '=', lease)
    .where('workerId', '=', worker.id)
    .where('state', 'in', ['published', 'rejected'])
    .where('endedAt', '>', now - timeToRank)
  return (await run.executeTakeFirst()) ?? fail('run.leaseLost')
}
