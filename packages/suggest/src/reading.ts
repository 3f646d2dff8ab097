/** What any model's heads do, and what they keep of a text between their two halves. */
import type { Parse, Schema, Sheet } from '#core'
import type { TextEncoder } from './encoder.ts'
import { batchesOf, type Feed } from './feeds.ts'
import type { Layout, Window } from './layout.ts'
import type { Node, Passage } from './link-feeds.ts'
import type { Thresholds } from './manifest.ts'
import type { Pointed } from './pointer.ts'
import { longestOf } from './window-feeds.ts'

/** Nothing less likely than this is ever suggested. */
export const lowestConfidence = 0.04

export interface ParsedText {
  readonly text: string
  /** A model that needs a parse makes its own where there is none. */
  readonly parse?: Parse
}

/** A text after the slow half of the work, from which its links can be found again and again. */
export interface Reading {
  readonly layout: Layout
  readonly windows: ReadonlyMap<Window, { readonly states: Float32Array; readonly spans: readonly Pointed[] }>
}

export interface LinkRequest {
  readonly reading: Reading
  /** Its entities and events are linked too. */
  readonly given?: Sheet
}

export interface LinkOptions {
  readonly schema: Schema
  readonly floors: Thresholds
  /** The kinds of span to add to those given. */
  readonly find: readonly Node['kind'][]
}

export interface Heads {
  read(encoder: TextEncoder, texts: readonly ParsedText[]): Promise<Reading[]>
  /** For each request, its given nodes, and whatever is found, with the model's own confidence as `score`. */
  link(requests: readonly LinkRequest[], options: LinkOptions): Promise<Sheet[]>
  release(): Promise<void>
}

const batchTokens = 2048

/** Windows of like length go together. */
export function windowBatches<Item extends { readonly layout: Layout }>(readings: readonly Item[]) {
  const all = readings.flatMap(reading => reading.layout.windows.map(window => ({ reading, window })))
  all.sort((a, b) => a.window.ids.length - b.window.ids.length)
  return batchesOf(all, ({ window }) => window.ids.length, batchTokens)
}

/** One window's part of a batch's padded states. */
export function statesIn({ data, dims }: Feed<Float32Array>, row: number, window: Window): Float32Array {
  const [, length, width] = dims as [number, number, number]
  return data.slice(row * length * width, (row * length + window.ids.length) * width)
}

/** The states of the passages' windows, padded to [windows, length, width]. */
export function stackStates<Item extends Passage>(passages: readonly Item[], readingOf: (passage: Item) => Reading) {
  const windows = passages.flatMap(passage => passage.windows)
  const rows = passages.flatMap(passage => passage.windows.map(each => readingOf(passage).windows.get(each)!.states))
  const [length, width] = [longestOf(windows), rows[0]!.length / windows[0]!.ids.length]
  const data = new Float32Array(rows.length * length * width)
  for (const [i, row] of rows.entries()) data.set(row, i * length * width)
  return { data, dims: [rows.length, length, width] }
}
