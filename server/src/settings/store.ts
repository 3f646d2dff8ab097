import type { ServerSettings } from '#api'
import type { Database } from '../database/tables.ts'
import { newToken } from '../secrets.ts'

async function read(db: Database, name: string) {
  return (await db.selectFrom('settings').select('value').where('name', '=', name).executeTakeFirst())?.value
}

async function write(db: Database, name: string, value: string) {
  await db
    .insertInto('settings')
    .values({ name, value })
    .onConflict(conflict => conflict.column('name').doUpdateSet({ value }))
    .execute()
}

export const loadSettings = async (db: Database): Promise<ServerSettings> => ({
  hubMirror: (await read(db, 'hubMirror')) || null,
  privateWebhooks: (await read(db, 'privateWebhooks')) === 'true',
  privateLanguageModels: (await read(db, 'privateLanguageModels')) === 'true',
})

export async function saveSettings(db: Database, settings: Partial<ServerSettings>) {
  for (const [name, value] of Object.entries(settings))
    if (value !== undefined) await write(db, name, String(value ?? ''))
}

/** Signs session cookies. It is made on the first start. */
export async function loadSecret(db: Database): Promise<string> {
  const stored = await read(db, 'secret')
  const secret = stored ?? newToken('secret').token
  if (!stored) await write(db, 'secret', secret)
  return secret
}

/** Where the server was last reached, for the links that the command line makes. */
export const saveAddress = (db: Database, url: string) => write(db, 'address', url)

export const loadAddress = async (db: Database) => (await read(db, 'address')) ?? ''
