import { sql } from 'kysely'
import type { Dashboard, PersonProgress } from '#api'
import { groupBy } from '#core'
import type { Database, Row } from '../database/tables.ts'
import { isPending, visibleDocuments } from '../documents/conditions.ts'
import { goldOwner, loadAnnotators } from '../documents/owners.ts'
import { day, minute } from '../durations.ts'
import { loadProject } from '../projects/store.ts'

type Work = Pick<Row<'sets'>, 'owner' | 'status' | 'activeMs' | 'updatedAt'>

const daysShown = 28
const daysOfPace = 14
const leastForPace = 5

/** Imported work has no times. */
function medianMs(work: readonly Work[]): number | null {
  const times = work.filter(set => set.status === 'finished' && set.activeMs > 0).map(set => set.activeMs)
  return times.sort((a, b) => a - b)[times.length >> 1] ?? null
}

function progressOf(work: readonly Work[]): Omit<PersonProgress, 'annotator'> {
  const having = (status: Work['status']) => work.filter(set => set.status === status).length
  return {
    finished: having('finished'),
    open: having('open'),
    skipped: having('skipped'),
    activeMs: work.reduce((sum, set) => sum + set.activeMs, 0),
    medianMs: medianMs(work),
    lastActiveAt: work.reduce((latest, set) => Math.max(latest, set.updatedAt), 0) || null,
  }
}

/** The pace counts calendar days, idle ones included, from the first recent day on which anything was finished. */
function forecastOf(days: Dashboard['days'], remaining: number, typicalMs: number | null, now: number) {
  const recent = days.slice(-daysOfPace)
  const finished = recent.reduce((sum, each) => sum + each.finished, 0)
  if (remaining === 0 || finished < leastForPace) return null
  const perDay = finished / (recent.length - recent.findIndex(each => each.finished > 0))
  return {
    perDay,
    finishAt: now + Math.round((remaining / perDay) * day),
    activeMs: typicalMs && typicalMs * remaining,
  }
}

export async function buildDashboard(
  db: Database,
  { projectId, utcOffsetMinutes, now }: { projectId: string; utcOffsetMinutes: number; now: number },
): Promise<Dashboard> {
  const documents = visibleDocuments(db, await loadProject(db, projectId))
  const work = await documents
    .innerJoin('sets', 'sets.documentId', 'documents.id')
    .select(['owner', 'status', 'activeMs', 'updatedAt'])
    .where('sets.revision', '>', 0)
    .where('owner', '<>', goldOwner)
    .where('excluded', '=', 0)
    .execute()
  const pending = await documents
    .select(sql<number | null>`sum(wanted - finished)`.as('places'))
    .where(isPending)
    .executeTakeFirstOrThrow()
  const members = await db.selectFrom('members').select('userId').where('projectId', '=', projectId).execute()

  const annotator = await loadAnnotators(db)
  const byOwner = groupBy(work, set => set.owner)
  const people = [...new Set([...members.map(member => member.userId), ...byOwner.keys()])]
    .map(owner => ({ annotator: annotator(owner), ...progressOf(byOwner.get(owner) ?? []) }))
    .sort((a, b) => b.finished - a.finished || a.annotator.name.localeCompare(b.annotator.name))

  const offset = utcOffsetMinutes * minute
  const midnightOf = (time: number) => Math.floor((time + offset) / day) * day - offset
  const byDay = groupBy(
    work.filter(set => set.status === 'finished'),
    set => midnightOf(set.updatedAt),
  )
  const days = Array.from({ length: daysShown }, (_, place) => {
    const start = midnightOf(now) - (daysShown - 1 - place) * day
    return { start, finished: byDay.get(start)?.length ?? 0 }
  })
  const remaining = Number(pending.places)
  return { people, days, remaining, forecast: forecastOf(days, remaining, medianMs(work), now) }
}
