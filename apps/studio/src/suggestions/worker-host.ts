import type { Sheet } from '#core'
import { ProblemError, problem } from '#messages'
import { preferredBackend } from './backend.ts'
import type { Answer, LoadedModel, ModelHost, Request } from './protocol.ts'
import type { Backend } from './runtime.ts'

/** The worker has been stopped, and the next `load` starts a fresh one. `fellBack` if that will use WebAssembly. */
export class ModelCrash extends ProblemError {
  constructor(
    found: ProblemError['problem'],
    readonly fellBack: boolean,
  ) {
    super(found)
  }
}

/** Runs the model in a worker, which starts on first use. Once WebGPU has failed, WebAssembly is used instead. */
export function createWorkerHost(): ModelHost {
  let worker: Worker | undefined
  let backend: Backend | undefined

  function close() {
    worker?.terminate()
    worker = undefined
  }

  function crash(found: ProblemError['problem']) {
    const fellBack = backend === 'webgpu'
    backend = 'wasm'
    close()
    return new ModelCrash(found, fellBack)
  }

  const ask = <Value>(request: Request, onDownload?: (bytes: number) => void) =>
    new Promise<Value>((resolve, reject) => {
      worker ??= new Worker(new URL('./model-worker.ts', import.meta.url), { type: 'module' })
      worker.onerror = event => reject(crash(problem('unexpected', { reason: event.message ?? event.type })))
      worker.onmessage = ({ data }: MessageEvent<Answer>) => {
        if (data.kind === 'downloading') onDownload?.(data.bytes)
        else if (data.kind === 'done') resolve(data.value as Value)
        else reject(data.transfer ? new ProblemError(data.problem) : crash(data.problem))
      }
      worker.postMessage(request)
    })

  return {
    async load(projectId, onDownload) {
      backend ??= await preferredBackend()
      return ask<LoadedModel | null>({ kind: 'load', projectId, backend }, onDownload)
    },
    suggest: question => ask<Sheet>({ kind: 'suggest', ...question }),
    close,
  }
}
