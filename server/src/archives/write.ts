import { createReadStream, createWriteStream } from 'node:fs'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { createGzip } from 'node:zlib'
import { type RawBuilder, sql } from 'kysely'
import type { Database } from '../database/tables.ts'
import { goldOwner, importedOwner, loadAnnotators } from '../documents/owners.ts'
import { pagesOf } from '../documents/scan.ts'
import { loadProject } from '../projects/store.ts'
import { type ArchivedRow, type ArchivedTable, archiveVersion, headerShape, personColumns, rowShapes } from './rows.ts'

const lineLength = 200_000

async function* archiveLines(db: Database, projectId: string, partsDir: string): AsyncGenerator<object> {
  const project = await loadProject(db, projectId)
  const annotator = await loadAnnotators(db)
  const files = new Set<string>()

  async function* linesOf(table: ArchivedTable, condition: RawBuilder<unknown>) {
    const columns = Object.keys(rowShapes[table].shape).map(column => sql.ref(column))
    const { rows } =
      await sql<ArchivedRow>`select ${sql.join(columns)} from ${sql.table(table)} where ${condition}`.execute(db)
    let [start, length] = [0, 0]
    for (const [i, row] of rows.entries()) {
      for (const column of personColumns)
        if (typeof row[column] === 'string' && row[column] !== goldOwner)
          row[column] = importedOwner(annotator(row[column]).name)
      if (row.manifest && row.id !== project.checkpointId) row.manifest = null
      if (typeof row.hash === 'string') files.add(row.hash)
      length += Object.values(row).join().length
      if (length < lineLength && i < rows.length - 1) continue
      yield { table, rows: rows.slice(start, i + 1) }
      ;[start, length] = [i + 1, 0]
    }
  }

  const inProject = sql`"projectId" = ${projectId}`
  const involved = sql<boolean>`id in (select owner from sets where ${inProject} union select "userId" from members where ${inProject})`
  const people = (await db.selectFrom('user').select('username').where(involved).execute()).map(user => user.username)
  yield {
    spanloopArchive: archiveVersion,
    ...headerShape.parse({ people, project: { ...project, settings: JSON.stringify(project.settings) } }),
  }
  yield* linesOf('schemas', inProject)
  yield* linesOf('imports', sql`${inProject} and state = 'done'`)
  for await (const { page } of pagesOf(db, project, sql`true`)) {
    const ids = sql.join((await page.select('id').execute()).map(document => document.id))
    const ofDocuments = sql`"documentId" in (${ids})`
    yield* linesOf('documents', sql`id in (${ids})`)
    for (const table of ['texts', 'corrections', 'changes', 'comments', 'predictions', 'disputes'] as const)
      yield* linesOf(table, ofDocuments)
    yield* linesOf('sets', sql`${ofDocuments} and revision > 0`)
    for (const table of ['suggestions', 'parses'] as const)
      yield* linesOf(table, sql`${ofDocuments} and "importId" in (select id from imports where state = 'done')`)
  }
  yield* linesOf('runs', sql`${inProject} and "endedAt" is not null`)
  yield* linesOf('partUses', sql`"runId" = ${project.checkpointId}`)
  for (const table of ['dictionaries', 'aliases', 'releases', 'experiments', 'systems'] as const)
    yield* linesOf(table, inProject)
  yield* linesOf('trials', sql`${inProject} and hash is not null`)
  for (const file of files) {
    for await (const piece of createReadStream(join(partsDir, file), { highWaterMark: 2 ** 20 }))
      yield { file, base64: piece.toString('base64'), last: false }
    yield { file, base64: '', last: true }
  }
  yield { end: true }
}

export async function writeArchive(
  db: Database,
  { projectId, partsDir, path }: { projectId: string; partsDir: string; path: string },
) {
  async function* text() {
    for await (const line of archiveLines(db, projectId, partsDir)) yield `${JSON.stringify(line)}\n`
  }
  await pipeline(text, createGzip({ level: 3 }), createWriteStream(path))
}
