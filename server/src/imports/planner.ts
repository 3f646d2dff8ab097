import * as z from 'zod'
import { type ImportOptions, limits, markShape } from '#api'
import { checkMarks, contentKey, emptySet, indexMarks, indexText, type Schema, type Sheet } from '#core'
import { type DocumentRecord, SchemaMapper } from '#formats'
import { drawsFor, placeDocument, signatureOf } from '#learning'
import { fail, ProblemError } from '#messages'
import { normalizeUsername } from '../accounts/users.ts'
import { toJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { goldOwner, importedOwner } from '../documents/owners.ts'
import { indexEntry } from '../documents/search.ts'
import { setColumns } from '../documents/sets.ts'
import { loadSchema } from '../projects/schema.ts'
import type { ProjectRecord } from '../projects/store.ts'
import { wantedFor } from '../queue/holds.ts'
import { newId } from '../secrets.ts'
import { digestOf, type KnownDocument, KnownDocuments } from './known.ts'
import type { Spool } from './spool.ts'

export interface ImportJob {
  readonly projectId: string
  readonly importId: string
  readonly userId: string
  readonly options: ImportOptions
  readonly now: number
}

/** `source` names the text that a sentence was cut from. */
export type IncomingRecord = DocumentRecord & { readonly source?: string }

const sampleCount = 5
const sampleLength = 300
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

function checkName(name: string | undefined) {
  if (name !== undefined && (name.length > limits.nameLength || /[\p{Cc}\p{Cs}]/u.test(name)))
    fail('import.badName', { limit: limits.nameLength })
}

/** Works out the rows that each record of an import adds to a project. */
export class Planner {
  readonly mapper: SchemaMapper
  readonly annotators = new Set<string>()
  readonly sample: string[] = []
  readonly duplicates = new Set<string>()
  readonly counts = { documents: 0, sets: 0, marks: 0, alreadyLabelled: 0 }
  /** The digests of the sheets that this import adds, by document and owner. */
  private readonly answers = new Map<string, string>()
  /** The digests of the texts in the file being read, by id. */
  private readonly idsInFile = new Map<string, string>()

  private constructor(
    private readonly job: ImportJob,
    private readonly project: ProjectRecord,
    readonly base: Schema,
    private readonly known: KnownDocuments,
    /** Each document's owners and digests of suggestions, from before this import. */
    private readonly present: Set<string>,
    private readonly userIds: ReadonlyMap<string, string>,
    private readonly spool: Spool,
  ) {
    this.mapper = new SchemaMapper(base, { newId })
  }

  static async create(db: Database, job: ImportJob, project: ProjectRecord, spool: Spool) {
    const sets = await db
      .selectFrom('sets')
      .select(['documentId', 'owner'])
      .where('projectId', '=', project.id)
      .where('revision', '>', 0)
      .execute()
    const suggestions = await db
      .selectFrom('suggestions')
      .innerJoin('imports', 'imports.id', 'importId')
      .select(['documentId', 'digest'])
      .where('projectId', '=', project.id)
      .execute()
    const members = await db.selectFrom('members').select('userId').where('projectId', '=', project.id).execute()
    const people = new Set([job.userId, ...members.map(member => member.userId), ...sets.map(set => set.owner)])
    const users = (await db.selectFrom('user').select(['id', 'username']).execute()).filter(user => people.has(user.id))
    return new Planner(
      job,
      project,
      await loadSchema(db, project),
      await KnownDocuments.load(db, project),
      new Set([...sets.map(row => row.documentId + row.owner), ...suggestions.map(row => row.documentId + row.digest)]),
      new Map(users.map(user => [user.username, user.id])),
      spool,
    )
  }

  beginFile() {
    this.idsInFile.clear()
  }

  /** Throws a problem, having added no rows, if the record cannot be imported. */
  async add(record: IncomingRecord) {
    const { id, text, annotator = this.job.options.annotator } = record
    checkName(id)
    checkName(annotator)
    const digest = digestOf(text)
    if (id !== undefined && (this.idsInFile.get(id) ?? digest) !== digest) fail('import.idReused', { id })
    const { length } = indexText(text)
    const marks = this.adopt(record.marks, length)
    const earlier = this.known.find(digest, id)
    const document = earlier ?? this.addDocument(record, digest, length)
    if (id !== undefined) this.idsInFile.set(id, digest)

    const asSuggestions = record.status === 'suggested' || this.job.options.labelsAs === 'suggestions'
    const owner = record.gold ? goldOwner : this.ownerNamed(annotator)
    const addedSet = !asSuggestions && this.addSet(document, owner, record, marks)
    if (addedSet && annotator !== undefined && !record.gold) this.annotators.add(annotator)
    if (asSuggestions) this.addSuggestions(document, marks)
    if (!document.isNew) this.duplicates.add(document.id)
    if (addedSet || !earlier) this.addComments(document, record, addedSet ? owner : null)
    await this.spool.added(text.length + 100 * marks.length)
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

  private addDocument({ id: givenId, text, meta, source }: IncomingRecord, digest: string, length: number) {
    const { project, known } = this
    const document = { id: newId(), isNew: true }
    const number = project.lastNumber + ++this.counts.documents
    const name = known.freeName(givenId ?? `d${number}`)
    known.add(document, digest, name, givenId ?? null)
    if (this.sample.length < sampleCount) this.sample.push(indexText(text).slice({ start: 0, end: sampleLength }))
    if (this.job.options.preview) return document

    const signature = signatureOf(text)
    const draws = drawsFor(digest)
    const { documents, texts, search } = this.spool.batch
    documents.push({
      id: document.id,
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
    const content = { signature: toJson(signature), meta: toJson(meta), text: toJson(text) }
    texts.push({ documentId: document.id, digest, givenId: givenId ?? null, source: source ?? null, ...content })
    search.push({ number, terms: indexEntry(text) })
    return document
  }

  /** Work that the project has already is never replaced. */
  private addSet(document: KnownDocument, owner: string, { status }: IncomingRecord, marks: Sheet): boolean {
    if (status === 'unlabelled' || status === 'suggested') return false
    const key = document.id + owner
    if (this.present.has(key)) {
      this.counts.alreadyLabelled++
      return false
    }
    if (document.outdated) fail('import.textCorrected')
    const digest = sheetDigest(this.mapper.schema, marks)
    if (this.answers.has(key)) return this.answers.get(key) === digest ? false : fail('import.twoAnswers')
    this.answers.set(key, digest)

    this.spool.batch[document.isNew ? 'sets' : 'stagedSets'].push({
      ...setColumns({ ...emptySet, revision: 1, status, marks }),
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

  private addSuggestions(document: KnownDocument, marks: Sheet) {
    const digest = sheetDigest(this.mapper.schema, marks)
    if (marks.length === 0 || this.present.has(document.id + digest)) return
    if (document.outdated) fail('import.textCorrected')
    this.present.add(document.id + digest)
    this.spool.batch.suggestions.push({
      documentId: document.id,
      digest,
      importId: this.job.importId,
      marks: toJson(marks),
    })
    this.count(marks)
  }

  private addComments(document: KnownDocument, { comments = [] }: IncomingRecord, markOwner: string | null) {
    for (const { text, author, mark } of document.isNew ? comments : []) {
      const id = newId()
      const about = mark !== undefined && markOwner !== null ? { markId: mark, markOwner } : {}
      const place = { id, threadId: id, projectId: this.project.id, documentId: document.id, ...about }
      this.spool.batch.comments.push({
        ...place,
        author: this.ownerNamed(author),
        flagged: 0,
        at: this.job.now,
        text: toJson(text),
      })
    }
  }

  private count(marks: Sheet) {
    this.counts.sets++
    this.counts.marks += marks.length
  }
}
