import * as z from 'zod'

/** A column of JSON text, which is kept as it is if it has the shape. */
export const json = (shape: z.ZodType) =>
  z.string().refine(text => {
    try {
      return shape.safeParse(JSON.parse(text)).success
    } catch {
      return false
    }
  })

export const [text, int, real, flag] = [z.string(), z.int(), z.number(), z.literal([0, 1])]
export const object = json(z.record(text, z.unknown()))
export const hash = text.regex(/^[0-9a-f]{64}$/)
