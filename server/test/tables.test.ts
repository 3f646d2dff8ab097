import { rm } from 'node:fs/promises'
import { sql } from 'kysely'
import { afterAll, expect, test } from 'vitest'
import { rowShapes } from '../src/archives/rows.ts'
import { migrate } from '../src/database/migrations.ts'
import { openDatabase } from '../src/database/open.ts'
import { scratchFolder } from './support.ts'

/** These belong to no project. The search index is emptied by `deleteDocuments`. */
const ofServer = /^(?:migrations|user|session|account|verification|tokens|settings|workers|projects|search(?:_\w+)?)$/

/** What an archive leaves behind: access, secrets, work in progress, and what the server works out again. */
const staysBehind = `
  members invitations webhooks deliveries uploads stagedSets languageModels drafts modelJobs
  imports.progress imports.failure documents.rankedFor sets.heldUntil sets.reason
  runs.lease runs.leasedUntil runs.workerId runs.baseId runs.progress predictions.editId predictions.previous`

const folder = await scratchFolder()
const db = openDatabase(folder, 'write')
await migrate(db)
const tables = (await db.introspection.getTables()).filter(table => !ofServer.test(table.name))
afterAll(() => db.destroy().then(() => rm(folder, { recursive: true })))

async function goesWithProject(table: string): Promise<boolean> {
  const { rows } = await sql<{ table: string }>`
    select "table" from pragma_foreign_key_list(${table}) where on_delete = 'CASCADE'`.execute(db)
  const throughParents = await Promise.all(rows.map(parent => goesWithProject(parent.table)))
  return table === 'projects' || throughParents.includes(true)
}

test('deleting a project reaches every table that holds its data', async () => {
  expect(tables.map(table => table.name)).toContain('sets')
  for (const { name } of tables) expect(await goesWithProject(name), name).toBe(true)
})

test('every column of project data travels in an archive, or is known to stay behind', () => {
  const missing = tables.flatMap(({ name, columns }) => {
    const travelling = rowShapes[name as keyof typeof rowShapes]?.shape
    if (!travelling) return name
    return columns.filter(column => !(column.name in travelling)).map(column => `${name}.${column.name}`)
  })
  expect(missing.sort()).toEqual(staysBehind.trim().split(/\s+/).sort())
})
