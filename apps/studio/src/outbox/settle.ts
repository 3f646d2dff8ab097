import type { Client, WorkDocument } from '#api'
import { type AnnotationSet, applyChange, indexText, type Schema } from '#core'
import type { Entry } from './storage.ts'

export type Reply = Awaited<ReturnType<Client['changes']['send']>>

export const contextOf = (schema: Schema, { text }: WorkDocument) => ({ schema, textLength: indexText(text).length })

/** The confirmed set with the waiting changes on top. One that no longer applies is left for the server to refuse. */
export function replay(schema: Schema, document: WorkDocument, entries: readonly Entry[]): AnnotationSet {
  const context = contextOf(schema, document)
  return entries.reduce((set, { documentId, textRevision, change, refused }) => {
    if (documentId !== document.id || refused || (change.edits?.length && textRevision !== document.textRevision))
      return set
    const outcome = applyChange(context, set, change)
    return outcome.ok ? outcome.set : set
  }, document.set)
}

export interface Settlement {
  readonly replace: Map<string, Entry | null>
  readonly documents: WorkDocument[]
  /** Documents on which the server said more than that their changes were applied. */
  readonly surprises: string[]
  /** Documents whose text was corrected, and must be fetched again. */
  readonly outdated: string[]
}

/**
 * What a reply means for the sent entries and the confirmed documents. An applied change that cannot be followed on
 * the copy at hand stays waiting: sending it again does no harm, and brings the server's copy.
 */
export function settle(
  schema: Schema,
  sent: readonly Entry[],
  reply: Reply,
  confirmed: ReadonlyMap<string, WorkDocument>,
): Settlement {
  const replace = new Map<string, Entry | null>()
  const changed = new Map<string, WorkDocument>()
  const surprises = new Set(reply.sets.map(each => each.documentId))
  const outdated: string[] = []
  for (const { documentId, textRevision, set } of reply.sets) {
    const document = confirmed.get(documentId)
    if (!document) continue
    if (textRevision > document.textRevision) outdated.push(documentId)
    else if (set.revision >= document.set.revision) changed.set(documentId, { ...document, set })
  }
  for (const [i, result] of reply.results.entries()) {
    const entry = sent[i]!
    if (result.outcome === 'held') continue
    if (result.outcome === 'refused') {
      replace.set(result.id, { ...entry, refused: result.problem })
      surprises.add(entry.documentId)
      continue
    }
    const document = changed.get(entry.documentId) ?? confirmed.get(entry.documentId)
    if (document && result.revision > document.set.revision && !outdated.includes(document.id)) {
      const follows = result.revision === document.set.revision + 1
      const outcome = follows ? applyChange(contextOf(schema, document), document.set, entry.change) : undefined
      if (!outcome?.ok) continue
      changed.set(document.id, { ...document, set: outcome.set })
    }
    replace.set(result.id, null)
  }
  return { replace, documents: [...changed.values()], surprises: [...surprises], outdated }
}
