import * as z from 'zod'
import { partsOfSpeech } from '#core'

/** A document's words. `head` is a place in this list, or -1 for the root of a sentence. */
export const parseShape = z
  .array(z.object({ start: z.int(), end: z.int(), tag: z.enum(partsOfSpeech), head: z.int(), relation: z.string() }))
  .readonly()
