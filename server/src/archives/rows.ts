import * as z from 'zod'
import {
  changeShape,
  modelChoice,
  problemShape,
  projectSettings,
  schemaShape,
  setShape,
  sheetShape,
  textLanguage,
} from '#api'
import type { NewRow, Tables } from '../database/tables.ts'
import { dictionaryRows } from '../dictionaries/archive.ts'
import { labRows } from '../lab/archive.ts'
import { predictionsRows } from '../predictions/archive.ts'
import { syntaxRows } from '../syntax/archive.ts'
import { flag, hash, int, json, object, real, text } from './columns.ts'

/**
 * An archive is gzipped JSON lines: a header, batches of rows, pieces of files, and an end. Its rows name people as
 * imported work does, so it holds no account. Raise the version whenever these shapes change, and let a
 * new column be absent, as it is in earlier archives.
 */
export const archiveVersion = 2

const setFields = (setShape as unknown as z.ZodObject).shape

export const headerShape = z.object({
  /** Those whose names are usernames. */
  people: z.array(text),
  project: z.object({
    name: text,
    description: text,
    language: textLanguage,
    settings: json(projectSettings),
    guidelines: json(text),
    lastNumber: int,
    deletedDocuments: int,
    schemaRevision: int,
    workRevision: int,
    checkpointId: text.nullable(),
    createdAt: int,
  }),
})
export type Header = z.infer<typeof headerShape>

/** The columns that travel, in an order in which each table's rows can be inserted. */
export const rowShapes = {
  schemas: z.object({ projectId: text, revision: int, schema: json(schemaShape) }),
  imports: z.object({
    id: text,
    projectId: text,
    state: z.literal('done'),
    createdAt: int,
    files: int,
    bytes: int,
    firstFile: text.nullable(),
    report: object.nullable(),
  }),
  documents: z.object({
    id: text,
    projectId: text,
    importId: text,
    number: int.positive(),
    name: text,
    length: int,
    split: z.enum(['train', 'heldOut', 'neither']),
    orderDraw: real,
    overlapDraw: real,
    wanted: int,
    wantedByHand: int,
    finished: int,
    gold: flag,
    excluded: flag,
    practice: flag,
    learned: flag,
    uncertainty: real.nullable(),
    scoredBy: int,
    textRevision: int,
  }),
  texts: z.object({
    documentId: text,
    digest: text,
    givenId: text.nullable(),
    source: text.nullable(),
    signature: text.length(64),
    meta: object,
    text: json(text),
  }),
  corrections: z.object({
    documentId: text,
    revision: int,
    userId: text,
    at: int,
    correction: json(z.object({ start: int, end: int, insert: text })),
  }),
  sets: z.object({
    documentId: text,
    owner: text,
    projectId: text,
    revision: int,
    status: z.enum(['open', 'finished', 'skipped']),
    schemaRevision: int.nullable(),
    assisted: flag.nullable(),
    takenAt: int,
    updatedAt: int,
    activeMs: int,
    verdicts: json(setFields.verdicts),
    marks: json(sheetShape),
  }),
  suggestions: z.object({ documentId: text, digest: text, importId: text, marks: json(sheetShape) }),
  changes: z.object({
    documentId: text,
    owner: text,
    id: text,
    revision: int,
    textRevision: int,
    userId: text,
    at: int,
    change: json(changeShape),
  }),
  comments: z.object({
    id: text,
    projectId: text,
    documentId: text,
    threadId: text,
    author: text,
    markId: text.nullable(),
    markOwner: text.nullable(),
    flagged: flag,
    resolved: flag,
    at: int,
    text: json(text),
  }),
  runs: z.object({
    id: text,
    projectId: text,
    number: int,
    mode: z.enum(['quick', 'full', 'lab']),
    state: z.enum(['published', 'rejected', 'finished', 'failed', 'cancelled']),
    createdAt: int,
    startedAt: int.nullable(),
    endedAt: int,
    worker: text.nullable(),
    device: text.nullable(),
    workRevision: int,
    encoder: object,
    model: json(modelChoice).nullish(),
    origin: text.nullish(),
    chosenAt: int.nullish(),
    trainDocuments: int.nullable(),
    heldOutDocuments: int.nullable(),
    scores: text.nullable(),
    failure: json(problemShape).nullable(),
    losses: json(z.array(z.object({ step: int, loss: real }))),
    manifest: object.nullable(),
  }),
  partUses: z.object({ runId: text, hash }),
  releases: z.object({ id: text, projectId: text, name: text, createdAt: int, hash, bytes: int, summary: object }),
  ...dictionaryRows,
  ...labRows,
  ...predictionsRows,
  ...syntaxRows,
} satisfies { [Table in keyof Tables]?: z.ZodType<Partial<Record<keyof NewRow<Table>, unknown>>> }

export type ArchivedTable = keyof typeof rowShapes
export type ArchivedRow = Record<string, string | number | null>

/** The columns that name a person. */
export const personColumns = ['owner', 'userId', 'author', 'markOwner']

export const lineShape = z.union([
  z.object({ table: z.enum(Object.keys(rowShapes) as ArchivedTable[]), rows: z.array(z.unknown()) }),
  z.object({ file: hash, base64: text, last: z.boolean() }),
  z.object({ end: z.literal(true) }),
])
