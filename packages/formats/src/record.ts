import type { LabelId, LabelKind, MarkId, Parse, Schema, SetStatus, Sheet } from '#core'
import type { Place, Problem } from '#messages'

/** An `unlabelled` record is a bare document; a `suggested` one holds a model's or an import's proposals. */
export type RecordStatus = SetStatus | 'suggested' | 'unlabelled'

export interface RecordComment {
  readonly text: string
  readonly author?: string
  /** The annotation that it is about, if it is not about the whole document. */
  readonly mark?: MarkId
}

/** One document with one annotator's marks. Records with the same `id` are the same document. */
export interface DocumentRecord extends Place {
  readonly id?: string
  readonly text: string
  readonly meta: Readonly<Record<string, unknown>>
  readonly annotator?: string
  /** The marks are the adjudicated answer. */
  readonly gold?: boolean
  readonly status: RecordStatus
  /** Valid for the text and free of repeats. Their label ids are made from names, by `nameId`. */
  readonly marks: Sheet
  /** The revision of the accompanying schema file at which it was finished. Later labels are unknown here. */
  readonly schemaRevision?: number
  readonly comments?: readonly RecordComment[]
  /** Sound for the text. It belongs to the document, so any of a document's records may carry it. */
  readonly parse?: Parse
  /** For a sentence that was cut from a longer text, a key that all of that text's sentences share. */
  readonly source?: string
}

export const nameId = (kind: LabelKind, name: string): LabelId => `${kind}:${name.trim()}`

export const nameOf = (id: LabelId) => id.slice(id.indexOf(':') + 1)

/**
 * What reading yields, in order.
 * - `problem`: a line or a file was left out. The import stops unless the user chooses to skip what is reported.
 * - `note`: something that the user should know but that needs no decision, such as a mistake in a published corpus.
 * - `schema`: what the input declares about its labels, with ids made by `nameId`.
 * - `file`: reading of a file begins. `columns` are the columns or keys that could hold its text.
 */
export type ReadItem =
  | { readonly kind: 'record'; readonly record: DocumentRecord }
  | { readonly kind: 'problem' | 'note'; readonly problem: Problem }
  | { readonly kind: 'schema'; readonly schema: Schema }
  | {
      readonly kind: 'file'
      readonly file: string
      readonly format: string
      readonly encoding?: string
      readonly columns?: readonly string[]
    }
