import { mkdir, rename } from 'node:fs/promises'
import { join } from 'node:path'
import { type Import, limits } from '#api'
import { READ_FORMATS } from '#formats'
import { fail, ProblemError, problem } from '#messages'
import { fromNullableJson } from '../database/columns.ts'
import type { Database, Row } from '../database/tables.ts'
import { found } from '../http/errors.ts'
import { receiveFile, withScratchFile } from '../http/files.ts'
import { api, type TransferCall } from '../http/implement.ts'
import { newId, sha256 } from '../secrets.ts'

const listLength = 20
const maxPathLength = 1000

const toImport = ({ projectId: _, progress, report, failure, ...row }: Row<'imports'>): Import => ({
  ...row,
  progress: fromNullableJson(progress),
  report: fromNullableJson(report),
  failure: fromNullableJson(failure),
})

const importsOf = (db: Database, projectId: string) =>
  db.selectFrom('imports').selectAll().where('projectId', '=', projectId)

const loadImport = async (db: Database, { projectId, importId }: { projectId: string; importId: string }) =>
  toImport(found(await importsOf(db, projectId).where('id', '=', importId).executeTakeFirst()))

export const importRoutes = {
  create: api.imports.create.handler(async ({ input: { projectId }, context: { app } }) => {
    const values = { id: newId(), projectId, state: 'uploading' as const, createdAt: app.now() }
    return toImport(await app.db.insertInto('imports').values(values).returningAll().executeTakeFirstOrThrow())
  }),

  start: api.imports.start.handler(async ({ input, context: { app, caller } }) => {
    const { projectId, importId, ...options } = input
    const current = await loadImport(app.db, input)
    if (current.state === 'done' || current.state === 'running') return current
    if (current.files === 0) fail('import.noFiles')
    if (options.format !== undefined && !READ_FORMATS.some(format => format === options.format))
      fail('request.unknownFormat', { format: options.format, known: READ_FORMATS.join(', ') })
    await app.imports.start({ projectId, importId, options, userId: caller.user.id, now: app.now() })
    return loadImport(app.db, input)
  }),

  get: api.imports.get.handler(({ input, context: { app } }) => loadImport(app.db, input)),

  list: api.imports.list.handler(async ({ input, context: { app } }) =>
    (await importsOf(app.db, input.projectId).orderBy('createdAt', 'desc').limit(listLength).execute()).map(toImport),
  ),

  discard: api.imports.discard.handler(async ({ input, context: { app } }) => {
    const { id } = await loadImport(app.db, input)
    await app.imports.discard(input.projectId, id)
  }),
}

/** A file is stored under a hash, so its name is only ever shown, and sending it twice adds it once. */
export async function uploadFile({ app, request, response, caller, params }: TransferCall) {
  const { name } = request.query
  if (typeof name !== 'string' || !name || name.length > maxPathLength) fail('request.invalid', { reason: 'name' })
  const tooLarge = problem('import.tooLarge', { megabytes: limits.importBytes / 2 ** 20, files: limits.importFiles })
  async function loadOpenImport(db: Database, adding: number) {
    const current = await loadImport(db, { projectId: caller.project.id, importId: params.importId! })
    if (current.state === 'running' || current.state === 'done') fail('import.closed')
    if (current.files >= limits.importFiles || current.bytes + adding > limits.importBytes)
      throw new ProblemError(tooLarge)
    return current
  }

  const { id: importId, bytes: used } = await loadOpenImport(app.db, 0)
  await withScratchFile(app, async path => {
    const { bytes, hash } = await receiveFile(request, path, limits.importBytes - used, tooLarge)
    const id = sha256(hash + name)
    await app.db.transaction().execute(async tx => {
      const { files, bytes: total, firstFile } = await loadOpenImport(tx, bytes)
      const insert = tx
        .insertInto('uploads')
        .values({ importId, id, name, bytes })
        .onConflict(conflict => conflict.doNothing())
      if (!(await insert.returning('id').executeTakeFirst())) return
      await mkdir(app.imports.folderOf(importId), { recursive: true })
      await rename(path, join(app.imports.folderOf(importId), id))
      await tx
        .updateTable('imports')
        .set({ files: files + 1, bytes: total + bytes, firstFile: firstFile ?? name })
        .where('id', '=', importId)
        .execute()
    })
  })
  response.status(204).end()
}
