/** What each thing that an annotator does counts for. */
export const gestureCosts = {
  /** Making an entity or a trigger, or adding a fragment to any span. */
  span: 2,
  /** Making an argument or a relation. */
  link: 3,
  /** Setting a class or an attribute. */
  choice: 1,
  accept: 1,
  acceptAll: 1,
  /** Rejecting a suggestion, or deleting one that came in with its event. */
  reject: 1,
  relabel: 1,
  boundary: 1,
  /** Every suggestion that is shown, however it is answered. */
  read: 0.25,
} as const

export type GestureKind = keyof typeof gestureCosts

/** How often each was done. */
export type GestureCounts = Partial<Record<GestureKind, number>>

const kinds = Object.keys(gestureCosts) as GestureKind[]

export const costOf = (counts: GestureCounts) =>
  kinds.reduce((sum, kind) => sum + gestureCosts[kind] * (counts[kind] ?? 0), 0)

export const sumGestures = (all: readonly GestureCounts[]): GestureCounts =>
  Object.fromEntries(kinds.map(kind => [kind, all.reduce((sum, counts) => sum + (counts[kind] ?? 0), 0)]))
