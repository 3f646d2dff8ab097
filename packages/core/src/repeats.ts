import { indexMarks, type MarkId, mapIds, type Sheet } from './marks.ts'
import type { Schema } from './schema.ts'
import { repeatKey } from './validate.ts'

/** Keeps the first of the marks that say the same, and points links at the entity that is kept. */
export function withoutRepeats(schema: Schema, marks: Sheet): Sheet {
  const index = indexMarks(marks)
  const firsts = new Map<string, MarkId>()
  const replaced = new Map<MarkId, MarkId>()
  for (const mark of marks) {
    if (mark.kind === 'event') continue
    const key = repeatKey(schema, mark, index)
    const first = firsts.get(key)
    if (first === undefined) firsts.set(key, mark.id)
    else replaced.set(mark.id, first)
  }
  if (replaced.size === 0) return marks
  return marks
    .filter(mark => !replaced.has(mark.id))
    .map(mark => mapIds(mark, id => replaced.get(id) ?? id))
    .filter(mark => mark.kind !== 'relation' || mark.from !== mark.to)
}
