import type { Dictionary } from '#suggest'
import { type Json, ofProject } from '../database/columns.ts'

export const dictionaryMigration = [
  `create table dictionaries (
    id text primary key, ${ofProject}, name text not null, kind text not null, label text, revision integer not null,
    phrases integer not null, characters integer not null, preview text not null, entries text not null,
    unique ("projectId", name))`,
]

export interface DictionaryTables {
  dictionaries: {
    id: string
    projectId: string
    name: string
    kind: Dictionary['kind']
    label: string | null
    revision: number
    phrases: number
    characters: number
    preview: string
    /** Its phrases, or its one pattern. */
    entries: Json<readonly string[]>
  }
}
