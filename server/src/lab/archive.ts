import * as z from 'zod'
import { experimentDesign, modelSetup, splitSizes } from '#api'
import { hash, int, json, text } from '../archives/columns.ts'

const tallies = z.record(text, z.object({ hits: int, spurious: int, missed: int }))

/** Only the trials that have been scored travel. The others can be queued again. */
export const labRows = {
  experiments: z.object({
    id: text,
    projectId: text,
    name: text,
    createdAt: int,
    release: text,
    hash,
    design: json(experimentDesign),
    sizes: json(splitSizes),
  }),
  systems: z.object({
    id: text,
    projectId: text,
    experimentId: text,
    position: int,
    name: text.nullable(),
    setup: json(modelSetup).nullable(),
  }),
  trials: z.object({
    id: text,
    projectId: text,
    systemId: text,
    runId: text.nullable(),
    fold: int,
    seed: int.nullable(),
    hash,
    scores: json(z.object({ classification: tallies, identification: tallies })),
  }),
}
