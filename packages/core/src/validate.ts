import { type Problem, problem } from '#messages'
import {
  type ArgumentMark,
  contentKey,
  dependenciesOf,
  indexMarks,
  isNode,
  labelKindOf,
  type Mark,
  type MarkIndex,
  type RelationMark,
  type Sheet,
} from './marks.ts'
import {
  currentId,
  findLabel,
  findSlot,
  labelName,
  type RelationType,
  relationAllows,
  type Schema,
  slotAccepts,
} from './schema.ts'
import { checkSpan } from './span.ts'

/** What a sheet is checked against. */
export interface SheetContext {
  readonly schema: Schema
  /** In code points. */
  readonly textLength: number
}

/** Checks what holds under any schema: spans lie in the text, and links join marks that exist. */
export function checkStructure(
  { schema, textLength }: SheetContext,
  mark: Mark,
  index: MarkIndex,
): Problem | undefined {
  if (isNode(mark)) return checkSpan(mark.span, textLength)
  const label = labelName(schema, mark.label)
  const ends = dependenciesOf(mark).map(id => index.get(id))
  if (!ends.every(isNode)) return problem('mark.missingTarget', { label })
  const [first, second] = ends
  if (first && first === second) return problem('mark.selfLink', { label })
  if (mark.kind === 'relation' && first?.kind !== second?.kind) return problem('relation.mixedEnds', { label })
  if (mark.kind !== 'argument') return undefined
  if (first?.kind !== 'event') return problem('mark.missingTarget', { label })
  return 'span' in mark.filler ? checkSpan(mark.filler.span, textLength) : undefined
}

function checkRole(schema: Schema, mark: ArgumentMark, index: MarkIndex): Problem | undefined {
  const event = index.get(mark.event)!.label
  const role = labelName(schema, mark.label)
  const slot = findSlot(schema, event, mark.label)
  if (!slot) return problem('role.notAllowed', { event: labelName(schema, event), role })
  const filler = 'ref' in mark.filler ? index.get(mark.filler.ref)!.label : undefined
  if (filler === undefined || slotAccepts(schema, slot, filler)) return undefined
  return problem('role.wrongFiller', { role, filler: labelName(schema, filler) })
}

function checkEnds(schema: Schema, type: RelationType, mark: RelationMark, index: MarkIndex): Problem | undefined {
  const from = index.get(mark.from)!.label
  const to = index.get(mark.to)!.label
  if (relationAllows(schema, type, from, to)) return undefined
  return problem('relation.notAllowed', { label: type.name, from: labelName(schema, from), to: labelName(schema, to) })
}

/** Checks one mark's structure, and that the schema allows it. */
export function checkMark(context: SheetContext, mark: Mark, index: MarkIndex): Problem | undefined {
  const { schema } = context
  const label = findLabel(schema, mark.label)
  if (label?.kind !== labelKindOf(mark)) return problem('label.unknown', { label: labelName(schema, mark.label) })
  if (label.removed) return problem('label.removed', { label: label.name })
  const broken = checkStructure(context, mark, index)
  if (broken) return broken
  if (mark.kind === 'argument') return checkRole(schema, mark, index)
  return mark.kind === 'relation' && label.kind === 'relation' ? checkEnds(schema, label, mark, index) : undefined
}

/** Equal for two marks of one sheet when one repeats the other. Events never do, and so neither do their links. */
export function repeatKey(schema: Schema, mark: Mark, index: MarkIndex): string {
  if (mark.kind === 'event') return `#${mark.id}`
  const owners = dependenciesOf(mark).filter(id => index.get(id)!.kind === 'event')
  return `${contentKey(schema, mark, index)}#${owners.sort().join()}`
}

/** Checks that none of the valid marks in `fresh` repeats another in `index` or overfills a role. */
export function checkCounts(schema: Schema, fresh: Sheet, index: MarkIndex): Problem | undefined {
  const labels = new Set(fresh.map(mark => currentId(schema, mark.label)))
  const slotKey = (mark: ArgumentMark) => `${mark.event}/${currentId(schema, mark.label)}`
  const repeats = new Map<string, number>()
  const fillers = new Map<string, number>()
  const count = (counts: Map<string, number>, key: string) => counts.set(key, (counts.get(key) ?? 0) + 1)
  for (const mark of index.values()) {
    if (!labels.has(currentId(schema, mark.label))) continue
    count(repeats, repeatKey(schema, mark, index))
    if (mark.kind === 'argument') count(fillers, slotKey(mark))
  }
  for (const mark of fresh) {
    const label = labelName(schema, mark.label)
    if (repeats.get(repeatKey(schema, mark, index))! > 1) return problem('mark.duplicate', { label })
    if (mark.kind !== 'argument') continue
    const event = index.get(mark.event)!.label
    const max = findSlot(schema, event, mark.label)?.max ?? Number.POSITIVE_INFINITY
    if (fillers.get(slotKey(mark))! > max)
      return problem('role.tooMany', { event: labelName(schema, event), role: label, max })
  }
  return undefined
}

/** The first problem among `marks`, which are part or all of `index`. */
export function checkMarks(context: SheetContext, marks: Sheet, index: MarkIndex = indexMarks(marks)) {
  for (const mark of marks) {
    const found = checkMark(context, mark, index)
    if (found) return found
  }
  return checkCounts(context.schema, marks, index)
}
