import { sql } from 'kysely'
import { encoderCatalogue } from '#encoders'
import { READ_FORMATS } from '#formats'
import { fail } from '#messages'
import { exportFormats } from '../exports/routes.ts'
import { api, type TransferCall } from '../http/implement.ts'
import { describeApi } from '../http/openapi.ts'
import { referencePage } from '../http/reference.ts'
import { loadSettings, saveSettings } from './store.ts'

export const settingsRoutes = {
  get: api.settings.get.handler(({ context: { app } }) => loadSettings(app.db)),

  update: api.settings.update.handler(({ input, context: { app } }) =>
    app.db.transaction().execute(async tx => {
      const mirror = input.hubMirror ? new URL(input.hubMirror) : undefined
      if (mirror?.username || mirror?.password) fail('encoder.badMirror')
      await saveSettings(tx, input)
      if (input.hubMirror === undefined) return loadSettings(tx)
      // Projects whose last run failed, perhaps for want of this mirror, train again at once.
      await tx
        .updateTable('projects')
        .set({ reconfiguredAt: app.now(), workRevision: sql`"workRevision" + 1` })
        .where(
          sql`(select state from runs where "projectId" = projects.id order by number desc limit 1)`,
          '=',
          'failed',
        )
        .execute()
      return loadSettings(tx)
    }),
  ),

  catalogue: api.settings.catalogue.handler(() => ({
    encoders: encoderCatalogue.map(({ tier, ...encoder }) => ({ ...encoder, default: tier === 'default' })),
    importFormats: [...READ_FORMATS],
    exportFormats: [...exportFormats],
  })),

  openapi: api.settings.openapi.handler(() => describeApi()),
}

export async function apiReference({ response }: TransferCall) {
  response.send(referencePage(await describeApi()))
}
