import { mkdirSync } from 'node:fs'
import { open, readdir, rename, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { groupBy } from '#core'
import { fail } from '#messages'
import type { Database } from '../database/tables.ts'

/** A page may still be fetching a checkpoint that has just been replaced. */
const keptCheckpoints = 3

/** Checkpoint parts and releases, each in a file named by the SHA-256 of its content. */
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

  /** The path of a part that one of the project's runs uses. */
  async pathIn(projectId: string, hash: string): Promise<string> {
    const use = this.db
      .selectFrom('partUses')
      .innerJoin('runs', 'runs.id', 'runId')
      .select('hash')
      .where('projectId', '=', projectId)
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

  /** Deletes the parts that neither a running run nor one of a project's latest checkpoints needs. */
  prune(): Promise<void> {
    // Inside a transaction, no part can be reserved between the reading of the uses and the deletion.
    return this.db.transaction().execute(async tx => {
      const runs = await tx
        .selectFrom('runs')
        .select(['id', 'projectId', 'state', 'baseId'])
        .where(eb => eb('id', 'in', tx.selectFrom('partUses').select('runId')).or('state', '=', 'running'))
        .orderBy('endedAt', 'desc')
        .orderBy('number', 'desc')
        .execute()
      const inUse = await tx.selectFrom('projects').select('checkpointId').execute()
      const published = groupBy(
        runs.filter(run => run.state === 'published'),
        run => run.projectId,
      )
      const needed = new Set([
        ...inUse.map(project => project.checkpointId),
        ...runs.flatMap(run => (run.state === 'running' ? [run.id, run.baseId] : [])),
        ...[...published.values()].flatMap(latest => latest.slice(0, keptCheckpoints).map(run => run.id)),
      ])
      for (const { id } of runs.filter(run => !needed.has(run.id))) {
        await tx.deleteFrom('partUses').where('runId', '=', id).execute()
        await tx.updateTable('runs').set({ manifest: null }).where('id', '=', id).execute()
      }
      const uses = await tx
        .selectFrom('partUses')
        .select('hash')
        .union(tx.selectFrom('releases').select('hash'))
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
