import { fail } from '#messages'
import type { Database } from '../database/tables.ts'
import type { Caller } from '../http/caller.ts'
import { isBlindFor } from './conditions.ts'
import type { Viewer } from './filter.ts'
import { loadDocument, selectDocument } from './work.ts'

export const viewerOf = (caller: Caller, now: number): Viewer => ({
  userId: caller.user.id,
  reviewer: caller.is('reviewer'),
  now,
})

/** Only a reviewer sees other people's annotations, and not of a document that they are labelling themselves. */
export async function seesOthers(db: Database, caller: Caller, documentId: string, now: number): Promise<boolean> {
  const labelling = selectDocument(db, caller.project, documentId).where(isBlindFor(caller.user.id, now))
  return caller.is('reviewer') && !(await labelling.executeTakeFirst())
}

/** Loads a document whose other annotations the caller is about to see. */
export async function loadUnblinded(db: Database, caller: Caller, documentId: string, now: number) {
  if (!(await seesOthers(db, caller, documentId, now))) fail(caller.is('reviewer') ? 'document.blind' : 'access.denied')
  return loadDocument(db, caller.project, documentId)
}
