import { sql } from 'kysely'
import type { Database, Row } from '../database/tables.ts'
import { isBlindFor, visibleDocuments } from '../documents/conditions.ts'
import type { Viewer } from '../documents/filter.ts'
import { goldOwner } from '../documents/owners.ts'
import type { ProjectRecord } from '../projects/store.ts'

export interface Reader extends Viewer {
  readonly manager: boolean
}

/** Whose annotations a person may see and relabel in each document, or in `only` one. */
export async function loadRights(
  db: Database,
  project: ProjectRecord,
  { userId, reviewer, manager, now }: Reader,
  only?: string,
) {
  const held = await visibleDocuments(db, project)
    .select('id')
    .where(only === undefined ? sql<boolean>`true` : sql<boolean>`id = ${only}`)
    .where(isBlindFor(userId, now))
    .execute()
  const blind = new Set(held.map(document => document.id))
  const sees = (document: { id: string }, owner: string) => owner === userId || (reviewer && !blind.has(document.id))
  function changes(document: Pick<Row<'documents'>, 'id' | 'wanted' | 'finished' | 'practice'>, owner: string) {
    const countsInAgreement = document.wanted > 1 || document.finished > 1 || document.practice === 1
    const isTheirs = owner === userId || owner === goldOwner
    return sees(document, owner) && (isTheirs || (manager && !countsInAgreement))
  }
  return { sees, changes }
}
