import * as z from 'zod'
import { type ImportOptions, type ImportReport, limits, markShape } from '#api'
import {
  type AnnotationSet,
  checkMarks,
  contentKey,
  emptySet,
  indexMarks,
  indexText,
  type Parse,
  type Schema,
  type Sheet,
} from '#core'
import { type DocumentRecord, SchemaMapper } from '#formats'
import { drawsFor, placeDocument, signatureOf } from '#learning'
import { fail, ProblemError } from '#messages'
import { normalizeUsername } from '../accounts/users.ts'
import { fromJson, toJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { goldOwner, importedOwner } from '../documents/owners.ts'
import { indexEntry } from '../documents/search.ts'
import { setColumns } from '../documents/sets.ts'
import { loadText } from '../documents/work.ts'
import { loadSchema } from '../projects/schema.ts'
import type { ProjectRecord } from '../projects/store.ts'
import { wantedFor } from '../queue/holds.ts'
import { newId } from '../secrets.ts'
import { loadParse } from '../syntax/store.ts'
import { CompactMap } from './compact-map.ts'
import { revisionAfter } from './dating.ts'
import { digestOf, KnownDocuments } from './known.ts'
import { sampleOf } from './sample.ts'
import type { Spool } from './spool.ts'

export interface ImportJob {
  readonly projectId: string
  readonly importId: string
  readonly userId: string
  readonly options: ImportOptions
  readonly now: number
}

const sampleCount = 5
const sheetShape = z.array(markShape).max(limits.marksPerDocument)

/** Equal for two sheets that say the same, whatever their ids. */
function sheetDigest(schema: Schema, marks: Sheet): string {
  const index = indexMarks(marks)
  return digestOf(
    marks
      .map(mark => contentKey(schema, mark, index))
      .sort()
      .join(),
  )
}

/** Enough of a digest to tell whether two things under one key differ, as a value for a `CompactMap`. */
const shortened = (digest: string) => Number.parseInt(digest.slice(0, 7), 16) + 1

/** The document that a record's labels go on. */
interface Target {
  readonly id: string
  /** It comes from this import. */
  readonly isNew: boolean
  /** Its text has been corrected since the record's was written, so the record's offsets no longer fit. */
  readonly outdated: boolean
  readonly textRevision: number
  /** The owners of its sets and the digests of its suggestions, from before this import. */
  readonly present: readonly string[]
}

function checkName(name: string | undefined) {
  if (name !== undefined && (name.length > limits.nameLength || /[\p{Cc}\p{Cs}]/u.test(name)))
    fail('import.badName', { limit: limits.nameLength })
}

/** Works out the rows that each record of an import adds to a project, in a few hundred bytes of memory for each. */
export class Planner {
  readonly mapper: SchemaMapper
  readonly annotators = new Set<string>()
  readonly sample: ImportReport['sample'] = []
  readonly counts = { documents: 0, duplicates: 0, sets: 0, marks: 0, parses: 0, alreadyLabelled: 0 }
  /** Which of the project's earlier documents have come again, by number. */
  private readonly repeated: Uint8Array
  /** The sheets that this import adds, by document and owner. */
  private readonly answers = new CompactMap()
  /** The texts, by file and id. */
  private readonly idsInFiles = new CompactMap()
  private commentCount = 0

  private constructor(
    private readonly db: Database,
    private readonly job: ImportJob,
    private readonly project: ProjectRecord,
    readonly base: Schema,
    private readonly known: KnownDocuments,
    private readonly userIds: ReadonlyMap<string, string>,
    private readonly spool: Spool,
  ) {
    this.mapper = new SchemaMapper(base, { newId })
    this.repeated = new Uint8Array(project.lastNumber + 1)
  }

  static async create(db: Database, job: ImportJob, project: ProjectRecord, spool: Spool) {
    const involved = db
      .selectFrom('members')
      .select('userId as id')
      .where('projectId', '=', project.id)
      .union(db.selectFrom('sets').select('owner as id').where('projectId', '=', project.id))
    const users = await db
      .selectFrom('user')
      .select(['id', 'username'])
      .where(eb => eb('id', 'in', involved).or('id', '=', job.userId))
      .execute()
    const userIds = new Map(users.map(user => [user.username, user.id]))
    return new Planner(
      db,
      job,
      project,
      await loadSchema(db, project),
      await KnownDocuments.load(db, project),
      userIds,
      spool,
    )
  }

  /** Throws a problem, having added no rows, if the record cannot be imported. */
  async add(record: DocumentRecord) {
    const { labelsAs } = this.job.options
    const { id, text, annotator = this.job.options.annotator } = record
    checkName(id)
    checkName(annotator)
    const digest = digestOf(text)
    const idKey = `${record.file}\n${id}`
    if (id !== undefined && (this.idsInFiles.get(idKey) ?? shortened(digest)) !== shortened(digest))
      fail('import.idReused', { id })
    const { length } = indexText(text)
    const marks = this.adopt(record.marks, length)
    const earlier = this.known.find(digest, id)
    const number = earlier ?? this.addDocument(record, digest, length)
    if (id !== undefined) this.idsInFiles.set(idKey, shortened(digest))
    if (this.repeated[number] === 0) this.counts.duplicates += ++this.repeated[number]

    let owner: string | null = null
    if (record.status === 'suggested' || (labelsAs === 'suggestions' && marks.length > 0))
      this.addSuggestions(await this.target(number, text), marks)
    else if (record.status !== 'unlabelled' && labelsAs !== 'suggestions') {
      const wanted = record.gold || labelsAs === 'gold' ? goldOwner : this.ownerNamed(annotator)
      const schemaRevision =
        record.schemaRevision === undefined ? null : revisionAfter(this.base, record.schemaRevision)
      const set = { ...emptySet, revision: 1, status: record.status, marks, schemaRevision }
      if (this.addSet(await this.target(number, text), wanted, set)) owner = wanted
    }
    if (record.parse) await this.addParse(await this.target(number, text), record.parse)
    if (owner !== null && owner !== goldOwner && annotator !== undefined) this.annotators.add(annotator)
    if (!earlier || (owner !== null && number > this.project.lastNumber)) this.addComments(number, record, owner)
    if (!earlier && this.sample.length < sampleCount) this.sample.push(sampleOf(id ?? `d${number}`, record, marks))
    await this.spool.added(text.length + 100 * (marks.length + (record.parse?.length ?? 0)))
  }

  private idOf(number: number) {
    return `${this.job.importId}${number.toString(36).padStart(5, '0')}`
  }

  private async target(number: number, text: string): Promise<Target> {
    if (number > this.project.lastNumber)
      return { id: this.idOf(number), isNew: true, outdated: false, textRevision: 0, present: [] }
    const { db } = this
    const { id, textRevision } = await db
      .selectFrom('documents')
      .select(['id', 'textRevision'])
      .where('projectId', '=', this.project.id)
      .where('number', '=', number)
      .executeTakeFirstOrThrow()
    const present = await db
      .selectFrom('sets')
      .select('owner as key')
      .where('documentId', '=', id)
      .where('revision', '>', 0)
      .unionAll(db.selectFrom('suggestions').select('digest as key').where('documentId', '=', id))
      .execute()
    const outdated = textRevision > 0 && fromJson((await loadText(db, id)).text) !== text
    return { id, isNew: false, outdated, textRevision, present: present.map(row => row.key) }
  }

  /** The name of someone in the project stands for that person. */
  private ownerNamed(name: string | undefined): string {
    return name === undefined ? this.job.userId : (this.userIds.get(normalizeUsername(name)) ?? importedOwner(name))
  }

  private adopt(named: Sheet, textLength: number): Sheet {
    if (named.length === 0) return named
    const marks = this.mapper.adopt(named)
    const { error } = sheetShape.safeParse(marks)
    if (error) fail('request.invalid', { reason: z.prettifyError(error).slice(0, 300) })
    const forbidden = checkMarks({ schema: this.mapper.schema, textLength }, marks)
    if (forbidden) throw new ProblemError(forbidden)
    return marks
  }

  /** Gives its number. */
  private addDocument({ id: givenId, text, meta, source }: DocumentRecord, digest: string, length: number): number {
    const { project, known } = this
    const number = project.lastNumber + ++this.counts.documents
    const name = known.freeName(givenId ?? `d${number}`)
    known.add(number, digest, name, givenId ?? null)
    if (this.job.options.preview) return number

    const [id, signature, draws] = [this.idOf(number), signatureOf(text), drawsFor(digest)]
    const { documents, texts, search } = this.spool.batch
    documents.push({
      id,
      projectId: project.id,
      number,
      name,
      length,
      importId: this.job.importId,
      split: placeDocument(known.nearDuplicates, signature, source ? drawsFor(source).split : draws.split),
      orderDraw: draws.order,
      overlapDraw: draws.overlap,
      wanted: wantedFor(project, draws.overlap),
      finished: 0,
      gold: 0,
    })
    const content = { signature: Buffer.from(signature).toString('base64'), meta: toJson(meta), text: toJson(text) }
    texts.push({ documentId: id, digest, givenId: givenId ?? null, source: source ?? null, ...content })
    search.push({ number, terms: indexEntry(text) })
    return number
  }

  /** Work that the project has already is never replaced. */
  private addSet(document: Target, owner: string, set: AnnotationSet): boolean {
    const { marks } = set
    if (document.present.includes(owner)) {
      this.counts.alreadyLabelled++
      return false
    }
    if (document.outdated) fail('import.textCorrected')
    const answer = shortened(sheetDigest(this.mapper.schema, marks))
    const earlier = this.answers.get(document.id + owner)
    if (earlier) return earlier === answer ? false : fail('import.twoAnswers')
    this.answers.set(document.id + owner, answer)

    this.spool.batch[document.isNew ? 'sets' : 'stagedSets'].push({
      ...setColumns(set),
      documentId: document.id,
      owner,
      projectId: this.project.id,
      heldUntil: 0,
      takenAt: 0,
      updatedAt: 0,
    })
    this.count(marks)
    return true
  }

  private addSuggestions(document: Target, marks: Sheet) {
    const digest = sheetDigest(this.mapper.schema, marks)
    if (marks.length === 0 || document.present.includes(digest) || this.answers.get(document.id + digest)) return
    if (document.outdated) fail('import.textCorrected')
    this.answers.set(document.id + digest, 1)
    this.spool.batch.suggestions.push({
      documentId: document.id,
      digest,
      importId: this.job.importId,
      marks: toJson(marks),
    })
    this.count(marks)
  }

  /** A document's first parse in an import replaces any that it has, unless its text has changed since. */
  private async addParse({ id: documentId, isNew, outdated, textRevision }: Target, parse: Parse) {
    const key = `${documentId} parse`
    if (outdated || parse.length === 0 || this.answers.get(key)) return
    this.answers.set(key, 1)
    const words = toJson(parse)
    if (!isNew && words === toJson(await loadParse(this.db, documentId))) return
    this.spool.batch.parses.push({ documentId, importId: this.job.importId, textRevision, words })
    this.counts.parses++
  }

  private addComments(number: number, { comments = [] }: DocumentRecord, markOwner: string | null) {
    for (const { text, author, mark } of comments) {
      const id = newId()
      const about = mark !== undefined && markOwner !== null ? { markId: mark, markOwner } : {}
      const place = { id, threadId: id, projectId: this.project.id, documentId: this.idOf(number), ...about }
      // A millisecond apart, so that they keep their order.
      const at = this.job.now + this.commentCount++
      this.spool.batch.comments.push({ ...place, author: this.ownerNamed(author), flagged: 0, at, text: toJson(text) })
    }
  }

  private count(marks: Sheet) {
    this.counts.sets++
    this.counts.marks += marks.length
  }
}
