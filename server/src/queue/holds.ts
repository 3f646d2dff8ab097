import { sql } from 'kysely'
import type { Database, Row } from '../database/tables.ts'
import { hasFreePlace } from '../documents/conditions.ts'
import { blankSet, findSet, saveSet } from '../documents/sets.ts'
import { selectDocument } from '../documents/work.ts'
import { day, hour } from '../durations.ts'
import type { Caller } from '../http/caller.ts'
import type { ProjectRecord } from '../projects/store.ts'

/** How long an open set keeps its place on a document before the queue may give that place to someone else. */
export const holdTimes = { untouched: 4 * hour, begun: 3 * day, assigned: 10_000 * day }

/** When a set's hold ends, if its owner shows up now. */
export const renewedHold = ({ heldUntil, revision }: Pick<Row<'sets'>, 'heldUntil' | 'revision'>, now: number) =>
  Math.max(heldUntil, now + (revision > 0 ? holdTimes.begun : holdTimes.untouched))

/**
 * The caller's set on a document that they chose themselves. An annotator gets one only by taking a free place.
 * A reviewer always gets one, and takes no place by merely looking.
 */
export async function claimPlace(tx: Database, caller: Caller, document: Row<'documents'>, now: number) {
  const { project, user } = caller
  const own = await findSet(tx, document.id, user.id)
  if (own && (own.revision > 0 || own.heldUntil > now)) return own
  let fresh = blankSet(project, document, user.id)
  if (!caller.is('reviewer')) {
    if (!(await selectDocument(tx, project, document.id).where(hasFreePlace(now)).executeTakeFirst())) return undefined
    fresh = { ...fresh, takenAt: now, heldUntil: renewedHold(fresh, now) }
  }
  await saveSet(tx, fresh)
  return fresh
}

/** Returns someone's unfinished documents to the queue. Their annotations stay. */
export async function releaseHolds(tx: Database, userId: string, projectId?: string) {
  const held = tx
    .updateTable('sets')
    .set({ heldUntil: 0, reason: null })
    .where(sql<boolean>`status = 'open'`)
    .where('owner', '=', userId)
  await (projectId === undefined ? held : held.where('projectId', '=', projectId)).execute()
}

export const wantedFor = ({ settings }: ProjectRecord, overlapDraw: number) =>
  overlapDraw < settings.overlapShare ? settings.annotatorsPerDocument : 1
