import type { CSSProperties } from 'react'
import { findLabel, type LabelId, type Schema } from '#core'

/** Neighbours differ in hue, and each shows on both the light and the dark background. */
// biome-ignore format: a palette reads best as a grid
export const labelPalette = [
  '#3b82f6', '#f0762b', '#22a565', '#d946a8', '#d4a106', '#8b5cf6', '#12a8b8', '#ef4455',
  '#7fa81c', '#6574e8', '#b9773f', '#2bb69a', '#c05ee0', '#e2708c', '#4d9bc9', '#8a8f9c',
] as const

const positions = new WeakMap<Schema, Map<LabelId, number>>()

/** The label's own colour, or else one from the palette by its place in the schema. Always `#rrggbb`. */
export function labelColor(schema: Schema, id: LabelId): string {
  const label = findLabel(schema, id)
  if (label?.color && /^#[0-9a-f]{6}$/i.test(label.color)) return label.color
  let places = positions.get(schema)
  if (!places) {
    places = new Map(schema.labels.map((each, place) => [each.id, place]))
    positions.set(schema, places)
  }
  return labelPalette[(places.get(label?.id ?? id) ?? 0) % labelPalette.length]!
}

/** Sets `--label`. Tint with `color-mix` and keep the ordinary text colour, so that any colour stays readable. */
export const labelStyle = (schema: Schema, id: LabelId) => ({ '--label': labelColor(schema, id) }) as CSSProperties
