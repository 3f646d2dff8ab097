import type { Sheet } from '#core'
import type { Problem } from '#messages'
import { type Flag, type Json, ofDocument, ofProject } from '../database/columns.ts'

export const llmMigration = [
  `create table "languageModels" (
    ${ofProject} primary key, url text not null, model text not null, key text, enabled integer not null,
    version text not null, failures integer not null, "retryAt" bigint not null, failure text)`,
  `create table drafts (
    ${ofDocument} primary key, ${ofProject}, stamp text not null, failure text, marks text not null)`,
  'create index drafts_by_project on drafts ("projectId")',
]

/** Neither table is archived: one holds a key, and a restored project must send nothing until someone says so. */
export interface LlmTables {
  languageModels: {
    projectId: string
    url: string
    model: string
    key: string | null
    enabled: Flag
    /** New whenever the address or the model changes. */
    version: string
    /** In a row. */
    failures: number
    retryAt: number
    failure: Json<Problem> | null
  }
  /** A language model's suggestions for a document, which all of its annotators share. */
  drafts: {
    documentId: string
    projectId: string
    /** The endpoint, schema and text that it was made for. */
    stamp: string
    failure: Json<Problem> | null
    marks: Json<Sheet>
  }
}
