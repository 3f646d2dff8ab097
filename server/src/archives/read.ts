import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { appendFile } from 'node:fs/promises'
import { pipeline } from 'node:stream'
import { createGunzip } from 'node:zlib'
import * as z from 'zod'
import { fail, ProblemError, problem } from '#messages'
import { parseManifest } from '#suggest'
import type { Database } from '../database/tables.ts'
import { importedOwner } from '../documents/owners.ts'
import { indexEntry } from '../documents/search.ts'
import { linesOf } from '../lines.ts'
import { sha256 } from '../secrets.ts'
import {
  type ArchivedRow,
  type ArchivedTable,
  archiveVersion,
  type Header,
  headerShape,
  lineShape,
  personColumns,
  rowShapes,
} from './rows.ts'

export type RestoreStep =
  | { readonly project: Header['project'] }
  | {
      readonly table: ArchivedTable
      readonly rows: ArchivedRow[]
      readonly search: { number: number; terms: string }[]
    }
  /** The file is at `piecePath`. */
  | { readonly file: string }

export interface RestoreJob {
  readonly path: string
  readonly piecePath: string
  /** Of the new project. */
  readonly projectId: string
}

const maxLineLength = 2 ** 26
const idColumns = ['documentId', 'importId', 'threadId', 'runId', 'experimentId', 'systemId']

async function* stepsOf(db: Database, { path, piecePath, projectId }: RestoreJob): AsyncGenerator<RestoreStep> {
  const lines = linesOf(
    pipeline(createReadStream(path), createGunzip(), () => undefined),
    maxLineLength,
  )
  const first = JSON.parse((await lines.next()).value ?? '')
  if (z.int().parse(first.spanloopArchive) > archiveVersion) fail('archive.newer')
  const { people, project } = headerShape.parse(first)
  const users = (await db.selectFrom('user').select(['id', 'username']).execute()).filter(user =>
    people.includes(user.username),
  )
  const userIds = new Map(users.map(user => [importedOwner(user.username), user.id]))
  // The archived project may still be on this server, so every id is replaced.
  const renewed = (id: string) => `r${sha256(projectId + id).slice(0, 22)}`

  function adopt(table: ArchivedTable, stored: unknown): ArchivedRow {
    const row: ArchivedRow = rowShapes[table].parse(stored)
    for (const [column, value] of Object.entries(row)) {
      if (typeof value !== 'string') continue
      if (column === 'projectId') row[column] = projectId
      else if (idColumns.includes(column) || (column === 'id' && table !== 'changes')) row[column] = renewed(value)
      else if (personColumns.includes(column)) row[column] = userIds.get(value) ?? value
      else if (column === 'manifest') {
        const manifest = parseManifest(JSON.parse(value))
        row[column] = JSON.stringify({ ...manifest, trainedOn: manifest.trainedOn.map(renewed) })
      }
    }
    return table === 'sets' ? { ...row, heldUntil: 0 } : row
  }

  yield { project: { ...project, checkpointId: project.checkpointId && renewed(project.checkpointId) } }
  /** Of the documents whose texts are still to come. */
  const numbers = new Map<unknown, number>()
  const missingFiles = new Set<unknown>()
  let content = createHash('sha256')
  for await (const text of lines) {
    const line = lineShape.parse(JSON.parse(text))
    if ('end' in line) {
      // Reading on makes gzip check its sum.
      if (numbers.size + missingFiles.size === 0 && (await lines.next()).done) return
      break
    }
    if ('file' in line) {
      const piece = Buffer.from(line.base64, 'base64')
      content.update(piece)
      await appendFile(piecePath, piece)
      if (!line.last) continue
      if (content.digest('hex') !== line.file || !missingFiles.delete(line.file)) break
      yield { file: line.file }
      content = createHash('sha256')
      continue
    }
    const { table } = line
    const rows = line.rows.map(row => adopt(table, row))
    const search = []
    for (const row of rows) {
      if (row.hash) missingFiles.add(row.hash)
      if (table === 'documents') numbers.set(row.id, row.number as number)
      if (table !== 'texts') continue
      search.push({
        number: z.int().parse(numbers.get(row.documentId)),
        terms: indexEntry(JSON.parse(row.text as string)),
      })
      numbers.delete(row.documentId)
    }
    yield { table, rows, search }
  }
  fail('archive.damaged')
}

/** Checks an archive and gives what to store, step by step. It may fail after any step. */
export async function* readArchive(db: Database, job: RestoreJob) {
  try {
    yield* stepsOf(db, job)
  } catch (error) {
    const isOurs = error instanceof ProblemError || 'syscall' in (error as object)
    throw isOurs ? error : new ProblemError(problem('archive.damaged'))
  }
}
