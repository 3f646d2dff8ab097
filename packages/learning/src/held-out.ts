import { hashText, seededRandom } from '#core'
import type { NearDuplicates, Signature } from './near-duplicates.ts'

/** A document that resembles both sides is `neither` trained on nor scored. */
export type Split = 'train' | 'heldOut' | 'neither'

const heldOutEvery = 5

/** Independent numbers in [0, 1) that depend only on the key, so that the same files always give the same project. */
export function drawsFor(key: string) {
  const random = seededRandom(hashText(key))
  return { split: random(), order: random(), overlap: random() }
}

/**
 * Places a new document for good, and adds it to `placed`. It follows its near-duplicates; the first of a cluster is
 * held out if its `draw` says so.
 */
export function placeDocument(placed: NearDuplicates<Split>, signature: Signature, draw: number): Split {
  const [side, ...others] = new Set(placed.find(signature).filter(split => split !== 'neither'))
  const split = others.length > 0 ? 'neither' : (side ?? (draw < 1 / heldOutEvery ? 'heldOut' : 'train'))
  placed.add(signature, split)
  return split
}

/**
 * Whether a person who has been handed `taken` documents gets a held-out one next, whatever the model thinks of it.
 * The first few are all for training, so that suggestions start as early as they can.
 */
export const isHeldOutTurn = (taken: number) => taken % heldOutEvery === heldOutEvery - 1

/** Whether a document that several people label is one of those served without suggestions. */
export const isUnassisted = (overlapDraw: number, share: number) => drawsFor(String(overlapDraw)).split < share
