import { checkMark, currentSheet, indexMarks, isNode, type Schema, type Sheet } from '#core'
import { maskDisputes, type Version } from '#metrics'

/** A stored sheet without what today's schema hides or forbids. */
export function usableSheet(schema: Schema, textLength: number, stored: Sheet): Sheet {
  const marks = currentSheet(schema, stored)
  const index = indexMarks(marks)
  return marks.filter(mark => isNode(mark) || !checkMark({ schema, textLength }, mark, index))
}

export interface FinishedWork {
  readonly gold?: Version
  readonly versions: readonly Version[]
}

/** A document's one answer: its gold, or else all that its annotators marked, with what they dispute listed. */
export const answerOf = (schema: Schema, { gold, versions }: FinishedWork) =>
  maskDisputes(schema, gold ? [gold] : versions)
