/** The loop of choosing, training and promoting, replayed on documents whose labels are known. */
import type { Example, Schema } from '#core'
import {
  choosePool,
  drawsFor,
  isFruitless,
  isFullWorthIt,
  isHeldOutTurn,
  judgeCandidate,
  type LastFullRun,
  maxPoolCharacters,
  minQuickDocuments,
  NearDuplicates,
  placeDocument,
  poolEntryOf,
  priorityOf,
  type Ranked,
  rankDocuments,
  type Split,
  type Strategy,
  signatureOf,
} from '#learning'
import { meanF1, scoreSheet, sumLayerTallies } from '#metrics'
import { loadModel, type Manifest, type Model } from '#suggest'
import type { TrainingJob } from '../job.ts'
import { withEncoder } from '../run.ts'
import { canLearnFrom, type JobSurroundings, openRun, rankPool, runJob } from '../run-job.ts'

export interface Simulation extends Pick<TrainingJob, 'encoder' | 'seed'> {
  readonly schema: Schema
  readonly strategy: Strategy
  /** Whether to make the `full` runs that a project would. They take most of the time. */
  readonly full?: boolean
  /** The documents to label. As in a project, a fifth of them is held out. */
  readonly documents: readonly Example[]
  /** Each round's model is scored on these. They decide nothing. */
  readonly scoredOn: readonly Example[]
}

export interface PlacedExample extends Example {
  readonly split: Split
}

/** The documents that are labelled between two training runs. */
export interface Round {
  readonly documents: readonly PlacedExample[]
  /** The share of the text that had been labelled before it. */
  readonly from: number
  /** The checkpoint in use, and its mean F1 over the layers. */
  readonly checkpoint?: Manifest
  readonly f1: number | null
}

export const lastQuarter = 0.75

/** The shares of the text at which rounds end. Each is half as much again, and they include a half and three quarters. */
const roundEnds = [...Array.from({ length: 10 }, (_, i) => lastQuarter / 1.5 ** (9 - i)), Number.POSITIVE_INFINITY]

/** A long round stands for several of a project's runs, which rank about this many times the text that is labelled. */
const rankedPerLabelled = 4

const lengthOf = (documents: readonly Example[]) => documents.reduce((sum, { text }) => sum + text.length, 0)

/** The unlabelled documents, handed out as a project's queue does. */
class Queue {
  private readonly inOrder: boolean
  private waiting
  private taken = 0
  private rankings = 0

  constructor({ documents, seed, strategy }: Simulation) {
    const placed = new NearDuplicates<Split>()
    const entries = documents.map(example => {
      const draws = drawsFor(`${seed} ${example.text}`)
      const split = placeDocument(placed, signatureOf(example.text), draws.split)
      const standing = { length: example.text.length, uncertainty: null as number | null, scoredBy: 0 }
      return { document: { ...example, split }, order: draws.order, ...standing }
    })
    this.inOrder = strategy === 'inOrder'
    this.waiting = this.inOrder ? entries : entries.sort((a, b) => a.order - b.order)
  }

  get isEmpty() {
    return this.waiting.length === 0
  }

  async rank(runs: number, ranker: (pool: NonNullable<TrainingJob['pool']>) => Promise<Ranked[]>) {
    const trainable = this.waiting.filter(({ document }) => document.split === 'train')
    const pool = choosePool(trainable, runs)
    const ranked = await ranker(pool.map(({ document }) => poolEntryOf(document)))
    const priorities = new Map(ranked.map(({ id }, place) => [id, priorityOf(place, ranked)]))
    this.rankings++
    for (const entry of pool) entry.scoredBy = this.rankings
    for (const entry of trainable) entry.uncertainty = priorities.get(entry.document.id) ?? null
  }

  take(): PlacedExample {
    const first = (split: Split) => this.waiting.find(({ document }) => document.split === split)
    const best = this.waiting.reduce((a, b) => ((b.uncertainty ?? 0) > (a.uncertainty ?? 0) ? b : a))
    const chosen = this.inOrder
      ? this.waiting[0]!
      : (isHeldOutTurn(this.taken++) && first('heldOut')) ||
        (best.uncertainty !== null && best) ||
        (first('train') ?? first('heldOut') ?? best)
    this.waiting = this.waiting.filter(entry => entry !== chosen)
    return chosen.document
  }
}

const jobOf = ({ encoder, seed, schema }: Simulation, labelled: readonly PlacedExample[] = []): TrainingJob => ({
  mode: 'quick',
  encoder,
  seed: seed + labelled.length,
  schema,
  train: labelled.filter(({ split }) => split === 'train'),
  heldOut: labelled.filter(({ split }) => split === 'heldOut'),
  pool: [],
})

/** Lends `use` a checkpoint as the browser loads it, except that its encoder's features are cached. */
export async function withModel<Result>(
  simulation: Simulation,
  manifest: Manifest,
  surroundings: JobSurroundings,
  use: (model: Model) => Promise<Result>,
) {
  const run = await openRun(jobOf(simulation), surroundings)
  return withEncoder(run, manifest, async encoder => {
    const model = await loadModel(run.device, manifest, run.parts.read, { manifest, encoder, release: async () => {} })
    return use(model).finally(() => model.release({ keepEncoder: true }))
  })
}

async function f1Of({ schema, scoredOn }: Simulation, model: Model) {
  const predicted = await model.suggestAll(scoredOn.map(({ text }) => ({ text })))
  return meanF1(sumLayerTallies(scoredOn.map((gold, i) => scoreSheet(schema, gold, predicted[i]!))))
}

/** From a cold start. Between two rounds there is one run, and a `quick` one goes on from the checkpoint in use. */
export async function* replayLoop(simulation: Simulation, surroundings: JobSurroundings): AsyncGenerator<Round> {
  const queue = new Queue(simulation)
  const whole = lengthOf(simulation.documents)
  const labelled: PlacedExample[] = []
  let checkpoint: Manifest | undefined
  let f1: number | null = null
  let lastFull: LastFullRun | undefined
  for (const end of roundEnds) {
    let length = lengthOf(labelled)
    const from = length / whole
    if (queue.isEmpty || from >= end) continue

    const quick = { ...jobOf(simulation, labelled), current: checkpoint }
    const trainDocuments = quick.train.length
    const tunes = simulation.full && checkpoint && isFullWorthIt(trainDocuments, lastFull)
    const job = tunes ? { ...quick, mode: 'full' as const } : quick
    const due = trainDocuments >= minQuickDocuments && canLearnFrom(job.train)
    const result = due ? await runJob(job, surroundings) : undefined
    const verdict = result && judgeCandidate(result.heldOut)
    if (tunes) lastFull = { trainDocuments, fruitless: isFruitless(verdict?.scores) }
    if (result && verdict?.promote) {
      checkpoint = result.manifest
      f1 = await withModel(simulation, checkpoint, surroundings, model => f1Of(simulation, model))
    }
    // The last round takes all that is left, in whatever order.
    if (simulation.strategy === 'informative' && end < 1)
      await queue.rank(Math.max(1, (rankedPerLabelled * (end - from) * whole) / maxPoolCharacters), async pool =>
        result ? rankPool({ ...job, pool }, result.manifest, surroundings) : rankDocuments(pool, job.train),
      )

    const documents: PlacedExample[] = []
    while (!queue.isEmpty && length < end * whole) {
      documents.push(queue.take())
      length += documents.at(-1)!.text.length
    }
    labelled.push(...documents)
    yield { documents, from, checkpoint, f1 }
  }
}
