import { type HeldOutTallies, judgeCandidate } from '#learning'
import { lineUp, listAdjudication, majorityVotes } from '../adjudication/disputes.ts'
import { findDisagreements, reportAgreement, scoreAgainstGold } from '../agreement/reports.ts'
import { readArchive } from '../archives/read.ts'
import { writeArchive } from '../archives/write.ts'
import { listChangeable, searchConcordance } from '../concordance/search.ts'
import type { Database } from '../database/tables.ts'
import { learnLexicon } from '../dictionaries/learn.ts'
import { readDictionaryFile, tryDictionary } from '../dictionaries/trial.ts'
import { countBlind } from '../documents/blindness.ts'
import { listDocuments, selectDocuments } from '../documents/list.ts'
import { summarizeExport, writeExport } from '../exports/write.ts'
import { readImport } from '../imports/read.ts'
import { freezeDataset, outlineRelease, writeSplits } from '../lab/freeze.ts'
import { analyseExperiment, findErrors, readAttempt } from '../lab/reports.ts'
import { scorePredictions, scoreTrial, writeTrial } from '../lab/trials.ts'
import { reportLearning } from '../learning/report.ts'
import { writeConversations } from '../llm/conversations.ts'
import { rankByWording } from '../queue/ranking.ts'
import { findSimilar } from '../queue/similar.ts'
import { countRules, listBreaches, listProposals } from '../rules/reports.ts'
import { unpackCheckpoint, writeCheckpointFile } from '../training/checkpoint-files.ts'
import { documentsSeen } from '../training/choice.ts'
import { writeJob } from '../training/job.ts'
import { buildDashboard } from '../usage/dashboard.ts'
import { countLabels } from '../usage/labels.ts'

/** What a task process can do. Each takes a database that it can only read, and gives one value or a stream. */
export const tasks = {
  analyseExperiment,
  buildDashboard,
  countBlind,
  countLabels,
  countRules,
  documentsSeen,
  findDisagreements,
  findErrors,
  findSimilar,
  freezeDataset,
  judgeCandidate: async (_db: Database, tallies: HeldOutTallies) => judgeCandidate(tallies),
  learnLexicon,
  lineUp,
  listAdjudication,
  listBreaches,
  listChangeable,
  listDocuments,
  listProposals,
  majorityVotes,
  outlineRelease,
  rankByWording,
  readArchive,
  readAttempt,
  readDictionaryFile,
  readImport,
  reportAgreement,
  reportLearning,
  scoreAgainstGold,
  scorePredictions,
  scoreTrial,
  searchConcordance,
  selectDocuments,
  summarizeExport,
  tryDictionary,
  unpackCheckpoint,
  writeArchive,
  writeCheckpointFile,
  writeConversations,
  writeExport,
  writeJob,
  writeSplits,
  writeTrial,
}

export type TaskName = keyof typeof tasks
export type TaskInput<Name extends TaskName> = Parameters<(typeof tasks)[Name]>[1]
export type TaskItem<Name extends TaskName> =
  ReturnType<(typeof tasks)[Name]> extends AsyncIterable<infer Item> ? Item : Awaited<ReturnType<(typeof tasks)[Name]>>
