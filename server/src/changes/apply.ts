import { type ChangeResult, limits } from '#api'
import {
  type AnnotationSet,
  applyChange,
  type Change,
  correctEdit,
  correctKey,
  type Gesture,
  type Outcome,
  type Schema,
  type TextCorrection,
} from '#core'
import { type Problem, problem } from '#messages'
import { fromJson, toJson } from '../database/columns.ts'
import type { Database, Row } from '../database/tables.ts'
import { goldOwner, loadAnnotators } from '../documents/owners.ts'
import { recount, saveSet, setColumns, toSet } from '../documents/sets.ts'
import { noteWork } from '../projects/store.ts'
import { renewedHold } from '../queue/holds.ts'
import { newId } from '../secrets.ts'
import { announce } from '../webhooks/outbox.ts'

/** Who changes which set, and when. */
export interface Writing {
  readonly schema: Schema
  readonly document: Row<'documents'>
  readonly row: Row<'sets'>
  readonly userId: string
  readonly now: number
  /** Time spent on these changes. */
  readonly activeMs?: number
}

export interface Incoming {
  readonly change: Change
  /** Of the text that the change was made on. */
  readonly textRevision: number
}

/** Oldest first, so that `slice(revision)` gives those made since a revision of the text. */
export async function correctionsOf(db: Database, { id, textRevision }: Row<'documents'>): Promise<TextCorrection[]> {
  if (textRevision === 0) return []
  const rows = await db
    .selectFrom('corrections')
    .select('correction')
    .where('documentId', '=', id)
    .orderBy('revision')
    .execute()
  return rows.map(row => fromJson(row.correction))
}

export const correctVerdicts = <Value>(verdicts: Readonly<Record<string, Value>>, since: readonly TextCorrection[]) =>
  Object.fromEntries(Object.entries(verdicts).map(([key, value]) => [since.reduce(correctKey, key), value]))

export const correctChange = (change: Change, since: readonly TextCorrection[]): Change =>
  since.length === 0
    ? change
    : {
        ...change,
        edits: change.edits?.map(edit => correctEdit(edit, since)),
        verdicts: change.verdicts && correctVerdicts(change.verdicts, since),
      }

export const refuseAll = (incoming: readonly Incoming[], cause: Problem): ChangeResult[] =>
  incoming.map(({ change: { id } }, i) =>
    i === 0 ? { id, outcome: 'refused', problem: cause } : { id, outcome: 'held' },
  )

const isOverfull = ({ marks, verdicts }: AnnotationSet) =>
  marks.length > limits.marksPerDocument || Object.keys(verdicts).length > 2 * limits.marksPerDocument

async function store(tx: Database, { schema, document, row, now, activeMs = 0 }: Writing, set: AnnotationSet) {
  const heldUntil = set.status === 'open' ? renewedHold({ ...row, ...set }, now) : 0
  const isRechecked = set.status !== 'finished' || set.schemaRevision === schema.revision
  const reason = row.reason === 'recheck' && isRechecked ? null : row.reason
  await saveSet(tx, {
    ...row,
    ...setColumns(set),
    heldUntil,
    reason,
    updatedAt: now,
    activeMs: row.activeMs + activeMs,
  })
  if (row.status === 'open' && set.status === 'open') return

  const isComplete = ({ finished, wanted, gold }: Row<'documents'>) => gold === 1 || finished >= wanted
  const recounted = await recount(tx).where('id', '=', document.id).returningAll().executeTakeFirstOrThrow()
  if (isComplete(document) || isComplete(recounted)) await noteWork(tx, document.projectId)
  if (row.status === 'finished' || set.status !== 'finished') return
  await announce(tx, document.projectId, 'document.finished', now, async () => ({
    documentId: document.id,
    name: document.name,
    annotator: (await loadAnnotators(tx))(row.owner).name,
    gold: row.owner === goldOwner,
    complete: isComplete(recounted),
  }))
}

/**
 * The one way in which anyone changes a set. Applies the changes in order, each id once, until one is refused, and
 * logs them. `diverged` says that the sender's copy of the set may now differ from `set`.
 */
export async function applyChanges(tx: Database, writing: Writing, incoming: readonly Incoming[]) {
  const { schema, document, row, userId, now } = writing
  const { documentId, owner } = row
  const { textRevision } = document
  const logged = await tx
    .selectFrom('changes')
    .select(['id', 'revision'])
    .where('documentId', '=', documentId)
    .where('owner', '=', owner)
    .where(
      'id',
      'in',
      incoming.map(({ change }) => change.id),
    )
    .execute()
  const revisions = new Map(logged.map(({ id, revision }) => [id, revision]))
  const corrections = await correctionsOf(tx, document)

  const results: ChangeResult[] = []
  let set = toSet(row)
  let diverged = logged.length > 0
  for (const [i, sent] of incoming.entries()) {
    const { id } = sent.change
    if (!revisions.has(id)) {
      const change = correctChange(sent.change, corrections.slice(sent.textRevision))
      const outcome = applyChange({ schema, textLength: document.length }, set, change)
      if (!outcome.ok || isOverfull(outcome.set)) {
        const cause = outcome.ok
          ? problem('document.tooManyMarks', { limit: limits.marksPerDocument })
          : outcome.problem
        results.push(...refuseAll(incoming.slice(i), cause))
        diverged = true
        break
      }
      diverged ||= change.baseRevision !== set.revision || sent.textRevision !== textRevision
      set = outcome.set
      revisions.set(id, set.revision)
      const entry = { documentId, owner, id, revision: set.revision, textRevision, userId, at: now }
      await tx
        .insertInto('changes')
        .values({ ...entry, change: toJson(change) })
        .execute()
    }
    results.push({ id, outcome: 'applied', revision: revisions.get(id)! })
  }
  if (set.revision !== row.revision) await store(tx, writing, set)
  return { results, set, diverged }
}

/** Makes one change on someone's behalf, to the set as it is now. Gives the set, or the refusal. */
export async function applyGesture(
  tx: Database,
  writing: Writing,
  gesture: Gesture,
  schemaRevision = writing.schema.revision,
): Promise<Outcome<{ set: AnnotationSet }>> {
  const change = { ...gesture, id: newId(), baseRevision: writing.row.revision, schemaRevision }
  const {
    results: [result],
    set,
  } = await applyChanges(tx, writing, [{ change, textRevision: writing.document.textRevision }])
  return result?.outcome === 'refused' ? { ok: false, problem: result.problem } : { ok: true, set }
}
