import { type RawBuilder, sql } from 'kysely'
import type { DocumentFilter } from '#api'
import { currentId, findLabel, findSlot, liveLabels, type Schema } from '#core'
import { flag } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { loadSchema } from '../projects/schema.ts'
import type { ProjectRecord } from '../projects/store.ts'
import { isBlindFor, isComplete, isPending, visibleDocuments } from './conditions.ts'
import { matchesQuery } from './search.ts'

export interface Viewer {
  readonly userId: string
  /** Whether they may see other people's work. */
  readonly reviewer: boolean
  readonly now: number
  /** The filter also looks into the documents that they have still to label. */
  readonly unblinded?: boolean
}

type Condition = RawBuilder<boolean>

/** JSON is stored without spaces and with its quotes escaped, so a piece of it can be looked for as text. */
const holdsJson = (column: string, pieces: readonly string[]): Condition =>
  sql`(${sql.join(
    pieces.map(piece => sql`${sql.ref(column)} like ${`%${piece.replace(/[\\%_]/g, '\\$&')}%`} escape '\\'`),
    sql` or `,
  )})`

/** A value that reads as a number or a truth value matches one too. */
function hasMeta(key: string, value: string | undefined): Condition {
  const spellings = value === undefined ? [''] : [JSON.stringify(value)]
  if (value !== undefined && /^(?:-?[\d.]+|true|false)$/.test(value)) spellings.push(`${value},`, `${value}}`)
  const pieces = spellings.flatMap(spelling =>
    ['{', ','].map(opening => `${opening}${JSON.stringify(key)}:${spelling}`),
  )
  return sql`exists (select 1 from texts where "documentId" = documents.id and ${holdsJson('meta', pieces)})`
}

function usesLabel(schema: Schema, id: string): Condition {
  const merged = schema.labels
    .filter(label => currentId(schema, label.id) === currentId(schema, id))
    .map(label => label.id)
  return holdsJson(
    'marks',
    [...new Set([id, ...merged])].map(each => `"label":${JSON.stringify(each)}`),
  )
}

const countInMarks = (piece: string) =>
  sql`(length(marks) - length(replace(marks, ${piece}, ''))) / ${sql.lit(piece.length)}`

/** A mark without an origin was made by hand. */
function hasOrigin(origin: NonNullable<DocumentFilter['origin']>): Condition {
  if (origin === 'manual') return sql`${countInMarks('"id":')} > ${countInMarks('"origin":{')}`
  return holdsJson('marks', [origin === 'edited' ? '"edited":true}' : `"origin":{"kind":"${origin}"`])
}

/** A role is as new as its latest use by an event type. */
const sinceOf = (schema: Schema, id: string) =>
  Math.max(
    findLabel(schema, id)?.since ?? 0,
    ...liveLabels(schema, 'event').map(event => findSlot(schema, event.id, id)?.since ?? 0),
  )

function conditionsOf(
  project: ProjectRecord,
  schema: Schema,
  filter: DocumentFilter,
  { userId, reviewer, now, unblinded }: Viewer,
) {
  const { query, state, myStatus, annotator, label, unknownLabel, origin, metaKey, importId } = filter
  const states = {
    pending: isPending,
    complete: isComplete,
    gold: sql<boolean>`gold = 1`,
    flagged: sql<boolean>`exists (
      select 1 from comments
      where "documentId" = documents.id and flagged = 1 and resolved = 0 and ${reviewer ? sql`true` : sql`author = ${userId}`})`,
    practice: sql<boolean>`practice = 1`,
    excluded: sql<boolean>`excluded = 1`,
  }
  const ownStatus = sql`(select status from sets where "documentId" = documents.id and owner = ${userId} and revision > 0)`
  const ofOneSet = [
    annotator !== undefined && sql<boolean>`owner = ${annotator} and (revision > 0 or "heldUntil" > ${now})`,
    label !== undefined && usesLabel(schema, label),
    unknownLabel !== undefined &&
      sql<boolean>`status = 'finished' and "schemaRevision" < ${sinceOf(schema, unknownLabel)}`,
    origin !== undefined && hasOrigin(origin),
  ].filter(condition => condition !== false)
  const seesOthers = unblinded ? sql`true` : sql`not ${isBlindFor(userId, now)}`
  const mayBeSeen = sql`(owner = ${userId} or ${reviewer ? seesOthers : sql`false`})`
  return [
    state !== undefined && states[state],
    query !== undefined && matchesQuery(project, query),
    myStatus !== undefined && sql<boolean>`coalesce(${ownStatus}, 'none') = ${myStatus}`,
    metaKey !== undefined && hasMeta(metaKey, filter.metaValue),
    importId !== undefined && sql<boolean>`"importId" = ${importId}`,
    ofOneSet.length > 0 &&
      sql<boolean>`exists (
        select 1 from sets where "documentId" = documents.id and ${sql.join([...ofOneSet, mayBeSeen], sql` and `)})`,
  ].filter(condition => condition !== false)
}

/** Leaves it to the caller whether excluded documents count when the filter does not ask for them. */
export const meetsFilter = (
  project: ProjectRecord,
  schema: Schema,
  filter: DocumentFilter,
  viewer: Viewer,
): Condition => sql`(${sql.join([sql`true`, ...conditionsOf(project, schema, filter, viewer)], sql` and `)})`

/** As the list shows them. The query is wrapped, because awaiting a query builder is an error. */
export async function filterDocuments(db: Database, project: ProjectRecord, filter: DocumentFilter, viewer: Viewer) {
  const matching = visibleDocuments(db, project).where(
    meetsFilter(project, await loadSchema(db, project), filter, viewer),
  )
  return { matching: matching.where('excluded', '=', flag(filter.state === 'excluded')) }
}
