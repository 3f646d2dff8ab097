import { mkdirSync } from 'node:fs'
import { open, readdir, rename, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { groupBy } from '#core'
import { fail } from '#messages'
import type { Database, Row } from '../database/tables.ts'
import { hasCheckpoint, isLoopRun } from './runs.ts'

/** Of each kind. A page may still be fetching one that has just been replaced, and a manager may go back to one. */
const keptCheckpoints = 3

/** Of a project's runs, newest first. Quick runs follow each other in seconds, so they do not push out the others. */
function worthKeeping<Run extends Pick<Row<'runs'>, 'mode' | 'state' | 'chosenAt'>>(runs: readonly Run[]): Run[] {
  const published = runs.filter(run => run.state === 'published')
  const chosen = published.filter(run => run.chosenAt !== null).sort((a, b) => b.chosenAt! - a.chosenAt!)
  const kinds = [published, runs.filter(run => run.mode === 'full'), chosen]
  return [
    ...kinds.flatMap(kind => kind.slice(0, keptCheckpoints)),
    ...runs.filter(isLoopRun).slice(0, 1),
    ...runs.filter(run => !isLoopRun(run)),
  ]
}

/** Checkpoint parts, releases and experiments' data, each in a file named by the SHA-256 of its content. */
export class PartFiles {
  constructor(
    private readonly db: Database,
    readonly folder: string,
  ) {
    mkdirSync(folder, { recursive: true })
  }

  pathOf(hash: string): string {
    return /^[0-9a-f]{64}$/.test(hash) ? join(this.folder, hash) : fail('request.notFound')
  }

  /** The path of a part that one of the project's runs uses, outside the lab. */
  async pathIn(projectId: string, hash: string): Promise<string> {
    const use = this.db
      .selectFrom('partUses')
      .innerJoin('runs', 'runs.id', 'runId')
      .select('hash')
      .where('projectId', '=', projectId)
      .where('mode', '<>', 'lab')
      .where('hash', '=', hash)
    const exists = (await use.executeTakeFirst()) && (await this.sizeOf(hash)) !== undefined
    return exists ? this.pathOf(hash) : fail('request.notFound')
  }

  /** Keeps a part from being pruned for as long as the run needs it. Gives its size, if it is there already. */
  async reserve(runId: string, hash: string): Promise<number | undefined> {
    await this.db
      .insertInto('partUses')
      .values({ runId, hash })
      .onConflict(conflict => conflict.doNothing())
      .execute()
    return this.sizeOf(hash)
  }

  /** Moves in a file whose hash has been checked, once it is safely on the disk. */
  async adopt(path: string, hash: string) {
    const file = await open(path, 'r+')
    await file.sync().finally(() => file.close())
    await rename(path, this.pathOf(hash))
  }

  /** Deletes the files that no running run, kept checkpoint, release or experiment needs. */
  prune(): Promise<void> {
    // Inside a transaction, no part can be reserved between the reading of the uses and the deletion.
    return this.db.transaction().execute(async tx => {
      const runs = await tx
        .selectFrom('runs')
        .select(['id', 'projectId', 'mode', 'state', 'baseId', 'chosenAt', hasCheckpoint])
        .where(eb => eb('id', 'in', tx.selectFrom('partUses').select('runId')).or('state', '=', 'running'))
        .orderBy('endedAt', 'desc')
        .orderBy('number', 'desc')
        .execute()
      const inUse = await tx.selectFrom('projects').select('checkpointId').execute()
      const predicting = await tx.selectFrom('modelJobs').select('runId').where('state', '=', 'running').execute()
      const byProject = groupBy(
        runs.filter(run => run.hasCheckpoint),
        run => run.projectId,
      )
      const needed = new Set([
        ...inUse.map(project => project.checkpointId),
        ...predicting.map(job => job.runId),
        ...runs.flatMap(run => (run.state === 'running' ? [run.id, run.baseId] : [])),
        ...[...byProject.values()].flatMap(worthKeeping).map(run => run.id),
      ])
      for (const { id } of runs.filter(run => !needed.has(run.id))) {
        await tx.deleteFrom('partUses').where('runId', '=', id).execute()
        await tx.updateTable('runs').set({ manifest: null }).where('id', '=', id).execute()
      }
      const uses = await tx
        .selectFrom('partUses')
        .select('hash')
        .union(tx.selectFrom('releases').select('hash'))
        .union(tx.selectFrom('experiments').select('hash'))
        .union(tx.selectFrom('trials').select('hash').where('hash', 'is not', null).$narrowType<{ hash: string }>())
        .execute()
      const used = new Set(uses.map(use => use.hash))
      for (const name of await readdir(this.folder))
        if (!used.has(name)) await rm(join(this.folder, name), { force: true })
    })
  }

  private sizeOf(hash: string) {
    return stat(this.pathOf(hash)).then(
      file => file.size,
      () => undefined,
    )
  }
}
