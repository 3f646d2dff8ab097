/** Which documents an experiment trains on, tunes on and is tested on. */
import { type Example, marksOf } from '#core'
import { minScoredDocuments, NearDuplicates, signatureOf } from '#learning'
import { fail } from '#messages'
import { sourceIn } from '#metrics'
import { assignParts, type Partition, partsOf } from './parts.ts'

export interface DatasetDocument extends Example {
  readonly meta?: Readonly<Record<string, unknown>>
  /** The part of a dataset that it came in, such as `train` or `fold_2`. */
  readonly part?: string
}

export type SplitPlan =
  /** By the parts named `train`, `dev` and `test`. */
  | { readonly kind: 'parts' }
  /** Each fold in turn is left out of training, or is the only one trained on. */
  | { readonly kind: 'folds'; readonly folds: number; readonly trainOn: 'others' | 'one' }
  /** By the values of a metadata field. */
  | {
      readonly kind: 'source'
      readonly field: string
      readonly train: readonly string[]
      readonly test: readonly string[]
    }

/** Positions in the list of documents. No document is in two of them. */
export interface DataSplit {
  readonly train: readonly number[]
  /** Sets the thresholds. */
  readonly dev: readonly number[]
  readonly test: readonly number[]
}

const where = (documents: readonly DatasetDocument[], test: (document: DatasetDocument, at: number) => boolean) =>
  documents.flatMap((document, at) => (test(document, at) ? at : []))

const partition = (documents: readonly DatasetDocument[], how: Partition) =>
  assignParts(() => documents.map(({ text, marks, meta = {} }) => ({ text, marks, meta, status: 'finished' })), how)

function byParts(documents: readonly DatasetDocument[]): DataSplit {
  const named = (name: string) => where(documents, ({ part }) => part === name)
  return { train: named('train'), dev: named('dev'), test: named('test') }
}

/** The dataset's own folds if it has this many, and otherwise new ones that are the same every time. */
async function byFolds(documents: readonly DatasetDocument[], { folds, trainOn }: SplitPlan & { kind: 'folds' }) {
  const names = partsOf({ folds }).map(({ name }) => name)
  const present = new Set(documents.map(({ part }) => part))
  const foldOf =
    present.size === folds && names.every(name => present.has(name))
      ? (at: number) => names.indexOf(documents[at]!.part!)
      : await partition(documents, { folds })
  return names.map((_, fold): DataSplit => {
    const [one, others] = [true, false].map(wanted => where(documents, (_, at) => (foldOf(at) === fold) === wanted))
    return trainOn === 'one' ? { train: one!, dev: [], test: others! } : { train: others!, dev: [], test: one! }
  })
}

/** Sources copy from each other, so what resembles a test document is not trained on. */
function bySource(documents: readonly DatasetDocument[], plan: SplitPlan & { kind: 'source' }): DataSplit {
  const from = (sources: readonly string[]) =>
    where(documents, ({ meta = {} }) => sources.includes(sourceIn(meta, plan.field)))
  const test = from(plan.test)
  const tested = new NearDuplicates<number>()
  for (const at of test) tested.add(signatureOf(documents[at]!.text), at)
  const train = from(plan.train).filter(at => tested.find(signatureOf(documents[at]!.text)).length === 0)
  return { train, dev: [], test }
}

/** Sets a tenth of the training documents aside for the thresholds, unless those would be too few to set any. */
async function withDev(documents: readonly DatasetDocument[], split: DataSplit): Promise<DataSplit> {
  if (split.dev.length > 0) return split
  const offered = split.train.map(at => documents[at]!)
  const partOf = await partition(offered, { ratios: [9, 1, 0] })
  const [train, dev] = [0, 1].map(part => split.train.filter((_, i) => partOf(i) === part))
  return dev!.length < minScoredDocuments ? split : { ...split, train: train!, dev: dev! }
}

/** One split, or one for each fold. Fails if one of them has nothing to train or to test on. */
export async function splitDocuments(documents: readonly DatasetDocument[], plan: SplitPlan): Promise<DataSplit[]> {
  const splits =
    plan.kind === 'folds'
      ? await byFolds(documents, plan)
      : [plan.kind === 'source' ? bySource(documents, plan) : byParts(documents)]
  if (splits.some(split => split.test.length === 0)) fail('lab.noTest')
  if (splits.some(split => split.train.length === 0)) fail('lab.noTrain')
  return Promise.all(splits.map(split => withDev(documents, split)))
}

/** The gold spans that a model is handed at test time, as by `spanloop predict --given`. */
export type GivenSpans = 'entities' | 'triggers'

/** The documents of a `Trial`. Of the test documents it holds only the text and the spans that are given. */
export function trialData(documents: readonly DatasetDocument[], split: DataSplit, given?: GivenSpans) {
  const examples = (positions: readonly number[]) =>
    positions.map((at): Example => {
      const { meta: _meta, part: _part, ...example } = documents[at]!
      return example
    })
  const kind = given && ({ entities: 'entity', triggers: 'event' } as const)[given]
  return {
    train: examples(split.train),
    heldOut: examples(split.dev),
    test: examples(split.test).map(({ text, parse, marks }) => ({ text, parse, given: kind && marksOf(marks, kind) })),
    find: (['entity', 'event'] as const).filter(each => each !== kind),
  }
}
