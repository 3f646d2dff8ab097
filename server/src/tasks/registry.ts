import { type HeldOutTallies, judgeCandidate } from '#learning'
import { findDisagreements, reportAgreement, scoreAgainstGold } from '../agreement/reports.ts'
import type { Database } from '../database/tables.ts'
import { listDocuments } from '../documents/list.ts'
import { summarizeExport, writeExport } from '../exports/corpus.ts'
import { readImport } from '../imports/read.ts'
import { writeJob } from '../training/job.ts'

/** What a task process can do. Each takes a database that it can only read, and gives one value or a stream. */
export const tasks = {
  findDisagreements,
  judgeCandidate: async (_db: Database, tallies: HeldOutTallies) => judgeCandidate(tallies),
  listDocuments,
  readImport,
  reportAgreement,
  scoreAgainstGold,
  summarizeExport,
  writeExport,
  writeJob,
}

export type TaskName = keyof typeof tasks
export type TaskInput<Name extends TaskName> = Parameters<(typeof tasks)[Name]>[1]
export type TaskItem<Name extends TaskName> =
  ReturnType<(typeof tasks)[Name]> extends AsyncIterable<infer Item> ? Item : Awaited<ReturnType<(typeof tasks)[Name]>>
