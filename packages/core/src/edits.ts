import { type Problem, problem } from '#messages'
import { currentSheet, dependenciesOf, indexMarks, type Mark, type MarkId, marksOf, type Sheet } from './marks.ts'
import { currentId, type Schema } from './schema.ts'
import { checkCounts, checkMarks, checkStructure, type SheetContext } from './validate.ts'

/** Adds, replaces or removes one mark. It applies only while the mark still equals `before`. */
export interface Edit {
  readonly id: MarkId
  readonly before: Mark | null
  readonly after: Mark | null
}

export type Outcome<Value> = ({ readonly ok: true } & Value) | { readonly ok: false; readonly problem: Problem }

export const addition = (mark: Mark): Edit => ({ id: mark.id, before: null, after: mark })

export const replacement = (before: Mark, after: Mark): Edit => ({ id: before.id, before, after })

/** Removes marks together with the arguments and relations that rest on them. */
export function removal(sheet: Sheet, ids: Iterable<MarkId>): Edit[] {
  const doomed = new Set(ids)
  return sheet
    .filter(mark => doomed.has(mark.id) || dependenciesOf(mark).some(id => doomed.has(id)))
    .map(mark => ({ id: mark.id, before: mark, after: null }))
}

export const invertEdits = (edits: readonly Edit[]): Edit[] =>
  edits.toReversed().map(({ id, before, after }) => ({ id, before: after, after: before }))

/** Equality of JSON values, in which an undefined property is an absent one. */
function sameJson(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b
  return Object.keys({ ...a, ...b }).every(key => sameJson(Reflect.get(a, key), Reflect.get(b, key)))
}

function sameMark(schema: Schema, a: Mark | null, b: Mark | null): boolean {
  const today = (mark: Mark | null) => mark && { ...mark, label: currentId(schema, mark.label) }
  return a === b || sameJson(today(a), today(b))
}

/** The edits that turn one sheet into another. */
export function editsBetween(schema: Schema, from: Sheet, to: Sheet): Edit[] {
  const [old, next] = [indexMarks(from), indexMarks(to)]
  return [...new Set([...old.keys(), ...next.keys()])]
    .map(id => ({ id, before: old.get(id) ?? null, after: next.get(id) ?? null }))
    .filter(({ before, after }) => !sameMark(schema, before, after))
}

/**
 * Applies all of the edits or none. Only what they touch is checked, so a sheet that a later schema would not allow
 * can still be worked on. Marks hidden by a removed label are kept, unless what they rest on is deleted.
 */
export function applyEdits(context: SheetContext, sheet: Sheet, edits: readonly Edit[]): Outcome<{ sheet: Sheet }> {
  const { schema } = context
  const index = indexMarks(sheet)
  for (const { id, before, after } of edits) {
    if (after && (after.id !== id || (before && before.kind !== after.kind)))
      return { ok: false, problem: problem('edit.malformed') }
    if (!sameMark(schema, index.get(id) ?? null, before)) return { ok: false, problem: problem('edit.conflict') }
    if (after) index.set(id, after)
    else index.delete(id)
  }

  const edited = new Set(edits.map(edit => edit.id))
  const retyped = new Set(edits.filter(edit => edit.before?.label !== edit.after?.label).map(edit => edit.id))
  const touched: Mark[] = []
  let visible: Set<MarkId> | undefined
  for (const mark of index.values()) {
    if (edited.has(mark.id)) touched.push(mark)
    else if (dependenciesOf(mark).some(id => retyped.has(id))) {
      visible ??= new Set(currentSheet(schema, sheet).map(each => each.id))
      if (visible.has(mark.id)) touched.push(mark)
      else if (checkStructure(context, mark, index)) index.delete(mark.id)
    }
  }
  // An argument lies where its filler does, so moving the filler can make it repeat another.
  const carried = marksOf([...index.values()], 'argument').filter(
    ({ filler }) => 'ref' in filler && edited.has(filler.ref),
  )
  const found = checkMarks(context, touched, index) ?? checkCounts(schema, carried, index)
  return found ? { ok: false, problem: found } : { ok: true, sheet: [...index.values()] }
}
