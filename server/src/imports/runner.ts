import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { Updateable } from 'kysely'
import type { Logger } from 'pino'
import type { Import } from '#api'
import { fail, type Problem, problem } from '#messages'
import { letOthersIn } from '../database/batches.ts'
import { toJson } from '../database/columns.ts'
import type { Database, Tables } from '../database/tables.ts'
import { publicProblem } from '../http/errors.ts'
import { loadProject } from '../projects/store.ts'
import type { TaskPool } from '../tasks/pool.ts'
import type { ImportJob } from './planner.ts'
import type { Plan } from './read.ts'
import { readSpool } from './spool.ts'
import { dropHiddenWork, publishImport, writeBatch } from './write.ts'

interface Running {
  readonly importId: string
  readonly stop: AbortController
  readonly ended: Promise<void>
}

/** Runs imports in the background, one at a time in each project. */
export class ImportRunner {
  private readonly running = new Map<string, Running>()

  constructor(
    private readonly db: Database,
    private readonly tasks: TaskPool,
    private readonly root: string,
    private readonly log: Logger,
  ) {}

  /** Where an import's uploads are. */
  folderOf(importId: string) {
    return join(this.root, importId)
  }

  isRunningIn(projectId: string) {
    return this.running.has(projectId)
  }

  /** Resolves once the import is recorded as running. */
  start(job: ImportJob): Promise<void> {
    if (this.running.has(job.projectId)) fail('import.busy')
    const stop = new AbortController()
    const progress = toJson<Import['progress']>({ stage: 'read', done: 0, total: 0 })
    const started = this.update(job.importId, { state: 'running', progress, report: null, failure: null })
    const ended = started
      .then(() => this.run(job, stop.signal))
      .catch(error =>
        this.abandon(job, stop.signal.aborted ? problem('import.interrupted') : publicProblem(error, this.log)),
      )
      .catch(error => this.log.error({ err: error }, 'Could not clean up after an import'))
      .finally(() => this.running.delete(job.projectId))
    this.running.set(job.projectId, { importId: job.importId, stop, ended })
    return started
  }

  /** Does nothing to an import that has been published. */
  async discard(projectId: string, importId: string) {
    const running = this.running.get(projectId)
    if (running?.importId === importId) await this.stop(running)
    await this.db.deleteFrom('imports').where('id', '=', importId).where('state', '<>', 'done').execute()
    await rm(this.folderOf(importId), { recursive: true, force: true })
  }

  async discardAll(projectId: string) {
    const imports = await this.db.selectFrom('imports').select('id').where('projectId', '=', projectId).execute()
    for (const { id } of imports) await this.discard(projectId, id)
  }

  /** Clears up after imports that the last run of the server left unfinished, and drops the uploads of stale ones. */
  async recover(staleBefore: number) {
    for (const { id, projectId, state, createdAt } of await this.db
      .selectFrom('imports')
      .selectAll()
      .where('state', '<>', 'done')
      .execute()) {
      if (state === 'running') await this.abandon({ projectId, importId: id }, problem('import.interrupted'))
      if (createdAt < staleBefore) await this.discard(projectId, id)
    }
  }

  async close() {
    await Promise.all([...this.running.values()].map(running => this.stop(running)))
  }

  private stop({ stop, ended }: Running) {
    stop.abort()
    return ended
  }

  private async update(importId: string, values: Updateable<Tables['imports']>, db = this.db) {
    await db.updateTable('imports').set(values).where('id', '=', importId).execute()
  }

  private async abandon({ projectId, importId }: Pick<ImportJob, 'projectId' | 'importId'>, failure: Problem) {
    await dropHiddenWork(this.db, projectId)
    await this.update(importId, { state: 'failed', progress: null, failure: toJson(failure) })
  }

  private async run(job: ImportJob, signal: AbortSignal) {
    const { importId, projectId, options } = job
    const folder = this.folderOf(importId)
    const spoolFile = join(folder, 'spool')
    await dropHiddenWork(this.db, projectId)
    const project = await loadProject(this.db, projectId)
    let plan: Plan | undefined
    for await (const step of this.tasks.stream('readImport', { ...job, folder, spoolFile }, signal)) {
      if (step.plan) plan = step.plan
      else await this.update(importId, { progress: toJson<Import['progress']>({ stage: 'read', ...step.progress }) })
    }
    const { report } = plan!
    if (options.preview || (report.problemCount > 0 && !options.skipBroken))
      return this.update(importId, {
        state: options.preview ? 'previewed' : 'blocked',
        progress: null,
        report: toJson(report),
      })

    let done = 0
    for await (const batch of readSpool(spoolFile)) {
      signal.throwIfAborted()
      done += batch.documents.length
      await this.db.transaction().execute(async tx => {
        await writeBatch(tx, project, batch, report.schema.revision)
        await this.update(
          importId,
          { progress: toJson<Import['progress']>({ stage: 'write', done, total: report.documents }) },
          tx,
        )
      })
      await letOthersIn()
    }
    await this.db.transaction().execute(async tx => {
      await publishImport(tx, project, importId, plan!)
      await tx.deleteFrom('uploads').where('importId', '=', importId).execute()
    })
    // Not awaited, so that the project is free for the next import by the time anyone sees that this one is done.
    rm(folder, { recursive: true, force: true }).catch(error =>
      this.log.warn({ err: error }, 'Could not delete uploads'),
    )
  }
}
