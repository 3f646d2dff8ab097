import { z } from 'zod'

/** Scripts write null for what they do not have, so null is read as absent. */
export const optional = <Shape extends z.ZodType>(shape: Shape) =>
  shape
    .nullable()
    .transform(value => value ?? undefined)
    .optional()

export const idShape = z.union([z.string(), z.number().transform(String)])

export const metaShape = optional(z.record(z.string(), z.unknown()))
