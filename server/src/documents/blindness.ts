import { fail } from '#messages'
import type { App } from '../app.ts'
import { countRows } from '../database/count.ts'
import type { Database } from '../database/tables.ts'
import type { Caller } from '../http/caller.ts'
import { loadProject } from '../projects/store.ts'
import { hidesWorkFrom, isBlindFor, visibleDocuments } from './conditions.ts'
import type { Viewer } from './filter.ts'
import { loadDocument, selectDocument } from './work.ts'

export const viewerOf = (caller: Caller, now: number): Viewer => ({
  userId: caller.user.id,
  reviewer: caller.is('reviewer'),
  now,
})

/** Only a reviewer sees other people's annotations, and not of a document that they have still to label. */
export async function seesOthers(
  db: Database,
  caller: Caller,
  documentId: string,
  now: number,
  isBlind = isBlindFor,
): Promise<boolean> {
  const labelling = selectDocument(db, caller.project, documentId).where(isBlind(caller.user.id, now))
  return caller.is('reviewer') && !(await labelling.executeTakeFirst())
}

/** Loads a document whose other annotations the caller is about to see. */
export async function loadUnblinded(db: Database, caller: Caller, documentId: string, now: number) {
  if (!(await seesOthers(db, caller, documentId, now))) fail(caller.is('reviewer') ? 'document.blind' : 'access.denied')
  return loadDocument(db, caller.project, documentId)
}

export async function countBlind(db: Database, { projectId, viewer }: { projectId: string; viewer: Viewer }) {
  const documents = visibleDocuments(db, await loadProject(db, projectId))
  return countRows(documents.where(hidesWorkFrom(viewer.userId, viewer.now)))
}

export const blindDocuments = (app: App, caller: Caller) =>
  app.tasks.run('countBlind', { projectId: caller.project.id, viewer: viewerOf(caller, app.now()) })

/** Stands before a file from which nothing can be left out. `blind` is the request's parameter of that name. */
export async function checkWholeFile(app: App, caller: Caller, blind: unknown) {
  const count = blind === 'include' ? 0 : await blindDocuments(app, caller)
  if (count > 0) fail('export.blindFile', { count })
}
