import { allocate, type Feed } from './feeds.ts'
import type { Window } from './layout.ts'

/** Arranges the encoder's output, one row for each token, into padded windows. */
export const windowInputs = {
  slots: ['int32', 'windows', 'length'],
  mask: ['float32', 'windows', 'length'],
} as const

export const longestOf = (windows: readonly Window[]) => Math.max(...windows.map(({ ids }) => ids.length))

/** Where each window begins when they are stacked without gaps, and then where the last one ends. */
export function stackedStarts(windows: readonly Window[]): number[] {
  const starts = [0]
  for (const { ids } of windows) starts.push(starts.at(-1)! + ids.length)
  return starts
}

/** `starts` gives each window's first row in the encoder's output. */
export function windowFeeds(windows: readonly Window[], starts: readonly number[] = stackedStarts(windows)) {
  const length = longestOf(windows)
  const feeds = allocate(windowInputs, { windows: windows.length, length })
  for (const [i, { ids }] of windows.entries()) {
    feeds.mask.data.fill(1, i * length, i * length + ids.length)
    for (let token = 0; token < ids.length; token++) feeds.slots.data[i * length + token] = starts[i]! + token
  }
  return feeds
}

export function stackFeatures(windows: readonly Window[], features: readonly Float32Array[]): Feed<Float32Array> {
  const width = features[0]!.length / windows[0]!.ids.length
  const starts = stackedStarts(windows)
  const tokens = starts.pop()!
  const data = new Float32Array(tokens * width)
  for (const [i, start] of starts.entries()) data.set(features[i]!, start * width)
  return { data, dims: [tokens, width] }
}

/** What the span head takes when the encoder has run before: each window's `features`, stacked. */
export const featureFeeds = (windows: readonly Window[], features: readonly Float32Array[]) => ({
  ...windowFeeds(windows),
  features: stackFeatures(windows, features),
})
