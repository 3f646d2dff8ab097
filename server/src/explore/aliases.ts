import type { Alias } from '#api'
import { fail } from '#messages'
import { fromJson, toJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { newId } from '../secrets.ts'
import { onOneLine, wordsKey } from './names.ts'

/** Names and aliases together. Every change reads them all. */
const mostNames = 20_000

export async function loadAliases(db: Database, projectId: string): Promise<Alias[]> {
  const rows = await db.selectFrom('aliases').selectAll().where('projectId', '=', projectId).orderBy('name').execute()
  return rows.map(row => ({ id: row.id, name: fromJson(row.name), aliases: fromJson(row.aliases) }))
}

/** Gives the name under which some words are counted: their row's, or else the first spelling that it was given. */
export async function loadNaming(db: Database, projectId: string): Promise<(words: string) => string> {
  const rows = await loadAliases(db, projectId)
  const names = new Map(rows.flatMap(({ name, aliases }) => [name, ...aliases].map(each => [wordsKey(each), name])))
  return words => {
    const folded = wordsKey(words)
    if (!names.has(folded)) names.set(folded, onOneLine(words))
    return names.get(folded)!
  }
}

export async function putAlias(
  tx: Database,
  { projectId, ...row }: Omit<Alias, 'id'> & { projectId: string; id?: string },
) {
  const rows = await loadAliases(tx, projectId)
  const own = rows.find(({ id, name }) => (row.id ? id === row.id : wordsKey(name) === wordsKey(row.name)))
  if (row.id && !own) fail('request.notFound')
  const joined = row.id ? undefined : own
  const name = joined?.name ?? row.name
  const aliases = new Map([...(joined?.aliases ?? []), ...row.aliases].map(alias => [wordsKey(alias), alias]))
  aliases.delete(wordsKey(name))

  const taken = new Set(rows.flatMap(other => (other === own ? [] : [other.name, ...other.aliases].map(wordsKey))))
  const repeated = [name, ...aliases.values()].find(each => taken.has(wordsKey(each)))
  if (repeated !== undefined) fail('aliases.repeated', { name: repeated })
  if (taken.size + aliases.size >= mostNames) fail('aliases.tooMany', { limit: mostNames })

  const values = { name: toJson(name), aliases: toJson([...aliases.values()]) }
  if (own) await tx.updateTable('aliases').set(values).where('id', '=', own.id).execute()
  else
    await tx
      .insertInto('aliases')
      .values({ ...values, id: newId(), projectId })
      .execute()
}
