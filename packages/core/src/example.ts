import type { Sheet } from './marks.ts'
import type { Parse } from './parse.ts'

/** A finished document, as training and scoring see it. Its marks are valid and use today's labels. */
export interface Example {
  readonly id: string
  readonly text: string
  readonly marks: Sheet
  /** Ids of those `marks` that annotators disagree on: they count as neither right nor wrong. */
  readonly disputed?: readonly string[]
  /** Labels added after this revision are unknown here (see `isKnownAt`). Absent means that all are known. */
  readonly schemaRevision?: number
  /** Supplied with the document. Without it, a model that needs syntax parses the text itself. */
  readonly parse?: Parse
}
