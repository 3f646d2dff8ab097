import { ApiError, createClient, downloadPart } from '#api'
import { problemOf } from '#messages'
import { loadModel, type Model, type Part, parseManifest, type Runtime } from '#suggest'
import { cachedPart, keepCheckpoint, lastCheckpoint } from './checkpoint-cache.ts'
import type { Answer, LoadedModel, Request } from './protocol.ts'
import { type Backend, createRuntime } from './runtime.ts'

/** Suggestions down to this share of the checkpoint's thresholds are kept, so that the slider has some to show. */
const floor = 0.2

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
  return { checkpointId: checkpoint.id, runNumber: checkpoint.runNumber, backend }
}

function perform(request: Request) {
  if (request.kind === 'load') return load(request.projectId, request.backend)
  const { text, given, find, schema } = request
  return model!.suggest(text, { given, find, schema, floor })
}

addEventListener('message', async ({ data }: MessageEvent<Request>) => {
  try {
    answer({ kind: 'done', value: await perform(data) })
  } catch (error) {
    answer({ kind: 'failed', problem: problemOf(error), transfer: error instanceof ApiError })
  }
})
