import { limits } from '#api'
import { ProblemError, problem } from '#messages'
import type { App } from '../app.ts'
import { batchesOf, letOthersIn } from '../database/batches.ts'
import type { NewRow } from '../database/tables.ts'
import { checkWholeFile } from '../documents/blindness.ts'
import { addToIndex } from '../documents/search.ts'
import { fileStem, receiveFile, sendFile, withScratchFile } from '../http/files.ts'
import type { TransferCall } from '../http/implement.ts'
import { deleteProject, insertProject } from '../projects/lifecycle.ts'
import { loadProject } from '../projects/store.ts'
import { newId } from '../secrets.ts'
import type { RestoreJob } from './read.ts'

export async function downloadArchive({ app, request, response, caller, signal }: TransferCall) {
  const { project } = caller
  await checkWholeFile(app, caller, request.query.blind)
  await withScratchFile(app, async path => {
    await app.tasks.run('writeArchive', { projectId: project.id, partsDir: app.parts.folder, path }, signal)
    await sendFile(response.attachment(`${fileStem(project.name)}.spanloop`).type('application/gzip'), path)
  })
}

/** The project stays hidden until all of it is in. */
async function restore({ db, tasks, parts }: App, job: RestoreJob, userId: string) {
  const { projectId } = job
  for await (const step of tasks.stream('readArchive', job)) {
    if ('file' in step) await parts.adopt(job.piecePath, step.file)
    else
      await db.transaction().execute(async tx => {
        if ('project' in step)
          return insertProject(tx, { ...(step.project as NewRow<'projects'>), id: projectId, hidden: 1 }, userId)
        for (const rows of batchesOf(step.rows))
          await tx
            .insertInto(step.table)
            .values(rows as never)
            .execute()
        await addToIndex(tx, await loadProject(tx, projectId), step.search)
      })
    await letOthersIn()
  }
  await db.updateTable('projects').set({ hidden: 0 }).where('id', '=', projectId).execute()
}

export async function restoreArchive({ app, request, response, caller }: TransferCall) {
  const projectId = newId()
  await withScratchFile(app, async path => {
    await receiveFile(
      request,
      path,
      limits.archiveBytes,
      problem('request.tooLarge', { megabytes: limits.archiveBytes / 2 ** 20 }),
    )
    await withScratchFile(app, piecePath => restore(app, { path, piecePath, projectId }, caller.user.id)).catch(
      async error => {
        await deleteProject(app, projectId)
        // Rows that repeat, or that point to none, pass the check of their shape.
        throw String(error.code).startsWith('SQLITE_CONSTRAINT') ? new ProblemError(problem('archive.damaged')) : error
      },
    )
  })
  response.json({ projectId })
}
