import { tokenRoutes, userRoutes } from './accounts/admin.ts'
import { finishOidc, sessionRoutes } from './accounts/routes.ts'
import { adjudicationRoutes } from './adjudication/routes.ts'
import { agreementRoutes } from './agreement/routes.ts'
import { downloadArchive, restoreArchive } from './archives/routes.ts'
import { changeRoutes } from './changes/routes.ts'
import { commentRoutes } from './comments/routes.ts'
import { concordanceRoutes } from './concordance/routes.ts'
import { dictionaryRoutes } from './dictionaries/routes.ts'
import { disputeRoutes } from './disputes/routes.ts'
import { documentRoutes } from './documents/routes.ts'
import { downloadGraph, exploreRoutes } from './explore/routes.ts'
import { downloadExport, exportRoutes } from './exports/routes.ts'
import { historyRoutes } from './history/routes.ts'
import { api, type TransferHandlers } from './http/implement.ts'
import { importRoutes, uploadFile } from './imports/routes.ts'
import { labRoutes } from './lab/routes.ts'
import { downloadSplits, uploadPredictions } from './lab/transfers.ts'
import { learningRoutes } from './learning/routes.ts'
import { llmRoutes } from './llm/routes.ts'
import { invitationRoutes, memberRoutes } from './members/routes.ts'
import { downloadPredictions, predictionRoutes } from './predictions/routes.ts'
import { projectRoutes, schemaRoutes } from './projects/routes.ts'
import { queueRoutes } from './queue/routes.ts'
import { downloadRelease, releaseRoutes } from './releases/routes.ts'
import { rulesRoutes } from './rules/routes.ts'
import { apiReference, settingsRoutes } from './settings/routes.ts'
import { downloadCheckpoint, uploadCheckpoint } from './training/checkpoint-files.ts'
import { downloadPart, trainingRoutes } from './training/routes.ts'
import { usageRoutes } from './usage/routes.ts'
import { webhookRoutes } from './webhooks/routes.ts'
import { readJob, readPart, workRoutes, writePart } from './workers/protocol.ts'
import { workerRoutes } from './workers/routes.ts'

export const router = api.router({
  session: sessionRoutes,
  users: userRoutes,
  tokens: tokenRoutes,
  projects: projectRoutes,
  schema: schemaRoutes,
  members: memberRoutes,
  invitations: invitationRoutes,
  imports: importRoutes,
  documents: documentRoutes,
  queue: queueRoutes,
  changes: changeRoutes,
  history: historyRoutes,
  comments: commentRoutes,
  adjudication: adjudicationRoutes,
  training: trainingRoutes,
  agreement: agreementRoutes,
  concordance: concordanceRoutes,
  usage: usageRoutes,
  learning: learningRoutes,
  rules: rulesRoutes,
  lab: labRoutes,
  dictionaries: dictionaryRoutes,
  llm: llmRoutes,
  predictions: predictionRoutes,
  disputes: disputeRoutes,
  explore: exploreRoutes,
  exports: exportRoutes,
  releases: releaseRoutes,
  webhooks: webhookRoutes,
  settings: settingsRoutes,
  workers: workerRoutes,
  work: workRoutes,
})

export const transferHandlers: TransferHandlers = {
  finishOidc,
  uploadFile,
  downloadExport,
  downloadRelease,
  downloadArchive,
  restoreArchive,
  apiReference,
  downloadPart,
  downloadCheckpoint,
  uploadCheckpoint,
  downloadSplits,
  uploadPredictions,
  downloadPredictions,
  downloadGraph,
  readJob,
  readPart,
  writePart,
}
