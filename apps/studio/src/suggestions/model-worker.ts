import { ApiError, createClient, downloadPart } from '#api'
import { problemOf } from '#messages'
import { loadModel, type Model, type Part, parseManifest, type Runtime } from '#suggest'
import { cachedPart, keepCheckpoint, lastCheckpoint } from './checkpoint-cache.ts'
import type { Answer, LoadedModel, Request } from './protocol.ts'
import { type Backend, createRuntime } from './runtime.ts'

const connection = { url: location.origin }
const answer = (message: Answer) => postMessage(message)
let runtime: Runtime | undefined
let model: Model | undefined

async function load(projectId: string, backend: Backend): Promise<LoadedModel | null> {
  const checkpoint = await createClient(connection)
    .training.checkpoint({ projectId })
    .catch(async error => (await lastCheckpoint(projectId)) ?? Promise.reject(error))
  if (!checkpoint) return null
  let bytes = 0
  const read = (part: Part) =>
    cachedPart(part.hash, () => {
      bytes += part.bytes
      answer({ kind: 'downloading', bytes })
      return downloadPart(connection, projectId, part.hash)
    })
  runtime ??= await createRuntime(backend)
  model = await loadModel(runtime, parseManifest(checkpoint.manifest), read, model)
  await keepCheckpoint(projectId, checkpoint)
  return {
    checkpointId: checkpoint.id,
    runNumber: checkpoint.runNumber,
    backend,
    calibration: model.manifest.calibration,
  }
}

function perform(request: Request) {
  if (request.kind === 'load') return load(request.projectId, request.backend)
  const { text, parse, given, find, schema } = request
  return model!.suggest(text, { parse, given, find, schema, forAnnotators: true })
}

addEventListener('message', async ({ data }: MessageEvent<Request>) => {
  try {
    answer({ kind: 'done', value: await perform(data) })
  } catch (error) {
    answer({ kind: 'failed', problem: problemOf(error), transfer: error instanceof ApiError })
  }
})
