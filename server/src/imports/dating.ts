import { findLabel, findSlot, type Label, labelName, type Schema } from '#core'
import { nameId } from '#formats'

/**
 * A schema file says at which of its own revisions each label was added, and each line at which it was finished. So that
 * later labels stay unknown in earlier lines, the file's revisions are placed after the project's.
 */
export const revisionAfter = (base: Schema, fileRevision: number) => base.revision + 1 + fileRevision

/** `extended`, with what the import added to `base` dated as the import's schema files date it. */
export function datedAsDeclared(base: Schema, extended: Schema, declared: readonly Schema[]): Schema {
  if (extended === base) return base
  let { revision } = extended
  function dated<Item extends { since: number }>(
    item: Item,
    inFile: (schema: Schema) => { since: number } | undefined,
  ) {
    if (item.since <= base.revision) return item
    const since = revisionAfter(base, declared.map(inFile).find(Boolean)?.since ?? 0)
    revision = Math.max(revision, since)
    return { ...item, since }
  }
  const labels = extended.labels.map((label): Label => {
    const id = nameId(label.kind, label.name)
    const own = dated(label, schema => findLabel(schema, id))
    if (own.kind !== 'event') return own
    return {
      ...own,
      roles: own.roles.map(slot =>
        dated(slot, schema => findSlot(schema, id, nameId('role', labelName(extended, slot.role)))),
      ),
    }
  })
  return { ...extended, revision, labels }
}
