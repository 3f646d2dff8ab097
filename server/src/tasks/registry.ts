import { type HeldOutTallies, judgeCandidate } from '#learning'
import { lineUp, listAdjudication, majorityVotes } from '../adjudication/disputes.ts'
import { findDisagreements, reportAgreement, scoreAgainstGold } from '../agreement/reports.ts'
import { readArchive } from '../archives/read.ts'
import { writeArchive } from '../archives/write.ts'
import { backUp } from '../backups/automatic.ts'
import { listChangeable, searchConcordance } from '../concordance/search.ts'
import type { Database } from '../database/tables.ts'
import { learnLexicon } from '../dictionaries/learn.ts'
import { readDictionaryFile, tryDictionary } from '../dictionaries/trial.ts'
import { checkAnnotations, writeDisputeJob } from '../disputes/check.ts'
import { listDisputes } from '../disputes/list.ts'
import { countBlind } from '../documents/blindness.ts'
import { listDocuments, selectDocuments } from '../documents/list.ts'
import { listFields } from '../explore/breakdown.ts'
import { describeCorpus } from '../explore/corpus.ts'
import { countCollection } from '../explore/counts.ts'
import { findEvidence } from '../explore/facts.ts'
import { viewGraph } from '../explore/graph.ts'
import { writeGraph } from '../explore/graph-files.ts'
import { summarizeExport, writeExport } from '../exports/write.ts'
import { readImport } from '../imports/read.ts'
import { freezeDataset, outlineRelease, writeSplits } from '../lab/freeze.ts'
import { analyseExperiment, findErrors, readAttempt } from '../lab/reports.ts'
import { scorePredictions, scoreTrial, writeTrial } from '../lab/trials.ts'
import { reportLearning } from '../learning/report.ts'
import { writeConversations } from '../llm/conversations.ts'
import { writePredictions } from '../predictions/export.ts'
import { predictDocuments, predictTexts } from '../predictions/predict.ts'
import { listPredictions, planPredictionEdit, previewPredictionEdit } from '../predictions/review.ts'
import { countPredictions } from '../predictions/store.ts'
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
  backUp,
  buildDashboard,
  checkAnnotations,
  countBlind,
  countCollection,
  countLabels,
  countPredictions,
  countRules,
  describeCorpus,
  documentsSeen,
  findDisagreements,
  findErrors,
  findEvidence,
  findSimilar,
  freezeDataset,
  judgeCandidate: async (_db: Database, tallies: HeldOutTallies) => judgeCandidate(tallies),
  learnLexicon,
  lineUp,
  listAdjudication,
  listBreaches,
  listChangeable,
  listDisputes,
  listDocuments,
  listFields,
  listPredictions,
  listProposals,
  majorityVotes,
  outlineRelease,
  planPredictionEdit,
  predictDocuments,
  predictTexts,
  previewPredictionEdit,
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
  viewGraph,
  writeArchive,
  writeCheckpointFile,
  writeConversations,
  writeDisputeJob,
  writeExport,
  writeGraph,
  writeJob,
  writePredictions,
  writeSplits,
  writeTrial,
}

export type TaskName = keyof typeof tasks
export type TaskInput<Name extends TaskName> = Parameters<(typeof tasks)[Name]>[1]
export type TaskItem<Name extends TaskName> =
  ReturnType<(typeof tasks)[Name]> extends AsyncIterable<infer Item> ? Item : Awaited<ReturnType<(typeof tasks)[Name]>>
