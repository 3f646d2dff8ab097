import type { Annotator } from '#api'
import type { Database } from '../database/tables.ts'

// A set is owned by a user, by a name that imported work came with, or by no one as the adjudicated gold.

export const goldOwner = 'gold'

const namePrefix = 'name:'

export const importedOwner = (name: string) => namePrefix + name

export const isImportedOwner = (owner: string) => owner.startsWith(namePrefix)

/** Gives each owner's name as files and reports show it. A person goes by their username. */
export async function loadAnnotators(db: Database): Promise<(owner: string) => Annotator> {
  const users = await db.selectFrom('user').select(['id', 'username']).execute()
  const usernames = new Map(users.map(user => [user.id, user.username]))
  const taken = new Set(usernames.values())
  return id => {
    if (!isImportedOwner(id)) return { id, name: usernames.get(id) ?? id }
    const name = id.slice(namePrefix.length)
    return { id, name: taken.has(name) ? `${name} (imported)` : name }
  }
}
