import { sql } from 'kysely'
import type { ExportOptions, ExportSummary } from '#api'
import { currentSheet, groupBy, type Schema } from '#core'
import { type DocumentRecord, fileTypeOf, namedMarks, type WriteFormat } from '#formats'
import { answerOf, usableSheet } from '#learning'
import type { Problem } from '#messages'
import { fromJson } from '../database/columns.ts'
import { countRows } from '../database/count.ts'
import type { Database } from '../database/tables.ts'
import { hidesWorkFrom, visibleDocuments } from '../documents/conditions.ts'
import { meetsFilter, type Viewer } from '../documents/filter.ts'
import { goldOwner, loadAnnotators } from '../documents/owners.ts'
import { finishedWork, type ScannedDocument, type ScannedSet, scanDocuments } from '../documents/scan.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject } from '../projects/store.ts'
import { parseLoader } from '../syntax/store.ts'

export interface ExportJob extends ExportOptions {
  readonly format: WriteFormat
  readonly viewer: Viewer
}

const maxMetaColumns = 100

/** The keys of the metadata that get a column of their own in a table. */
export async function metaColumns(documents: AsyncIterable<Pick<ScannedDocument, 'meta'>>): Promise<string[]> {
  const keys = new Set<string>()
  for await (const { meta } of documents)
    for (const key of Object.keys(fromJson(meta))) if (keys.size < maxMetaColumns) keys.add(key)
  return [...keys]
}

type Omission =
  | 'export.unfinished'
  | 'export.disputed'
  | 'export.setAside'
  | 'export.notChosen'
  | 'export.blind'
  | 'export.unfit'
  | 'export.unmarked'
  | 'export.suggestions'
  | 'export.halfDone'
type Line = Pick<DocumentRecord, 'status' | 'marks' | 'schemaRevision'> & { readonly owner?: string }

const lineOf = (set: ScannedSet): Line => ({
  owner: set.owner,
  status: set.status,
  marks: fromJson(set.marks),
  schemaRevision: set.schemaRevision ?? undefined,
})

/** `unfit` counts the marks that today's schema forbids, which no reader with that schema would take. */
function fitted(schema: Schema, { length }: ScannedDocument, lines: readonly Line[]) {
  let unfit = 0
  const kept = lines.map((line): Line => {
    const marks = usableSheet(schema, length, line.marks)
    unfit += currentSheet(schema, line.marks).length - marks.length
    return { ...line, marks }
  })
  return { lines: kept, unfit }
}

/** What the export holds of a document, or why it holds nothing. */
function linesOf(
  schema: Schema,
  document: ScannedDocument,
  { content = 'final', by, state }: ExportJob,
): Line[] | Omission {
  const sets = document.sets.filter(set => set.owner === (by ?? set.owner))
  if (by !== undefined && sets.length === 0) return 'export.notChosen'
  if (content === 'everything') return sets.length > 0 ? sets.map(lineOf) : [{ status: 'unlabelled', marks: [] }]
  if ((document.excluded || document.practice) && state !== 'excluded' && state !== 'practice') return 'export.setAside'
  const finished = sets.filter(set => set.status === 'finished')
  if (finished.length === 0) return 'export.unfinished'
  if (content === 'finished' || finished.length === 1) return finished.map(lineOf)
  if (document.gold) return finished.filter(set => set.owner === goldOwner).map(lineOf)
  const { disputed, ...agreed } = answerOf(schema, finishedWork(schema, document))
  return disputed?.length ? 'export.disputed' : [{ status: 'finished', ...agreed }]
}

/** The revision that last added something which an annotator could mark. */
const newestSince = (schema: Schema) =>
  schema.labels
    .flatMap(label => [label, ...(label.kind === 'event' ? label.roles : [])])
    .reduce((newest, { since }) => Math.max(newest, since), 0)

/** The records of an export, which can be read again and again, and a summary of the last complete reading. */
export async function openCorpus(db: Database, job: ExportJob) {
  const { projectId } = job
  const project = await loadProject(db, projectId)
  const schema = await loadSchema(db, project)
  const annotator = await loadAnnotators(db)
  const parseOf = await parseLoader(db, projectId)
  const allComments = await db
    .selectFrom('comments')
    .selectAll()
    .where('projectId', '=', projectId)
    .orderBy('at')
    .orderBy('id')
    .execute()
  const comments = groupBy(allComments, comment => comment.documentId)
  const newest = newestSince(schema)
  const { userId, now } = job.viewer
  // The filter passes over nothing for blindness, so that all that is withheld gets counted.
  const chosen = meetsFilter(project, schema, job, { ...job.viewer, unblinded: true })
  const withheld = job.blind === 'include' || job.by === userId ? sql<boolean>`false` : hidesWorkFrom(userId, now)
  const suggested = visibleDocuments(db, project).where(
    sql<boolean>`${chosen} and exists (select 1 from suggestions where "documentId" = documents.id)`,
  )
  const withSuggestions = job.content === 'everything' ? await countRows(suggested) : 0
  const blind = new Set((await visibleDocuments(db, project).select('id').where(withheld).execute()).map(row => row.id))
  const isFinal = (job.content ?? 'final') === 'final' && job.by === undefined
  let counts = { documents: 0, lines: 0, marks: 0 }
  const omitted = new Map<Omission, number>()
  const omit = (code: Omission, count: number) => omitted.set(code, (omitted.get(code) ?? 0) + count)

  /** A comment goes on the line that holds its annotation, or else on the document's first. */
  function commentsOn(documentId: string, lines: readonly Line[]) {
    const placed = (comments.get(documentId) ?? []).map(({ text, author, markId, markOwner }) => {
      const line = lines.find(({ owner, marks }) => owner === markOwner && marks.some(mark => mark.id === markId))
      return {
        line: line ?? lines[0],
        comment: { text: fromJson(text), author: annotator(author).name, mark: line && markId! },
      }
    })
    return (line: Line) => placed.filter(each => each.line === line).map(each => each.comment)
  }

  async function* records(): AsyncGenerator<DocumentRecord> {
    counts = { documents: 0, lines: 0, marks: 0 }
    omitted.clear()
    if (withSuggestions > 0) omit('export.suggestions', withSuggestions)
    for await (const document of scanDocuments(db, project, chosen)) {
      const held = blind.has(document.id) ? 'export.blind' : linesOf(schema, document, job)
      if (typeof held === 'string') {
        omit(held, 1)
        continue
      }
      const { lines, unfit } = fitted(schema, document, held)
      if (unfit > 0) omit('export.unfit', unfit)
      if (document.excluded || document.practice) omit('export.unmarked', 1)
      else if (isFinal && !document.gold && document.finished < document.wanted) omit('export.halfDone', 1)
      counts.documents++
      const commentsOf = commentsOn(document.id, lines)
      const parse = await parseOf(document.id)
      for (const line of lines) {
        const { owner, status, schemaRevision = newest } = line
        const marks = namedMarks(schema, line.marks)
        counts.lines++
        counts.marks += marks.length
        yield {
          id: document.name,
          text: document.text,
          meta: fromJson(document.meta),
          ...(owner === goldOwner ? { gold: true } : owner !== undefined && { annotator: annotator(owner).name }),
          status,
          marks,
          schemaRevision: schemaRevision < newest ? schemaRevision : undefined,
          comments: commentsOf(line),
          parse,
        }
      }
    }
  }
  const metaKeys = fileTypeOf(job.format).hasColumns
    ? await metaColumns(scanDocuments(db, project, sql`${chosen} and finished + gold > 0`))
    : []
  function summary(losses: readonly Problem[]): ExportSummary {
    const omissions = Array.from(omitted, ([code, count]): Problem => ({ code, values: { count } }))
    return { ...counts, leftOut: [...omissions, ...losses] }
  }
  return {
    project,
    chosen: sql<boolean>`(${chosen} and not ${withheld})`,
    options: { schema, offsets: job.offsets, metaKeys },
    records,
    summary,
  }
}
