import type { Release } from '#api'
import { fail } from '#messages'
import { fromJson, toJson } from '../database/columns.ts'
import type { Database, Row } from '../database/tables.ts'
import { checkWholeFile, viewerOf } from '../documents/blindness.ts'
import { checkedFormat } from '../exports/routes.ts'
import { found } from '../http/errors.ts'
import { fileStem, sendFile, withScratchFile } from '../http/files.ts'
import { api, type TransferCall } from '../http/implement.ts'
import { newId } from '../secrets.ts'

const releasesOf = (db: Database, projectId: string) =>
  db.selectFrom('releases').selectAll().where('projectId', '=', projectId)

export const loadRelease = async (db: Database, ids: { projectId: string; releaseId: string }) =>
  found(await releasesOf(db, ids.projectId).where('id', '=', ids.releaseId).executeTakeFirst())

const toRelease = ({ id, name, createdAt, bytes, hash, summary }: Row<'releases'>): Release => ({
  id,
  name,
  createdAt,
  bytes,
  sha256: hash,
  summary: fromJson(summary),
})

export const releaseRoutes = {
  list: api.releases.list.handler(async ({ input, context: { app } }) =>
    (await releasesOf(app.db, input.projectId).orderBy('createdAt', 'desc').execute()).map(toRelease),
  ),

  create: api.releases.create.handler(
    async ({ input: { name, description, ...options }, context: { app, caller } }) => {
      const { projectId } = options
      async function checkName(db: Database) {
        if (await releasesOf(db, projectId).where('name', '=', name).executeTakeFirst())
          fail('release.nameTaken', { name })
      }
      await checkName(app.db)
      const job = {
        ...options,
        format: checkedFormat(options.format),
        viewer: viewerOf(caller, app.now()),
        card: { name, description },
      }
      return withScratchFile(app, async path => {
        const { summary, hash, bytes } = await app.tasks.run('writeExport', { ...job, path })
        if (summary.documents === 0) fail('release.empty')
        const row = { id: newId(), projectId, name, createdAt: app.now(), hash, bytes, summary: toJson(summary) }
        await app.db.transaction().execute(async tx => {
          await checkName(tx)
          await tx.insertInto('releases').values(row).execute()
          await app.parts.adopt(path, hash)
        })
        return toRelease(row)
      })
    },
  ),

  delete: api.releases.delete.handler(async ({ input, context: { app } }) => {
    await app.db
      .deleteFrom('releases')
      .where('projectId', '=', input.projectId)
      .where('id', '=', input.releaseId)
      .execute()
    await app.parts.prune()
  }),
}

export async function downloadRelease({ app, request, response, caller, params }: TransferCall) {
  const { name, hash } = await loadRelease(app.db, { projectId: caller.project.id, releaseId: params.releaseId! })
  await checkWholeFile(app, caller, request.query.blind)
  await sendFile(response.attachment(`${fileStem(caller.project.name)}-${fileStem(name)}.zip`), app.parts.pathOf(hash))
}
