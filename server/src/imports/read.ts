import { join } from 'node:path'
import { type ImportReport, limits, schemaShape } from '#api'
import { isNode, type Schema } from '#core'
import { Cleaner, type DocumentRecord, fileSource, nameOf, type ReadOptions, readCorpus, type Source } from '#formats'
import { fail, type Problem, ProblemError, problem } from '#messages'
import type { Database } from '../database/tables.ts'
import { loadProject } from '../projects/store.ts'
import { datedAsDeclared } from './dating.ts'
import { type ImportJob, Planner } from './planner.ts'
import { Spool } from './spool.ts'

export interface Plan {
  readonly report: ImportReport
  /** The revision of the project's schema that the report's extends, if the files need more labels. */
  readonly extending?: number
}

const progressInterval = 300

/** In the order that a file manager shows, and without the hidden files that come along with a folder. */
async function uploadedSources(db: Database, importId: string, folder: string): Promise<Source[]> {
  const uploads = await db.selectFrom('uploads').selectAll().where('importId', '=', importId).execute()
  const { compare } = new Intl.Collator('en', { numeric: true })
  return (
    uploads
      .filter(({ name }) => !/(?:^|\/)(?:\.[^./]|__MACOSX\/|Thumbs\.db$|desktop\.ini$)/.test(name))
      .sort((a, b) => compare(a.name, b.name))
      // A name with a path came along in a folder, and was not chosen by itself.
      .map(({ id, name, bytes }) => ({ ...fileSource(join(folder, id), bytes, name), incidental: name.includes('/') }))
  )
}

/** Counts the bytes read from sources, each of which may be opened several times. */
function metered(sources: readonly Source[]) {
  const meter = { done: 0, total: sources.reduce((sum, source) => sum + source.size, 0) }
  const counted = sources.map(source => {
    let furthest = 0
    async function* open() {
      let position = 0
      for await (const chunk of source.open()) {
        position += chunk.length
        meter.done += Math.max(0, position - furthest)
        furthest = Math.max(furthest, position)
        yield chunk
      }
    }
    return { ...source, open }
  })
  return { meter, counted }
}

const remember = (names: Set<string>, name: string) => names.size < limits.listedProblems && names.add(name)

/** Counts every problem and keeps the first. */
class ProblemList {
  readonly listed: Problem[] = []
  count = 0

  add(found: Problem) {
    if (this.count++ < limits.listedProblems) this.listed.push(found)
  }
}

/** Reads an import's files into a spool of rows. Gives its progress now and then, and at last the plan. */
export async function* readImport(db: Database, job: ImportJob & { folder: string; spoolFile: string }) {
  const spool = await Spool.create(job.spoolFile)
  const planner = await Planner.create(db, job, await loadProject(db, job.projectId), spool)
  const { meter, counted } = metered(await uploadedSources(db, job.importId, job.folder))
  const [problems, notes] = [new ProblemList(), new ProblemList()]
  const [formats, encodings] = [new Set<string>(), new Set<string>()]
  const [spanLabels, columns] = [new Set<string>(), new Set<string>()]
  const declared: Schema[] = []
  const cleaner = new Cleaner(job.options)
  let reportedAt = performance.now()

  async function take(whole: DocumentRecord) {
    for (const mark of whole.marks) if (isNode(mark)) remember(spanLabels, nameOf(mark.label))
    for (const key in whole.meta) remember(columns, key)
    try {
      for (const record of cleaner.clean(whole)) await planner.add(record)
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error
      problems.add({ ...error.problem, file: whole.file, line: whole.line })
    }
  }

  for await (const item of readCorpus(counted, job.options as ReadOptions)) {
    if (item.kind === 'record') await take(item.record)
    else if (item.kind === 'schema') {
      planner.mapper.declare(item.schema)
      if (item.schema.revision > 0) declared.push(item.schema)
    } else if (item.kind !== 'file') (item.kind === 'note' ? notes : problems).add(item.problem)
    else {
      formats.add(item.format)
      if (item.encoding) encodings.add(item.encoding)
    }
    if (performance.now() - reportedAt < progressInterval) continue
    yield { progress: meter }
    reportedAt = performance.now()
  }
  await spool.flush()

  const {
    base,
    mapper,
    counts: { alreadyLabelled, ...counts },
  } = planner
  const schema = datedAsDeclared(base, mapper.schema, declared)
  if (!schemaShape.safeParse(schema).success)
    fail('import.schemaTooLarge', { labels: limits.labels, length: limits.nameLength })
  if (alreadyLabelled > 0) notes.add(problem('import.alreadyLabelled', { count: alreadyLabelled }))
  const report = {
    ...counts,

    annotators: [...planner.annotators].sort().slice(0, limits.listedProblems),
    newLabels: schema.labels.filter(label => label.since > base.revision).map(label => label.name),
    cleanUp: cleaner.counts,
    sample: planner.sample,
    schema,
    spanLabels: [...spanLabels],
    columns: [...columns],
    problemCount: problems.count,
    problems: problems.listed,
    noteCount: notes.count,
    notes: notes.listed,
    formats: [...formats],
    encodings: [...encodings],
  }
  const plan: Plan = { report, extending: schema === base ? undefined : base.revision }
  yield { plan }
}
