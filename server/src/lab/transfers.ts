import { join } from 'node:path'
import * as z from 'zod'
import { limits } from '#api'
import { problem } from '#messages'
import { toJson } from '../database/columns.ts'
import { checkWholeFile } from '../documents/blindness.ts'
import { parseQuery } from '../http/errors.ts'
import { fileStem, receiveFile, sendFile, withScratchFile, withScratchFolder } from '../http/files.ts'
import type { TransferCall } from '../http/implement.ts'
import { newId } from '../secrets.ts'
import { insertSystem, loadExperiment } from './store.ts'

const idsOf = ({ caller, params }: TransferCall) => ({
  projectId: caller.project.id,
  experimentId: params.experimentId!,
})

export async function downloadSplits(call: TransferCall) {
  const { app, request, response, caller, signal } = call
  const { name, hash } = await loadExperiment(app.db, idsOf(call))
  await checkWholeFile(app, caller, request.query.blind)
  await withScratchFile(app, async path => {
    await app.tasks.run('writeSplits', { datasetPath: app.parts.pathOf(hash), path }, signal)
    await sendFile(response.attachment(`${fileStem(name)}-splits.zip`), path)
  })
}

const predictionsQuery = z.object({
  name: z.string().trim().min(1).max(limits.nameLength),
  file: z.string().min(1).max(1000).default('predictions.jsonl'),
})

export async function uploadPredictions(call: TransferCall) {
  const { app, request, response, signal } = call
  const { name, file } = parseQuery(predictionsQuery, request.query)
  const datasetPath = app.parts.pathOf((await loadExperiment(app.db, idsOf(call))).hash)
  await withScratchFolder(app, async folder => {
    const path = join(folder, 'upload')
    const tooLarge = problem('request.tooLarge', { megabytes: limits.importBytes / 2 ** 20 })
    await receiveFile(request, path, limits.importBytes, tooLarge)
    const { trials, notes } = await app.tasks.run('scorePredictions', { datasetPath, path, file, folder }, signal)
    await app.db.transaction().execute(async tx => {
      const experiment = await loadExperiment(tx, idsOf(call))
      const owners = { projectId: experiment.projectId, systemId: await insertSystem(tx, experiment, { name }) }
      for (const { fold, hash, scores } of trials) {
        await tx
          .insertInto('trials')
          .values({ id: newId(), ...owners, fold, hash, scores: toJson(scores) })
          .execute()
        await app.parts.adopt(join(folder, String(fold)), hash)
      }
    })
    response.json({ notes })
  })
}
