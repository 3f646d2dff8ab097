import { sql } from 'kysely'
import type { QueueItem, QueueReason } from '#api'
import { isHeldOutTurn } from '#learning'
import { countRows } from '../database/count.ts'
import type { Database, Row } from '../database/tables.ts'
import { hasFreePlace, isPending, isTakenBy, visibleDocuments } from '../documents/conditions.ts'
import { blankSet, findSet, saveSet } from '../documents/sets.ts'
import { workDocument } from '../documents/work.ts'
import type { ProjectRecord } from '../projects/store.ts'
import { renewedHold } from './holds.ts'
import { strategyOf } from './ranking.ts'

interface Asking {
  readonly project: ProjectRecord
  readonly userId: string
  /** Ids of documents that the person has in hand. */
  readonly except: readonly string[]
  readonly now: number
}

/** The person's open documents: those that they hold, and abandoned ones that no one else has taken over. */
async function unfinished(tx: Database, { project, userId, except, now }: Asking, count: number) {
  const documents = await tx
    .selectFrom('sets')
    .crossJoin('documents')
    .whereRef('documents.id', '=', 'sets.documentId')
    .selectAll('documents')
    .where('sets.projectId', '=', project.id)
    .where('owner', '=', userId)
    .where('status', '=', 'open')
    .where('number', '<=', project.lastNumber)
    .where('excluded', '=', 0)
    .where('documents.id', 'not in', ['', ...except])
    .where(eb => eb('heldUntil', '>', now).or(eb.and([eb('revision', '>', 0), hasFreePlace(now)])))
    .orderBy(sql`revision > 0`, 'desc')
    .orderBy('takenAt')
    .orderBy('number')
    .limit(count)
    .execute()

  const items: QueueItem[] = []
  for (const document of documents) {
    const own = (await findSet(tx, document.id, userId))!
    await saveSet(tx, { ...own, heldUntil: renewedHold(own, now) })
    const reason = own.reason === 'assigned' || own.revision === 0 ? (own.reason ?? 'resumed') : 'resumed'
    items.push({ document: await workDocument(tx, document, own), reason })
  }
  return items
}

/** Finished work that a manager has sent back for another look. */
async function rechecks(tx: Database, { project, userId, except }: Asking, count: number): Promise<QueueItem[]> {
  const asked = tx
    .selectFrom('sets')
    .select('documentId')
    .where('projectId', '=', project.id)
    .where('owner', '=', userId)
    .where(sql<boolean>`reason = 'recheck'`)
  const documents = await tx
    .selectFrom('documents')
    .selectAll()
    .where('id', 'in', asked)
    .where('id', 'not in', ['', ...except])
    .where('excluded', '=', 0)
    .orderBy('number')
    .limit(count)
    .execute()
  const items: QueueItem[] = []
  for (const document of documents)
    items.push({
      document: await workDocument(tx, document, await findSet(tx, document.id, userId)),
      reason: 'recheck',
    })
  return items
}

/** The documents that the person has not had and that have a place for them. */
const availableTo = (tx: Database, { project, userId, except, now }: Asking) =>
  visibleDocuments(tx, project)
    .selectAll()
    .where(sql<boolean>`not ${isTakenBy(userId, now)}`)
    .where(hasFreePlace(now))
    .where('id', 'not in', ['', ...except])

async function pick(tx: Database, asking: Asking, taken: number) {
  const strategy = strategyOf(asking.project)
  const available = availableTo(tx, asking).limit(1)
  const pending = available.where(isPending)
  const sample = (split: Row<'documents'>['split']) => pending.where('split', '=', split).orderBy('orderDraw')
  const ranked = pending.where('uncertainty', 'is not', null).orderBy('uncertainty', 'desc')
  const choices: [QueueReason, typeof available | false][] = [
    ['practice', available.where(sql<boolean>`(excluded = 1 or practice = 1) and practice = 1`).orderBy('number')],
    // A half-done document is of no use to the model or to agreement, so those come before new ones.
    ['overlap', pending.where(sql<boolean>`finished > 0`).orderBy('finished', 'desc')],
    ['ordered', strategy === 'inOrder' && pending.orderBy('number')],
    ['sample', isHeldOutTurn(taken) && sample('heldOut')],
    ['uncertain', strategy === 'informative' && ranked],
    ['sample', sample('train')],
    ['sample', sample('heldOut')],
    ['sample', sample('neither')],
  ]
  for (const [reason, query] of choices) {
    const document = query && (await query.executeTakeFirst())
    if (document) return { document, reason: (query === ranked && document.rankedFor) || reason }
  }
  return undefined
}

/** `place` is the document's in the answer, which keeps the order when the same documents are asked for again. */
async function reserve(tx: Database, asking: Asking, document: Row<'documents'>, reason: QueueReason, place: number) {
  const blank = blankSet(asking.project, document, asking.userId)
  const own = { ...blank, reason, takenAt: asking.now + place, heldUntil: renewedHold(blank, asking.now) }
  await saveSet(tx, own)
  return { document: await workDocument(tx, document, own), reason }
}

export async function nextDocuments(tx: Database, asking: Asking, count: number): Promise<QueueItem[]> {
  const items = await unfinished(tx, asking, count)
  items.push(...(await rechecks(tx, asking, count - items.length)))
  const handedOut = tx
    .selectFrom('sets')
    .where('projectId', '=', asking.project.id)
    .where('owner', '=', asking.userId)
    .where('reason', 'is not', null)
    // They are never held out, so they must not use up the turns of those that are.
    .where('reason', '<>', 'similar')
  let taken = await countRows(handedOut)
  while (items.length < count) {
    const picked = await pick(tx, asking, taken++)
    if (!picked) break
    items.push(await reserve(tx, asking, picked.document, picked.reason, items.length))
  }
  return items
}

/** Reserves the first `count` of the similar documents that are still to be had. */
export async function takeSimilar(tx: Database, asking: Asking, ids: readonly string[], count: number) {
  const items: QueueItem[] = []
  for (const id of ids) {
    if (items.length === count) break
    const document = await availableTo(tx, asking).where('id', '=', id).executeTakeFirst()
    if (document) items.push(await reserve(tx, asking, document, 'similar', items.length))
  }
  return items
}
