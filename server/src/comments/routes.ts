import { sql } from 'kysely'
import type { Annotator, Comment } from '#api'
import { fail } from '#messages'
import type { App } from '../app.ts'
import { flag, fromJson, toJson } from '../database/columns.ts'
import { countRows } from '../database/count.ts'
import type { Row } from '../database/tables.ts'
import { seesOthers } from '../documents/blindness.ts'
import { isHeldBy, isSettled } from '../documents/conditions.ts'
import { loadAnnotators } from '../documents/owners.ts'
import { findSet } from '../documents/sets.ts'
import { loadDocument, selectDocument } from '../documents/work.ts'
import type { Caller } from '../http/caller.ts'
import { found } from '../http/errors.ts'
import { api } from '../http/implement.ts'
import { newId } from '../secrets.ts'

const toComment = (row: Row<'comments'>, annotator: (owner: string) => Annotator): Comment => ({
  ...row,
  author: annotator(row.author),
  text: fromJson(row.text),
  mark: row.markId === null ? null : { id: row.markId, owner: row.markOwner! },
  flagged: row.flagged === 1,
  resolved: row.resolved === 1,
})

/**
 * A comment can give away an answer, so other people's threads are hidden from whoever may still label the document.
 * Questions must reach a reviewer, though, so from one they are hidden only while the document is in hand.
 */
async function visibleComments({ db, now }: App, caller: Caller, documentId: string) {
  const { project, user } = caller
  await loadDocument(db, project, documentId)
  const comments = await db
    .selectFrom('comments')
    .selectAll()
    .where('documentId', '=', documentId)
    .orderBy('at')
    .orderBy('id')
    .execute()
  const allAreDone = async () =>
    (await findSet(db, documentId, user.id))?.status === 'finished' &&
    (await selectDocument(db, project, documentId).where(isSettled(now())).executeTakeFirst())
  if ((await seesOthers(db, caller, documentId, now(), isHeldBy)) || (await allAreDone())) return comments
  const own = new Set(
    comments.filter(({ author, markOwner }) => author === user.id || markOwner === user.id).map(({ id }) => id),
  )
  return comments.filter(comment => own.has(comment.threadId))
}

const findComment = async (app: App, caller: Caller, documentId: string, commentId: string) =>
  found((await visibleComments(app, caller, documentId)).find(comment => comment.id === commentId))

export const commentRoutes = {
  list: api.comments.list.handler(async ({ input, context: { app, caller } }) => {
    const annotator = await loadAnnotators(app.db)
    return (await visibleComments(app, caller, input.documentId)).map(row => toComment(row, annotator))
  }),

  add: api.comments.add.handler(async ({ input, context: { app, caller } }) => {
    const { projectId, documentId, mark } = input
    const [id, author] = [newId(), caller.user.id]
    await loadDocument(app.db, caller.project, documentId)
    const markOwner = mark?.owner ?? author
    if (markOwner !== author && !(await seesOthers(app.db, caller, documentId, app.now()))) fail('access.denied')
    const thread =
      input.threadId === undefined
        ? { threadId: id, flagged: flag(input.flagged), ...(mark && { markId: mark.id, markOwner }) }
        : { threadId: (await findComment(app, caller, documentId, input.threadId)).threadId, flagged: flag(false) }
    const insert = app.db
      .insertInto('comments')
      .values({ id, projectId, documentId, author, at: app.now(), text: toJson(input.text), ...thread })
    return toComment(await insert.returningAll().executeTakeFirstOrThrow(), await loadAnnotators(app.db))
  }),

  resolve: api.comments.resolve.handler(async ({ input, context: { app, caller } }) => {
    const { threadId } = await findComment(app, caller, input.documentId, input.commentId)
    const { author } = await findComment(app, caller, input.documentId, threadId)
    if (author !== caller.user.id && !caller.is('reviewer')) fail('access.denied')
    await app.db
      .updateTable('comments')
      .set({ resolved: flag(input.resolved) })
      .where('id', '=', threadId)
      .execute()
  }),

  delete: api.comments.delete.handler(async ({ input, context: { app, caller } }) => {
    const { id, author, documentId } = await findComment(app, caller, input.documentId, input.commentId)
    if (author !== caller.user.id && !caller.is('manager')) fail('access.denied')
    await app.db
      .deleteFrom('comments')
      .where('documentId', '=', documentId)
      .where(eb => eb('id', '=', id).or('threadId', '=', id))
      .execute()
  }),

  flagged: api.comments.flagged.handler(async ({ input, context: { app, caller } }) => {
    const open = app.db
      .selectFrom('comments')
      .crossJoin('documents')
      .whereRef('documents.id', '=', 'comments.documentId')
      .where('comments.projectId', '=', input.projectId)
      .where(sql<boolean>`flagged = 1 and resolved = 0 and not ${isHeldBy(caller.user.id, app.now())}`)
    const rows = await open
      .selectAll('comments')
      .select(['name as documentName', 'number as documentNumber'])
      .orderBy('at')
      .offset(input.offset)
      .limit(input.limit)
      .execute()
    const annotator = await loadAnnotators(app.db)
    return { total: await countRows(open), items: rows.map(row => ({ ...row, ...toComment(row, annotator) })) }
  }),
}
