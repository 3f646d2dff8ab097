/** The lab's limits, and its routes that carry files. */
import type { Problem } from '#messages'
import type { Connection } from './client.ts'
import type { ExportOptions } from './contract/exports.ts'
import type { Adoption, AdoptionOptions } from './contract/training.ts'
import { addressOf, transfer, transfers } from './transfers.ts'

/** For one experiment. */
export const labLimits = { systems: 24, runs: 200, seeds: 10, folds: 10, sources: 100 } as const

export const checkpointAddress = (projectId: string, runId: string) =>
  addressOf(transfers.downloadCheckpoint, { projectId, runId })

export const splitsAddress = (projectId: string, experimentId: string, blind?: ExportOptions['blind']) =>
  addressOf(transfers.downloadSplits, { projectId, experimentId, blind })

/** Puts a checkpoint file in use. `name` says in the list of runs where it came from. */
export const uploadCheckpoint = (
  connection: Connection,
  target: AdoptionOptions & { projectId: string; name: string },
  body: Blob,
) =>
  transfer(connection, transfers.uploadCheckpoint, target, { body }).then(answer => answer.json() as Promise<Adoption>)

/** Scores another system's predictions as one more row, named `name`. `file` is the file's own name. */
export const uploadPredictions = (
  connection: Connection,
  target: { projectId: string; experimentId: string; name: string; file: string },
  body: Blob,
) =>
  transfer(connection, transfers.uploadPredictions, target, { body }).then(
    answer => answer.json() as Promise<{ notes: Problem[] }>,
  )
