import { isFruitless, type PastRun, type PlannedRun, planRuns } from '#learning'
import { problem } from '#messages'
import type { App } from '../app.ts'
import { fromNullableJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { type ProjectRecord, toProjectRecord } from '../projects/store.ts'
import {
  activeStates,
  baseCheckpointId,
  countTrainable,
  failRuns,
  hasSetupOf,
  isLoopRun,
  queueRun,
  requeueRuns,
} from './runs.ts'

/** A run whose worker vanishes is handed out once more. If that one vanishes too, the run is probably the cause. */
const maxLeases = 2
const rememberedRuns = 8

async function pastRuns(db: Database, project: ProjectRecord): Promise<PastRun[]> {
  const latest = db
    .selectFrom('runs')
    .select(['mode', 'state', 'workRevision', 'trainDocuments', 'startedAt', 'endedAt', 'scores'])
    .where('projectId', '=', project.id)
    .where(hasSetupOf(project))
    .orderBy('number', 'desc')
    .limit(rememberedRuns)
  const runs = [
    ...(await latest.where('mode', '=', 'quick').execute()),
    ...(await latest.where('mode', '=', 'full').execute()),
  ]
  return runs.filter(isLoopRun).map(run => ({
    ...run,
    failed: run.state === 'failed',
    fruitless: isFruitless(fromNullableJson(run.scores)),
    trainDocuments: run.trainDocuments ?? 0,
  }))
}

/** Applies the loop's policy to every project, and takes back the runs of workers that have fallen silent. */
export class Scheduler {
  /** Each project's plan, and the state of things that it was made for. */
  private readonly plans = new Map<string, { madeFor: string; trainDocuments: number; runs: PlannedRun[] }>()

  constructor(private readonly app: App) {}

  /** Gives the modes of the runs that are waiting for a worker. */
  tick() {
    return this.app.db.transaction().execute(async tx => {
      const now = this.app.now()
      await requeueRuns(tx).where('leasedUntil', '<', now).where('lease', '<', maxLeases).execute()
      await failRuns(tx, problem('run.workerLost'), now).where('leasedUntil', '<', now).execute()

      const active = await tx
        .selectFrom('runs')
        .select(['id', 'projectId', 'mode', 'state'])
        .where('state', 'in', activeStates)
        .execute()
      const projects = await tx
        .selectFrom('projects')
        .selectAll()
        .where('hidden', '=', 0)
        .select(eb =>
          eb
            .selectFrom('runs')
            .select(runs => runs.fn.max('number').as('last'))
            .whereRef('projectId', '=', 'projects.id')
            .as('lastRun'),
        )
        .execute()
      for (const row of projects) {
        const project = toProjectRecord(row)
        const running = active.filter(run => run.projectId === project.id).map(run => run.id)
        if (project.settings.autoTrain)
          await this.advance(tx, project, [project.workRevision, row.lastRun, ...running].join(), now)
      }
      return new Set(active.filter(run => run.state === 'queued').map(run => run.mode))
    })
  }

  private async advance(tx: Database, project: ProjectRecord, situation: string, now: number) {
    let plan = this.plans.get(project.id)
    if (plan?.madeFor !== situation) {
      const { workRevision, reconfiguredAt } = project
      const trainDocuments = await countTrainable(tx, project, now)
      const hasCheckpoint = (await baseCheckpointId(tx, project)) !== null
      const runs = planRuns({
        trainDocuments,
        workRevision,
        reconfiguredAt,
        hasCheckpoint,
        runs: await pastRuns(tx, project),
      })
      plan = { madeFor: situation, trainDocuments, runs }
      this.plans.set(project.id, plan)
    }
    for (const { mode, notBefore } of plan.runs)
      if (notBefore <= now) await queueRun(tx, project, mode, plan.trainDocuments, now)
  }
}
