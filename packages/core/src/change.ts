import { applyEdits, type Edit, invertEdits, type Outcome } from './edits.ts'
import type { Sheet } from './marks.ts'
import type { SheetContext } from './validate.ts'

/** Only a `finished` set trains a model, is scored for agreement, or means "nothing here". */
export type SetStatus = 'open' | 'finished' | 'skipped'

export type Verdict = 'accepted' | 'corrected' | 'rejected'

/** One annotator's work on one document, or its adjudicated gold. */
export interface AnnotationSet {
  /** How many changes it has taken. */
  readonly revision: number
  readonly status: SetStatus
  readonly marks: Sheet
  /** The annotator's answers to suggestions, by `contentKey`, so that they outlast a retrain. */
  readonly verdicts: Readonly<Record<string, Verdict>>
  /** The schema revision that the annotator saw on finishing. Labels added since are unknown here. */
  readonly schemaRevision: number | null
}

export const emptySet: AnnotationSet = { revision: 0, status: 'open', marks: [], verdicts: {}, schemaRevision: null }

/** What one gesture does to a set. */
export interface Gesture {
  readonly edits?: readonly Edit[]
  /** `null` withdraws a verdict. */
  readonly verdicts?: Readonly<Record<string, Verdict | null>>
  readonly status?: SetStatus
}

/** A gesture as it is sent and logged. The server adds the user, and applies each `id` once. */
export interface Change extends Gesture {
  readonly id: string
  /** The set's revision when the gesture was made. A stale one is no fault: each edit detects its own conflict. */
  readonly baseRevision: number
  /** The schema revision that the annotator saw. */
  readonly schemaRevision: number
}

/** The one function that changes a set, in the browser and on the server. */
export function applyChange(
  context: SheetContext,
  set: AnnotationSet,
  change: Change,
): Outcome<{ set: AnnotationSet }> {
  const edited = change.edits?.length ? applyEdits(context, set.marks, change.edits) : undefined
  if (edited && !edited.ok) return edited
  const verdicts = Object.entries({ ...set.verdicts, ...change.verdicts }).filter(
    (entry): entry is [string, Verdict] => entry[1] !== null,
  )
  const seen = Math.min(change.schemaRevision, context.schema.revision)
  return {
    ok: true,
    set: {
      revision: set.revision + 1,
      status: change.status ?? set.status,
      marks: edited?.sheet ?? set.marks,
      verdicts: Object.fromEntries(verdicts),
      schemaRevision: change.status === 'finished' ? seen : set.schemaRevision,
    },
  }
}

/** The gesture that undoes `gesture`, given the set as it was before it. */
export const invertGesture = (before: AnnotationSet, { edits, verdicts, status }: Gesture): Gesture => ({
  edits: edits && invertEdits(edits),
  verdicts: verdicts && Object.fromEntries(Object.keys(verdicts).map(key => [key, before.verdicts[key] ?? null])),
  status: status && before.status,
})
