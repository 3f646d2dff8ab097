// Trains one model on a corpus's fixed splits, as `spanloop train` would without a schema, and scores it on test.
import type { Schema } from '#core'
import { defaultEncoder, guessLanguage } from '#encoders'
import { type DatasetDocument, examplesOf, type GivenSpans, type SplitPlan, splitDocuments, trialData } from '#formats'
import { f1, scoreSheet, sumLayerTallies } from '#metrics'
import type { ModelName, ModelSettings } from '#suggest'
import { runTrial, type TrainingJob } from '#trainer'
import { loadCorpus } from '../../apps/cli/src/input.ts'
import type { BenchContext } from '../benchmark.ts'

/** F1 in percent, by layer. */
export type Scores = Record<string, number>

export interface Row extends Pick<TrainingJob, 'mode'> {
  readonly corpus: string
  readonly model: ModelName
  readonly settings?: ModelSettings
  readonly given?: GivenSpans
  /** Trains on the first of five folds of the whole corpus, and tests on the other four. */
  readonly oneFold?: boolean
}

/** What only the test split holds is in `scoredWith`, and does not reach the model through `schema`. */
async function readCorpus({ corpus }: BenchContext, name: string) {
  async function read(part: string, known?: Schema) {
    const { schema, records } = await loadCorpus([corpus('bench', name, `${part}.jsonl`)], {}, known)
    return { schema, documents: examplesOf(schema, records).map((each): DatasetDocument => ({ ...each, part })) }
  }
  const train = await read('train')
  const dev = await read('dev', train.schema)
  const test = await read('test', dev.schema)
  const trained = new Set(train.documents.map(({ text }) => text))
  const documents = [...train.documents, ...dev.documents.filter(({ text }) => !trained.has(text)), ...test.documents]
  return { documents, schema: dev.schema, scoredWith: test.schema }
}

/** CEC's Accompany reads the same both ways. */
const withSymmetry = (schema: Schema): Schema => ({
  ...schema,
  labels: schema.labels.map(label => (label.name === 'Accompany' ? { ...label, symmetric: true } : label)),
})

async function measure(context: BenchContext, { corpus, given, oneFold, ...job }: Row): Promise<Scores> {
  const { documents, schema, scoredWith } = await readCorpus(context, corpus)
  const encoder = defaultEncoder(guessLanguage(documents.map(({ text }) => text)))
  const plan: SplitPlan = oneFold ? { kind: 'folds', folds: 5, trainOn: 'one' } : { kind: 'parts' }
  const split = (await splitDocuments(documents, plan))[0]!
  const trial = { ...job, ...trialData(documents, split, given), schema, encoder, seed: 0 }
  const { predictions } = await runTrial(trial, { device: 'cpu' })
  const scorer = withSymmetry(scoredWith)
  const tallies = sumLayerTallies(split.test.map((at, i) => scoreSheet(scorer, documents[at]!, predictions[i]!)))
  return Object.fromEntries(Object.entries(tallies).map(([layer, tally]) => [layer, 100 * (f1(tally) ?? 0)]))
}

export function variantName({ without = [], lstmLayers }: ModelSettings = {}): string {
  return [without.length > 0 && `without ${without.join(', ')}`, lstmLayers && `${lstmLayers} LSTM layers`]
    .filter(Boolean)
    .join(', ')
}

/** From the saved rows, if this one is there. */
export function scoresOf(context: BenchContext, row: Row): Promise<Scores> {
  const { corpus, given, oneFold, mode, model, settings } = row
  const name = ['models', corpus, oneFold ? 'one-fold' : given, mode, model, variantName(settings)].join(' ').trim()
  return context.saved(name.replace(/[ ,]+/g, '-'), () => {
    context.log(name)
    return measure(context, row)
  })
}
