import { limits } from '#api'
import { checkSchema, currentId, emptySchema, findSlot, isLive, type Label, type RoleSlot, type Schema } from '#core'
import { fail, ProblemError } from '#messages'
import { fromJson, toJson } from '../database/columns.ts'
import type { Database } from '../database/tables.ts'
import { noteWork } from './store.ts'

/** A revision never changes, and core keeps its indexes by the schema's identity, so each project's latest is kept. */
const latest = new Map<string, Schema>()

export async function loadRevision(db: Database, projectId: string, revision: number): Promise<Schema> {
  // An import may skip revisions; the one that it saved stands for them.
  const query = db
    .selectFrom('schemas')
    .select('schema')
    .where('projectId', '=', projectId)
    .where('revision', '>=', revision)
    .orderBy('revision')
    .limit(1)
  const row = revision > 0 && (await query.executeTakeFirst())
  return row ? fromJson(row.schema) : emptySchema
}

export async function loadSchema(db: Database, { id, schemaRevision }: { id: string; schemaRevision: number }) {
  const cached = latest.get(id)
  if (cached?.revision === schemaRevision) return cached
  const schema = await loadRevision(db, id, schemaRevision)
  latest.set(id, schema)
  return schema
}

/** Fails unless the project's schema is still at the revision `replacing`. */
export async function saveSchema(tx: Database, projectId: string, schema: Schema, replacing = schema.revision - 1) {
  const { revision } = schema
  const update = tx
    .updateTable('projects')
    .set({ schemaRevision: revision })
    .where('id', '=', projectId)
    .where('schemaRevision', '=', replacing)
  if ((await update.executeTakeFirst()).numUpdatedRows === 0n) fail('schema.stale')
  await tx
    .insertInto('schemas')
    .values({ projectId, revision, schema: toJson(schema) })
    .execute()
  await noteWork(tx, projectId)
}

/** The latest schema under which anyone finished a document. */
export async function lastUsedSchema(db: Database, projectId: string): Promise<Schema> {
  const { revision } = await db
    .selectFrom('sets')
    .select(eb => eb.fn.max('schemaRevision').as('revision'))
    .where('projectId', '=', projectId)
    .executeTakeFirstOrThrow()
  return loadRevision(db, projectId, revision ?? 0)
}

/** An event type takes over the roles of those just merged into it, so that their arguments stay valid. */
function rolesOf(current: Schema, next: Schema, event: Label & { kind: 'event' }): RoleSlot[] {
  const absorbed = current.labels.flatMap(label =>
    label.kind === 'event' && isLive(label) && label.id !== event.id && currentId(next, label.id) === event.id
      ? label.roles
      : [],
  )
  const slots = new Map<string, RoleSlot>()
  for (const slot of [...event.roles, ...absorbed.map(slot => ({ ...slot, required: undefined }))]) {
    const role = currentId(next, slot.role)
    if (!slots.has(role)) slots.set(role, slot)
  }
  return [...slots.values()]
}

/**
 * The revision after `current`, with the given labels and rules. No label ever vanishes: one that is left out stays as
 * removed.
 * What is new is known from this revision on, and so is what is restored, unless it was there in `lastUsed` too.
 */
export function reviseSchema(
  current: Schema,
  labels: readonly Label[],
  lastUsed = current,
  rules = current.rules,
): Schema {
  const revision = current.revision + 1
  const given = new Map(labels.map(label => [label.id, label]))
  for (const old of current.labels)
    if ((given.get(old.id) ?? old).kind !== old.kind) fail('schema.kindChanged', { label: old.name })
  const dropped = current.labels
    .filter(label => !given.has(label.id))
    .map(label => (isLive(label) ? { ...label, removed: true } : label))
  const trimmed = labels.map(label => ({ ...label, name: label.name.trim() }))
  const next = { revision, labels: [...trimmed, ...dropped], ...(rules?.length ? { rules } : {}) }
  if (next.labels.length > limits.labels) fail('schema.tooLarge', { limit: limits.labels })
  const broken = checkSchema(next)
  if (broken) throw new ProblemError(broken)

  const known = new Map([...lastUsed.labels, ...current.labels].filter(isLive).map(label => [label.id, label.since]))
  const dated = next.labels.map((label): Label => {
    const since = known.get(label.id) ?? (isLive(label) ? revision : Math.min(label.since, revision))
    if (label.kind !== 'event') return { ...label, since }
    const roles = rolesOf(current, next, label).map(slot => {
      const earlier = findSlot(current, label.id, slot.role) ?? findSlot(lastUsed, label.id, slot.role)
      return { ...slot, since: earlier?.since ?? revision }
    })
    return { ...label, since, roles }
  })
  return { ...next, labels: dated }
}
