/** Which documents suggestions are prepared for, and for how many they are remembered. */
import type { WorkDocument } from '#api'

const documentsAhead = 2
const documentsRemembered = 50

/** It keeps a worker for many seconds, so it is read only while it is in hand. */
export const isLong = ({ text }: WorkDocument) => text.length > 10_000

export const takesSuggestions = ({ assisted, editable }: WorkDocument) => assisted && editable

export const worthReadingAhead = (ahead: readonly WorkDocument[]) =>
  ahead.slice(0, documentsAhead).filter(document => takesSuggestions(document) && !isLong(document))

export function remembering<Value>(kept: ReadonlyMap<string, Value>, documentId: string, value: Value) {
  const others = [...kept].filter(([id]) => id !== documentId)
  return new Map([...others.slice(-documentsRemembered), [documentId, value]])
}

/** What was found for a document, unless its text has been corrected since. */
export function foundFor<Value extends { readonly textRevision: number }>(
  kept: ReadonlyMap<string, Value>,
  { id, textRevision }: WorkDocument,
): Value | undefined {
  const found = kept.get(id)
  return found?.textRevision === textRevision ? found : undefined
}
