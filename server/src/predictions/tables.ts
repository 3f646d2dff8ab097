import type { DisputedAnnotation, ModelJob } from '#api'
import type { Sheet } from '#core'
import type { Problem } from '#messages'
import { type Flag, type Json, ofDocument, ofProject } from '../database/columns.ts'

export const predictionsMigration = [
  `create table "modelJobs" (
    id text not null unique, ${ofProject}, kind text not null, state text not null, "runId" text,
    replaces integer not null, "lastNumber" integer not null, done integer not null, total integer not null,
    "startedAt" bigint not null, "steppedAt" bigint not null, failure text, primary key ("projectId", kind))`,
  `create table predictions (
    ${ofDocument} primary key, "textRevision" integer not null, model integer not null, "editId" text,
    marks text not null, previous text)`,
  'create index predictions_by_edit on predictions ("editId") where "editId" is not null',
  `create table disputes (
    ${ofDocument}, key text not null, "projectId" text not null, "textRevision" integer not null,
    doubt double precision not null, confirmed integer not null, finding text not null, primary key ("documentId", key))`,
  'create index disputes_by_project on disputes ("projectId")',
  `create table aliases (id text primary key, ${ofProject}, name text not null, aliases text not null)`,
  'create index aliases_by_project on aliases ("projectId")',
]

export interface PredictionsTables {
  modelJobs: {
    id: string
    projectId: string
    kind: 'predict' | 'dispute'
    state: ModelJob['state']
    /** The run whose checkpoint predicts. */
    runId: string | null
    /** Documents that have predictions get new ones. */
    replaces: Flag
    /** Of the last document that was predicted. */
    lastNumber: number
    done: number
    total: number
    startedAt: number
    /** Projects take turns by this. */
    steppedAt: number
    failure: Json<Problem> | null
  }
  predictions: {
    documentId: string
    /** They hold only while this is the document's. */
    textRevision: number
    /** The number of the run that made them. */
    model: number
    marks: Json<Sheet>
    /** The last edit, and the marks before it. */
    editId: string | null
    previous: Json<Sheet> | null
  }
  disputes: {
    documentId: string
    /** The annotation's `contentKey`. */
    key: string
    projectId: string
    textRevision: number
    doubt: number
    /** A reviewer says that the annotation is right. */
    confirmed: Flag
    finding: Json<Pick<DisputedAnnotation, 'own' | 'rival' | 'excerpt'>>
  }
  aliases: { id: string; projectId: string; name: Json<string>; aliases: Json<string[]> }
}
