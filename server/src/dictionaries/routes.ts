import { groupBy } from '#core'
import { fail } from '#messages'
import { checkDictionarySizes, type Dictionary, dictionarySize } from '#suggest'
import type { Database } from '../database/tables.ts'
import { second } from '../durations.ts'
import { found } from '../http/errors.ts'
import { api } from '../http/implement.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject } from '../projects/store.ts'
import { newId } from '../secrets.ts'
import { dictionariesOf, dictionariesVersion, dictionaryColumns, labelledDictionaries, toDictionary } from './store.ts'

const trialTimeLimit = 20 * second

/** The columns of dictionaries that are to join the project's, or to take the place of `replaced`. */
async function admit(tx: Database, projectId: string, dictionaries: readonly Dictionary[], replaced?: string) {
  const stored = await dictionariesOf(tx, projectId).select(['id', 'name', 'phrases', 'characters']).execute()
  const others = stored.filter(row => row.id !== replaced)
  checkDictionarySizes([...others, ...dictionaries.map(dictionarySize)])
  const [name] = [...groupBy([...others, ...dictionaries], each => each.name)].find(([, all]) => all.length > 1) ?? []
  if (name !== undefined) fail('dictionary.nameTaken', { name })
  const schema = await loadSchema(tx, await loadProject(tx, projectId))
  return dictionaries.map(dictionary => dictionaryColumns(schema, dictionary))
}

export const dictionaryRoutes = {
  list: api.dictionaries.list.handler(async ({ input, context: { app } }) => {
    const rows = await dictionariesOf(app.db, input.projectId)
      .select(['id', 'name', 'kind', 'label', 'phrases', 'preview'])
      .execute()
    return rows.map(row => ({ ...row, label: row.label ?? undefined }))
  }),

  get: api.dictionaries.get.handler(async ({ input: { projectId, dictionaryId }, context: { app } }) => {
    const row = found(
      await dictionariesOf(app.db, projectId).selectAll().where('id', '=', dictionaryId).executeTakeFirst(),
    )
    return { id: row.id, revision: row.revision, dictionary: toDictionary(row) }
  }),

  create: api.dictionaries.create.handler(({ input: { projectId, dictionaries }, context: { app } }) =>
    app.db.transaction().execute(async tx => {
      const rows = (await admit(tx, projectId, dictionaries)).map(row => ({
        ...row,
        id: newId(),
        projectId,
        revision: 0,
      }))
      await tx.insertInto('dictionaries').values(rows).execute()
      return rows.map(row => row.id)
    }),
  ),

  update: api.dictionaries.update.handler(
    ({ input: { projectId, dictionaryId, revision, dictionary }, context: { app } }) =>
      app.db.transaction().execute(async tx => {
        const stored = dictionariesOf(tx, projectId).select('revision').where('id', '=', dictionaryId)
        if (found(await stored.executeTakeFirst()).revision !== revision) fail('dictionary.changed')
        const [columns] = await admit(tx, projectId, [dictionary], dictionaryId)
        await tx
          .updateTable('dictionaries')
          .set({ ...columns, revision: revision + 1 })
          .where('id', '=', dictionaryId)
          .execute()
      }),
  ),

  delete: api.dictionaries.delete.handler(async ({ input: { projectId, dictionaryId }, context: { app } }) => {
    await app.db.deleteFrom('dictionaries').where('projectId', '=', projectId).where('id', '=', dictionaryId).execute()
  }),

  readFile: api.dictionaries.readFile.handler(async ({ input: { file, ...input }, context: { app }, signal }) =>
    app.tasks.run('readDictionaryFile', { ...input, bytes: new Uint8Array(await file.arrayBuffer()) }, signal),
  ),

  try: api.dictionaries.try.handler(({ input, context: { app }, signal }) => {
    checkDictionarySizes([dictionarySize(input.dictionary)])
    const limit = AbortSignal.timeout(trialTimeLimit)
    return app.tasks
      .run('tryDictionary', input, signal ? AbortSignal.any([signal, limit]) : limit)
      .catch(error => (limit.aborted ? fail('pattern.tooSlow') : Promise.reject(error)))
  }),

  lexicon: api.dictionaries.lexicon.handler(async ({ input: { projectId, known }, context: { app, caller } }) => {
    const dictionaries = await dictionariesVersion(app.db, projectId)
    const { version, data } = (await app.lexicons.current(app, caller.project, dictionaries)).learned
    return {
      versions: { lexicon: version, dictionaries },
      lexicon: known?.lexicon === version ? undefined : data,
      dictionaries: known?.dictionaries === dictionaries ? undefined : await labelledDictionaries(app.db, projectId),
    }
  }),
}
