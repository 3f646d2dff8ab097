/** Trains in the job's mode and assembles the checkpoint. */
import { encoderFingerprint, loadEncoder } from '#encoders'
import { fail } from '#messages'
import { countOutputs, jointHeads, jointLearner, outputsOf, Weights, withDamping } from '#models'
import { emptyShareOf, longestWindow, type Manifest, manifestVersion, models, overlapsIn } from '#suggest'
import { toOnnx, weightsFromOnnx } from '#tensor'
import type { Tokenizer } from '#text'
import { compute } from './device.ts'
import { fitHeads } from './fit.ts'
import { fitWhole } from './fit-whole.ts'
import type { Values } from './follow.ts'
import { type PaperPlan, planPaper } from './papers/paper-plan.ts'
import { defaultThresholds, wholeWindow, windowTarget } from './recipes.ts'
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

/** `room` is kept free in each window for a question. */
async function loadPretrained(run: Run, fingerprint: string, room = 0) {
  const encoder = await loadEncoder(run.job.encoder, downloadOptions(run))
  const { layers, width, maxTokens } = encoder.config
  return {
    pretrained: await withDamping(encoder, compute),
    tokenizerJson: encoder.tokenizerJson,
    base: { name: encoder.name, layers, width, fingerprint },
    window: { target: windowTarget, max: Math.min(longestWindow, maxTokens - 2 - room), whole: wholeWindow },
  }
}

const learnerOf = ({ job }: Run, tokenizer: Tokenizer, plan?: PaperPlan) =>
  plan?.learnerFor(tokenizer) ?? jointLearner(job.schema)

async function trainWhole(run: Run, fingerprint: string, plan?: PaperPlan): Promise<Trained> {
  const { pretrained, tokenizerJson, base, window } = await loadPretrained(run, fingerprint, plan?.asks)
  const parts = run.parts.scratch()
  const untuned = { base, window, parts: parts.addEncoder(pretrained, tokenizerJson) }
  const { values, tuned } = await withEncoder({ ...run, parts }, untuned, encoder =>
    fitWhole(run, untuned, encoder, pretrained, learnerOf(run, encoder.tokenizer, plan)),
  )
  const footing = { base, window, parts: run.parts.addEncoder(tuned, tokenizerJson) }
  return { footing, values, trainedOn: run.job.train.map(({ id }) => id) }
}

async function untunedFooting(run: Run, fingerprint: string, plan?: PaperPlan): Promise<Footing> {
  const { pretrained, tokenizerJson, base, window } = await loadPretrained(run, fingerprint, plan?.asks)
  return { base, window, parts: run.parts.addEncoder(pretrained, tokenizerJson) }
}

/** The values that depend on the labels are kept only if the labels are the same. */
async function valuesOf({ job, parts }: Run, parent: Manifest): Promise<Values> {
  const sameLabels = JSON.stringify(parent.outputs) === JSON.stringify(outputsOf(job.schema))
  const { spanHead, linkHead, paperRead = [], paperLink = [] } = parent.parts
  const heads = await Promise.all([spanHead, linkHead, paperRead, paperLink].flat().map(parts.read))
  const values = heads.flatMap(head => [...weightsFromOnnx(head)])
  return new Map(values.filter(([name]) => sameLabels || !name.includes('.labels')))
}

/** Over the parent's encoder, tuned or not, or else over the pretrained one. */
async function trainHeads(run: Run, fingerprint: string, parent?: Manifest, plan?: PaperPlan): Promise<Trained> {
  const footing = parent ?? (await untunedFooting(run, fingerprint, plan))
  const warm = parent && { trainedOn: parent.trainedOn, values: () => valuesOf(run, parent) }
  const { values, ids } = await withEncoder(run, footing, encoder =>
    fitHeads(run, footing, encoder, learnerOf(run, encoder.tokenizer, plan), { warm }),
  )
  return { footing, values, trainedOn: [...new Set([...(parent?.trainedOn ?? []), ...ids])] }
}

function train(run: Run, fingerprint: string, plan?: PaperPlan): Promise<Trained> {
  const { mode, model, current } = run.job
  // Another model's windows may leave no room for a question.
  const fits = current?.base.fingerprint === fingerprint && (!plan?.asks || current.model === model)
  const parent = mode === 'quick' && fits ? current : undefined
  return mode === 'full' && !plan?.frozen
    ? trainWhole(run, fingerprint, plan)
    : trainHeads(run, fingerprint, parent, plan)
}

export async function trainCheckpoint(given: Run): Promise<Manifest> {
  const { mode, seed, encoder, model = 'joint', settings } = given.job
  const unknown = settings?.without?.find(name => !Object.hasOwn(models[model].switches, name))
  if (unknown !== undefined) fail('training.unknownSwitch', { model, name: unknown })
  const plan = model === 'joint' ? undefined : await planPaper(given, model)
  const run = plan?.run ?? given
  const fingerprint = await encoderFingerprint(encoder, downloadOptions(run))
  const { footing, values, trainedOn } = await train(run, fingerprint, plan)
  const { base, window } = footing
  const { tokenizer, encoder: weights, encoderInt8, encoderFloat } = footing.parts
  const { schema } = run.job
  const outputs = outputsOf(schema)
  const { spanHead, linkHead } = jointHeads(new Weights({ seed, values }), base.width, countOutputs(outputs))
  return {
    version: manifestVersion,
    model,
    settings,
    mode,
    base,
    parts: {
      tokenizer,
      encoder: weights,
      encoderInt8,
      encoderFloat,
      spanHead: run.parts.add(toOnnx(spanHead)),
      linkHead: run.parts.add(toOnnx(linkHead)),
      ...plan?.partsOf(values, base.width),
    },
    headsFor: weights.hash,
    window,
    schema,
    outputs,
    overlaps: overlapsIn(run.job.train),
    emptyShare: emptyShareOf(run.job.train),
    thresholds: defaultThresholds,
    trainedOn,
  }
}
