import { sql } from 'kysely'
import type { BulkAction } from '#api'
import { fail } from '#messages'
import { applyGesture } from '../changes/apply.ts'
import { flag } from '../database/columns.ts'
import type { Database, Row } from '../database/tables.ts'
import { loadSchema } from '../projects/schema.ts'
import { isMember, type ProjectRecord } from '../projects/store.ts'
import { holdTimes, wantedFor } from '../queue/holds.ts'
import { placesTaken } from './conditions.ts'
import { deleteDocuments } from './delete.ts'
import { blankSet, findSet, saveSet, setsOf } from './sets.ts'

export interface Acting {
  readonly project: ProjectRecord
  /** The manager's. */
  readonly userId: string
  readonly now: number
}

type Document = Row<'documents'>

async function takenOf(tx: Database, { id }: Document, now: number) {
  const query = tx.selectFrom('documents').select(placesTaken(now).as('taken')).where('id', '=', id)
  return Number((await query.executeTakeFirstOrThrow()).taken)
}

async function askFor(tx: Database, project: ProjectRecord, document: Document, wantedByHand: number) {
  const wanted = Math.max(wantedByHand, wantedFor(project, document.overlapDraw))
  await tx.updateTable('documents').set({ wanted, wantedByHand }).where('id', '=', document.id).execute()
  return wanted !== document.wanted
}

/** Opens a set, and holds the document for its owner until they finish or skip it. */
async function handTo(tx: Database, { project, userId, now }: Acting, document: Document, set: Row<'sets'>) {
  const row = { ...set, reason: 'assigned' as const, takenAt: now, heldUntil: now + holdTimes.assigned }
  if (set.status === 'open') await saveSet(tx, row)
  else await applyGesture(tx, { schema: await loadSchema(tx, project), document, row, userId, now }, { status: 'open' })
}

async function assign(tx: Database, acting: Acting, document: Document, owner: string) {
  const { project, now } = acting
  if (!(await isMember(tx, project.id, owner))) fail('project.notMember')
  const set = await findSet(tx, document.id, owner)
  if (set?.status === 'finished' || (set?.reason === 'assigned' && set.heldUntil > now)) return false
  const isInHand = set !== undefined && (set.revision > 0 || set.heldUntil > now)
  // From here on the document has one more annotator, which may decide whether it comes with suggestions.
  const taken = (await takenOf(tx, document, now)) + Number(!(set?.status === 'open' && set.heldUntil > now))
  if (taken > document.wanted) await askFor(tx, project, document, taken)
  await handTo(
    tx,
    acting,
    document,
    isInHand ? set : blankSet(project, { ...document, wanted: Math.max(taken, document.wanted) }, owner),
  )
  return true
}

async function unassign(tx: Database, { project, now }: Acting, document: Document, owner: string) {
  const set = await findSet(tx, document.id, owner)
  if (set?.status !== 'open' || set.heldUntil <= now) return false
  await saveSet(tx, { ...set, reason: null, heldUntil: 0 })
  const madeRoom = set.reason === 'assigned' && document.wantedByHand === (await takenOf(tx, document, now)) + 1
  if (madeRoom) await askFor(tx, project, document, document.wantedByHand - 1)
  return true
}

/** Work under an imported name, or of someone who has left, has nobody to go back to. */
async function finishedByMembers(tx: Database, project: ProjectRecord, document: Document) {
  const sets: Row<'sets'>[] = []
  for (const set of await setsOf(tx, [document.id]).selectAll().where('status', '=', 'finished').execute())
    if (await isMember(tx, project.id, set.owner)) sets.push(set)
  return sets
}

/** Says whether the document changed. */
export async function actOn(tx: Database, acting: Acting, document: Document, action: BulkAction): Promise<boolean> {
  const { project } = acting
  async function setFlag(column: 'excluded' | 'practice', value: boolean) {
    await tx.updateTable('documents').set(column, flag(value)).where('id', '=', document.id).execute()
    return document[column] !== flag(value)
  }
  switch (action.kind) {
    case 'exclude':
      return setFlag('excluded', action.excluded)
    case 'practice':
      return setFlag('practice', action.practice)
    case 'assign':
      return assign(tx, acting, document, action.userId)
    case 'unassign':
      return unassign(tx, acting, document, action.userId)
    case 'annotators':
      return askFor(tx, project, document, action.count)
    case 'reopen': {
      const sets = (await finishedByMembers(tx, project, document)).filter(
        set => set.owner === (action.userId ?? set.owner),
      )
      for (const set of sets) await handTo(tx, acting, document, set)
      return sets.length > 0
    }
    case 'recheck': {
      const sets = (await finishedByMembers(tx, project, document)).filter(
        set => set.schemaRevision! < project.schemaRevision,
      )
      for (const set of sets) await saveSet(tx, { ...set, reason: 'recheck' })
      return sets.length > 0
    }
    case 'delete': {
      const untouched = sql<boolean>`id = ${document.id} and not exists (select 1 from changes where "documentId" = documents.id)`
      return (await deleteDocuments(tx, project, untouched)) > 0
    }
  }
}
