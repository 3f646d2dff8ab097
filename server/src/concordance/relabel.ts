import type { MarkAddress } from '#api'
import { applyEdits, currentId, type Edit, replacement } from '#core'
import { type Problem, ProblemError, problem } from '#messages'
import { applyGesture, type Writing } from '../changes/apply.ts'
import { fromJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { findSet, saveSet } from '../documents/sets.ts'

export type Relabelling = MarkAddress & { readonly to: string }

/** The edits that the schema allows, so that one annotation which cannot change holds up no other. */
function plan({ schema, document, row }: Writing, wanted: readonly Relabelling[]) {
  let sheet = fromJson(row.marks)
  const edits: Edit[] = []
  const refusals = wanted.map(({ markId, label, to }): Problem | null => {
    const mark = sheet.find(each => each.id === markId)
    if (!mark || currentId(schema, mark.label) !== currentId(schema, label)) return problem('edit.conflict')
    const edit = replacement(mark, { ...mark, label: to, origin: mark.origin && { ...mark.origin, edited: true } })
    const outcome = applyEdits({ schema, textLength: document.length }, sheet, [edit])
    if (!outcome.ok) return outcome.problem
    sheet = outcome.sheet
    edits.push(edit)
    return null
  })
  return { edits, refusals }
}

/** Relabels annotations of one set, as one change in its history. Gives, for each, why it was left as it was. */
export async function relabelSet(tx: Database, writing: Writing, wanted: readonly Relabelling[]) {
  const { row } = writing
  const { edits, refusals } = plan(writing, wanted)
  if (edits.length === 0) return refusals
  const outcome = await applyGesture(tx, writing, { edits })
  if (!outcome.ok) throw new ProblemError(outcome.problem)
  // This was not its owner at work: the set keeps the day that it was finished on, and its hold.
  const stored = (await findSet(tx, row.documentId, row.owner))!
  await saveSet(tx, { ...stored, updatedAt: row.updatedAt, heldUntil: row.heldUntil })
  return refusals
}
