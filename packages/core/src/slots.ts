import { type EventType, findLabel, type RoleSlot, type Schema } from './schema.ts'

/** An event type's roles as they are today: merges followed, each role once, and removed roles left out. */
export function liveSlots(schema: Schema, type: EventType): RoleSlot[] {
  const slots = new Map<string, RoleSlot>()
  for (const slot of type.roles) {
    const role = findLabel(schema, slot.role)
    if (role && !role.removed && !slots.has(role.id)) slots.set(role.id, { ...slot, role: role.id })
  }
  return [...slots.values()]
}
