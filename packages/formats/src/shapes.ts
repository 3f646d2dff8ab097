import { z } from 'zod'

/** Scripts write null for what they do not have, so null is read as absent. */
export const optional = <Shape extends z.ZodType>(shape: Shape) =>
  shape
    .nullable()
    .transform(value => value ?? undefined)
    .optional()

export const idShape = z.union([z.string(), z.number().transform(String)])

function parsed(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value
  } catch {
    return value
  }
}

/** A dataset holds objects with free keys as strings of JSON, so that every line has the same columns. */
export const orItsJson = <Shape extends z.ZodType>(shape: Shape) => z.preprocess(parsed, shape)

export const metaShape = optional(orItsJson(z.record(z.string(), z.unknown())))
