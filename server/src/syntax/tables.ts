import type { Parse } from '#core'
import { type Json, ofDocument } from '../database/columns.ts'

export const syntaxMigration = [
  `create table parses (
    ${ofDocument}, "importId" text not null, "textRevision" integer not null, words text not null,
    primary key ("documentId", "importId"))`,
  'create index parses_by_import on parses ("importId")',
]

export interface SyntaxTables {
  /** Parses that users supplied. One counts once its import is done, and only for that revision of the text. */
  parses: { documentId: string; importId: string; textRevision: number; words: Json<Parse> }
}
