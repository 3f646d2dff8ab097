import {
  checkSpan,
  correctMark,
  correctText,
  indexMarks,
  indexText,
  labelName,
  type Mark,
  ownSpan,
  removal,
  repeatKey,
  type Schema,
  type Sheet,
  type TextCorrection,
} from '#core'
import { LIMITS } from '#formats'
import { fail } from '#messages'
import { correctVerdicts } from '../changes/apply.ts'
import { fromJson, toJson } from '../database/columns.ts'
import type { Database, Row } from '../database/tables.ts'
import { loadSchema } from '../projects/schema.ts'
import { noteWork } from '../projects/store.ts'
import { correctParses } from '../syntax/store.ts'
import type { Acting } from './bulk.ts'
import { isBlindFor } from './conditions.ts'
import { loadAnnotators } from './owners.ts'
import { addToIndex, indexEntry } from './search.ts'
import { saveSet, setColumns, setsOf, toSet } from './sets.ts'
import { loadText, selectDocument } from './work.ts'

/** The id of the entry that a correction leaves in each set's log. */
export const correctionId = (textRevision: number) => `text correction ${textRevision}`

/** A sheet after a correction, and those of its marks that have lost their text or come to repeat another. */
function correctSheet(schema: Schema, before: Sheet, correction: TextCorrection, length: number) {
  const marks = before.map(mark => correctMark(mark, [correction]))
  const [oldIndex, newIndex] = [indexMarks(before), indexMarks(marks)]
  const formerKeys = new Map<string, string>()
  const broken = marks.filter((mark: Mark, i) => {
    const span = ownSpan(mark)
    if (span && checkSpan(span, length)) return true
    const [key, former] = [repeatKey(schema, mark, newIndex), repeatKey(schema, before[i]!, oldIndex)]
    if (!formerKeys.has(key)) formerKeys.set(key, former)
    return formerKeys.get(key) !== former
  })
  return { marks, broken }
}

/** Changes a document's text and moves every span with it. Refuses rather than lose anyone's annotation. */
export async function correctDocument(
  tx: Database,
  { project, userId, now }: Acting,
  document: Row<'documents'>,
  correction: TextCorrection,
) {
  const documentId = document.id
  if (correction.start > correction.end) fail('span.empty', { start: correction.start, end: correction.end })
  if (correction.end > document.length) fail('span.outsideText', { end: correction.end, length: document.length })
  const text = correctText(fromJson((await loadText(tx, documentId)).text), correction)
  const { length } = indexText(text)
  if (!text.trim()) fail('text.empty')
  // Half of a surrogate pair could join with a neighbour, and shift every offset after it.
  if (/\p{Cs}/u.test(correction.insert)) fail('request.invalid', { reason: 'insert' })
  if (length > LIMITS.documentLength) fail('document.tooLong', { limit: LIMITS.documentLength })
  const schema = await loadSchema(tx, project)
  const textRevision = document.textRevision + 1
  const blind = await selectDocument(tx, project, documentId).where(isBlindFor(userId, now)).executeTakeFirst()

  for (const row of await setsOf(tx, [documentId]).selectAll().execute()) {
    const set = toSet(row)
    const {
      marks,
      broken: [broken],
    } = correctSheet(schema, set.marks, correction, length)
    if (broken && blind && row.owner !== userId) fail('document.blind')
    if (broken)
      fail('text.breaksAnnotation', {
        label: labelName(schema, broken.label),
        annotator: (await loadAnnotators(tx))(row.owner).name,
      })
    const revision = set.revision + 1
    await saveSet(tx, {
      ...row,
      ...setColumns({ ...set, revision, marks, verdicts: correctVerdicts(set.verdicts, [correction]) }),
    })
    const change = { id: correctionId(textRevision), baseRevision: set.revision, schemaRevision: schema.revision }
    await tx
      .insertInto('changes')
      .values({
        documentId,
        owner: row.owner,
        id: change.id,
        revision,
        textRevision,
        userId,
        at: now,
        change: toJson(change),
      })
      .execute()
  }
  for (const row of await tx.selectFrom('suggestions').selectAll().where('documentId', '=', documentId).execute()) {
    const { marks, broken } = correctSheet(schema, fromJson(row.marks), correction, length)
    const dropped = new Set(
      removal(
        marks,
        broken.map(mark => mark.id),
      ).map(edit => edit.id),
    )
    await tx
      .updateTable('suggestions')
      .set({ marks: toJson(marks.filter(mark => !dropped.has(mark.id))) })
      .where('documentId', '=', documentId)
      .where('digest', '=', row.digest)
      .execute()
  }
  await correctParses(tx, document, correction)
  await tx
    .insertInto('corrections')
    .values({ documentId, revision: textRevision, userId, at: now, correction: toJson(correction) })
    .execute()
  await tx
    .updateTable('texts')
    .set({ text: toJson(text) })
    .where('documentId', '=', documentId)
    .execute()
  await tx.updateTable('documents').set({ length, textRevision }).where('id', '=', documentId).execute()
  await addToIndex(tx, project, [{ number: document.number, terms: indexEntry(text) }])
  if (document.finished + document.gold > 0) await noteWork(tx, project.id)
  return { textRevision }
}
