// Runs in the browser, with the studio's own runtime.
import { loadModel, type Manifest, type Part } from '#suggest'
import { type Backend, createRuntime } from '../../apps/studio/src/suggestions/runtime.ts'

const read = async ({ hash }: Part) => new Uint8Array(await (await fetch(`/parts/${hash}`)).arrayBuffer())

async function openModel(backend: Backend, manifest: Manifest) {
  const model = await loadModel(await createRuntime(backend), manifest, read)
  return { suggest: (text: string) => model.suggest(text) }
}

export type OpenModel = typeof openModel
Object.assign(window, { openModel })
