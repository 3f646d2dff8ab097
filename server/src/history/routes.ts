import type { HistoryEntry } from '#api'
import { currentSheet, editsBetween, indexMarks, invertEdits, type Sheet, type TextCorrection } from '#core'
import { usableSheet } from '#learning'
import { fail, ProblemError } from '#messages'
import { applyGesture, correctChange, correctionsOf } from '../changes/apply.ts'
import { fromJson } from '../database/columns.ts'
import { countRows } from '../database/count.ts'
import type { Database, Row } from '../database/tables.ts'
import { loadUnblinded, seesOthers } from '../documents/blindness.ts'
import { correctionId } from '../documents/correct.ts'
import { goldOwner, loadAnnotators } from '../documents/owners.ts'
import { findSet } from '../documents/sets.ts'
import { loadDocument } from '../documents/work.ts'
import { found } from '../http/errors.ts'
import { api } from '../http/implement.ts'
import { loadSchema } from '../projects/schema.ts'
import { loadProject } from '../projects/store.ts'

const logOf = (db: Database, documentId: string) => db.selectFrom('changes').where('documentId', '=', documentId)

const inTodaysText = (entry: Row<'changes'>, corrections: readonly TextCorrection[]) =>
  correctChange(fromJson(entry.change), corrections.slice(entry.textRevision))

/** Undoes the log from the present backwards, so it also works for a set that began as an import. */
async function marksAt(db: Database, document: Row<'documents'>, set: Row<'sets'>, revision: number): Promise<Sheet> {
  const corrections = await correctionsOf(db, document)
  const later = await logOf(db, document.id)
    .selectAll()
    .where('owner', '=', set.owner)
    .where('revision', '>', revision)
    .orderBy('revision')
    .execute()
  const marks = indexMarks(fromJson(set.marks))
  for (const { id, after } of invertEdits(later.flatMap(entry => inTodaysText(entry, corrections).edits ?? []))) {
    if (after) marks.set(id, after)
    else marks.delete(id)
  }
  return [...marks.values()]
}

export const historyRoutes = {
  list: api.history.list.handler(
    async ({
      input,
      context: {
        app: { db, now },
        caller,
      },
    }) => {
      const document = await loadDocument(db, caller.project, input.documentId)
      let log = logOf(db, document.id)
      if (!(await seesOthers(db, caller, document.id, now()))) log = log.where('owner', '=', caller.user.id)
      if (input.owner !== undefined) log = log.where('owner', '=', input.owner)
      const entries = await log
        .selectAll()
        .orderBy('at', 'desc')
        .orderBy('revision', 'desc')
        .offset(input.offset)
        .limit(input.limit)
        .execute()
      const corrections = await correctionsOf(db, document)
      const annotator = await loadAnnotators(db)
      const items = entries.map(
        (entry): HistoryEntry => ({
          owner: annotator(entry.owner),
          by: annotator(entry.userId),
          at: entry.at,
          revision: entry.revision,
          change: inTodaysText(entry, corrections),
          correction: entry.id === correctionId(entry.textRevision) ? corrections[entry.textRevision - 1] : undefined,
        }),
      )
      return { total: await countRows(log), items }
    },
  ),

  restore: api.history.restore.handler(({ input, context: { app, caller } }) =>
    app.db.transaction().execute(async tx => {
      const [userId, now] = [caller.user.id, app.now()]
      const { documentId, owner = userId } = input
      if (owner !== userId && owner !== goldOwner && !caller.is('manager')) fail('access.denied')
      const document = await (owner === userId
        ? loadDocument(tx, caller.project, documentId)
        : loadUnblinded(tx, caller, documentId, now))
      const row = found(await findSet(tx, documentId, owner))
      const schema = await loadSchema(tx, await loadProject(tx, input.projectId))
      const earlier = usableSheet(schema, document.length, await marksAt(tx, document, row, input.revision))
      const edits = editsBetween(schema, currentSheet(schema, fromJson(row.marks)), earlier)
      const outcome = await applyGesture(tx, { schema, document, row, userId, now }, { edits })
      if (!outcome.ok) throw new ProblemError(outcome.problem)
      return outcome.set
    }),
  ),
}
