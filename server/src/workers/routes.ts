import type { Worker } from '#api'
import type { Row } from '../database/tables.ts'
import { found } from '../http/errors.ts'
import { api } from '../http/implement.ts'
import { newId, newToken } from '../secrets.ts'
import { requeueRuns } from '../training/runs.ts'
import { onlineTime } from './leases.ts'

const toWorker = ({ id, name, local, device, seenAt }: Row<'workers'>, now: number): Worker => ({
  id,
  name,
  local: local === 1,
  online: local === 1 || (seenAt !== null && seenAt > now - onlineTime),
  device,
  seenAt,
})

export const workerRoutes = {
  list: api.workers.list.handler(async ({ context: { app } }) => {
    const rows = await app.db.selectFrom('workers').selectAll().orderBy('local', 'desc').orderBy('id').execute()
    return rows.map(row => toWorker(row, app.now()))
  }),

  create: api.workers.create.handler(async ({ input, context: { app } }) => {
    const { token, hash } = newToken('worker')
    const insert = app.db.insertInto('workers').values({ id: newId(), hash, name: input.name, local: 0 })
    return { ...toWorker(await insert.returningAll().executeTakeFirstOrThrow(), app.now()), token }
  }),

  revoke: api.workers.revoke.handler(({ input, context: { app } }) =>
    app.db.transaction().execute(async tx => {
      const removal = tx.deleteFrom('workers').where('id', '=', input.workerId).where('local', '=', 0)
      found(await removal.returning('id').executeTakeFirst())
      await requeueRuns(tx).where('workerId', '=', input.workerId).execute()
    }),
  ),
}
