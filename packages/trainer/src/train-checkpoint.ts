/** Trains in the job's mode and assembles the checkpoint. */
import { encoderFingerprint, loadEncoder } from '#encoders'
import { countOutputs, jointHeads, longestWindow, outputsOf, Weights, withDamping } from '#models'
import { type Manifest, manifestVersion } from '#suggest'
import { toOnnx, weightsFromOnnx } from '#tensor'
import { createTokenizer } from '#text'
import { compute } from './device.ts'
import { fitHeads, fitWhole, type Values, type WarmStart } from './fit.ts'
import { defaultThresholds, windowTarget } from './recipes.ts'
import { type Footing, type Run, withEncoder } from './run.ts'

interface Trained {
  readonly footing: Footing
  readonly values: Values
  readonly trainedOn: string[]
}

const downloadOptions = ({ cacheDir, signal, report }: Run) => ({
  cacheDir,
  signal,
  onProgress: (done: number, total: number) => report({ stage: 'download', done, total }),
})

async function loadPretrained(run: Run, fingerprint: string) {
  const encoder = await loadEncoder(run.job.encoder, downloadOptions(run))
  const { layers, width, maxTokens } = encoder.config
  return {
    pretrained: await withDamping(encoder, compute),
    tokenizerJson: encoder.tokenizerJson,
    base: { name: encoder.name, layers, width, fingerprint },
    window: { target: windowTarget, max: Math.min(longestWindow, maxTokens - 2) },
  }
}

async function trainFull(run: Run, fingerprint: string): Promise<Trained> {
  const { pretrained, tokenizerJson, base, window } = await loadPretrained(run, fingerprint)
  const { values, tuned } = await fitWhole(run, window, pretrained, createTokenizer(tokenizerJson))
  const parts = run.parts.addEncoder(tuned, tokenizerJson)
  return { footing: { base, window, parts }, values, trainedOn: run.job.train.map(({ id }) => id) }
}

async function untunedFooting(run: Run, fingerprint: string): Promise<Footing> {
  const { pretrained, tokenizerJson, base, window } = await loadPretrained(run, fingerprint)
  return { base, window, parts: run.parts.addEncoder(pretrained, tokenizerJson) }
}

/** The values that depend on the labels are kept only if the labels are the same. */
function warmStartFrom({ job, parts }: Run, parent: Manifest): WarmStart {
  const sameLabels = JSON.stringify(parent.outputs) === JSON.stringify(outputsOf(job.schema))
  return {
    trainedOn: parent.trainedOn,
    async values() {
      const heads = await Promise.all([parent.parts.spanHead, parent.parts.linkHead].map(parts.read))
      const values = heads.flatMap(head => [...weightsFromOnnx(head)])
      return new Map(values.filter(([name]) => sameLabels || !name.includes('.labels')))
    },
  }
}

/** Keeps the current checkpoint's encoder, tuned or not, unless the job names another. */
async function trainQuick(run: Run, fingerprint: string): Promise<Trained> {
  const { current } = run.job
  const parent = current?.base.fingerprint === fingerprint ? current : undefined
  const footing = parent ?? (await untunedFooting(run, fingerprint))
  const warm = parent && warmStartFrom(run, parent)
  const { values, ids } = await withEncoder(run, footing, encoder => fitHeads(run, footing, encoder, warm))
  return { footing, values, trainedOn: [...new Set([...(parent?.trainedOn ?? []), ...ids])] }
}

export async function trainCheckpoint(run: Run): Promise<Manifest> {
  const { mode, schema, seed, encoder } = run.job
  const fingerprint = await encoderFingerprint(encoder, downloadOptions(run))
  const { footing, values, trainedOn } = await (mode === 'full' ? trainFull : trainQuick)(run, fingerprint)
  const { base, window, parts } = footing
  const outputs = outputsOf(schema)
  const { spanHead, linkHead } = jointHeads(new Weights({ seed, values }), base.width, countOutputs(outputs))
  return {
    version: manifestVersion,
    model: 'joint',
    mode,
    base,
    parts: { ...parts, spanHead: run.parts.add(toOnnx(spanHead)), linkHead: run.parts.add(toOnnx(linkHead)) },
    headsFor: parts.encoder.hash,
    window,
    schema,
    outputs,
    thresholds: defaultThresholds,
    trainedOn,
  }
}
