/** What a run of a paper's model adds to one of `joint`. */
import { findLabel, groupBy, indexText, marksOf, seededRandom } from '#core'
import { fail } from '#messages'
import { featuresInput, jointLearner, type Learner, outputsOf, papers, Weights } from '#models'
import {
  type Dictionary,
  hasLayer,
  type Manifest,
  models,
  openParser,
  type PaperName,
  packDictionaries,
  paperReaders,
  questionRoom,
  viewsOf,
  withLearnedRules,
  withParses,
} from '#suggest'
import { add, toOnnx } from '#tensor'
import type { Tokenizer } from '#text'
import type { Values } from '../follow.ts'
import type { TrainingJob } from '../job.ts'
import type { Run } from '../run.ts'
import { shippedParser } from '../syntax/index.ts'

/** How a model departs from the usual way of training. */
interface Habits extends Pick<Learner, 'recipes' | 'tunedLayers'> {
  /** The encoder is never tuned. */
  readonly frozen?: true
  /** It sends questions through the encoder, which add up to this many tokens to a window. */
  readonly asks?: number
  /** Where the schema has no rules, it learns some from the training documents. */
  readonly ruled?: true
  dictionaries?(job: TrainingJob): Dictionary[]
}

/** The project's dictionaries of triggers, and for each event type the triggers that it was trained on. */
function triggerDictionaries({ schema, train, dictionaries = [] }: TrainingJob): Dictionary[] {
  const triggers = train.flatMap(({ text, marks }) => {
    const { slice } = indexText(text)
    return marksOf(marks, 'event').map(({ label, span }) => ({ label, phrase: slice(span) }))
  })
  const seen = Array.from(
    groupBy(triggers, ({ label }) => label),
    ([label, uses], i): Dictionary => {
      return { kind: 'phrases', name: `${i}`, label, phrases: [...new Set(uses.map(use => use.phrase))] }
    },
  )
  return [...dictionaries.filter(({ label }) => label && findLabel(schema, label)?.kind === 'event'), ...seen]
}

const habits: Record<PaperName, Habits> = {
  'cwef-gcn': { dictionaries: triggerDictionaries, recipes: { quick: { epochs: 8 } } },
  'eten-qa': {
    asks: questionRoom,
    // A step's questions hold about four times its plain text.
    recipes: {
      quick: { epochs: 4, batchTokens: 192 },
      heads: { epochs: 3, batchTokens: 192 },
      whole: { epochs: 1, leastEpochs: 1, batchTokens: 128 },
    },
  },
  'sagcn-rs': { tunedLayers: layers => Math.ceil(layers / 3) },
  sskem: { ruled: true, dictionaries: job => [...(job.dictionaries ?? [])] },
  cerminer: { ruled: true, frozen: true },
}

export interface PaperPlan extends Pick<Habits, 'frozen' | 'asks'> {
  /** With the parses and rules that the model needs. */
  readonly run: Run
  /** Teaches the paper's model and `joint` side by side. */
  learnerFor(tokenizer: Tokenizer): Learner
  /** Its parts of the checkpoint. `width` is the encoder's. */
  partsOf(values: Values, width: number): Partial<Manifest['parts']>
}

async function parsed({ job, device }: Run, syntax: Uint8Array) {
  const parser = await openParser(device, syntax)
  try {
    return await withParses(parser, job.train)
  } finally {
    await parser.release()
  }
}

export async function planPaper(given: Run, name: PaperName): Promise<PaperPlan> {
  const { title, covers, syntax: needsSyntax } = models[name]
  const { recipes, tunedLayers, frozen, asks, ruled } = habits[name]
  const { seed, settings = {} } = given.job
  if (!covers.some(layer => hasLayer(given.job.schema, layer))) fail('training.wrongModel', { model: title })
  const syntax = needsSyntax && (await shippedParser(given.job.train.map(({ text }) => text)))
  const train = syntax ? await parsed(given, syntax) : given.job.train
  const schema = ruled ? withLearnedRules(given.job.schema, train) : given.job.schema
  const dictionaries = habits[name].dictionaries?.(given.job) ?? []
  const setup = { schema, outputs: outputsOf(schema), settings, dictionaries }
  const [paper, reader, joint] = [papers[name](setup), paperReaders[name](setup), jointLearner(schema)]
  const random = seededRandom(seed)

  return {
    frozen,
    asks,
    run: { ...given, job: { ...given.job, schema, train } },
    learnerFor: tokenizer => ({
      recipes,
      tunedLayers,
      loss: (weights, features) => add(joint.loss(weights, features), paper.loss(weights.within('paper'), features)),
      teach(passages) {
        const { feeds, extras } = paper.teach?.(passages, { tokenizer, random }) ?? {}
        return {
          extras,
          feeds: { ...joint.teach(passages).feeds, ...reader.tokenFeeds?.(viewsOf(passages)), ...feeds },
        }
      },
    }),
    partsOf(values, width) {
      const { read, link } = paper.graphs(new Weights({ seed, values }).within('paper'), featuresInput(width))
      const { parts } = given
      return {
        ...(read && { paperRead: parts.add(toOnnx(read)) }),
        paperLink: parts.add(toOnnx(link)),
        ...(syntax && { syntax: parts.add(syntax) }),
        ...(dictionaries.length > 0 && { dictionaries: parts.add(packDictionaries(setup.outputs, dictionaries)) }),
      }
    },
  }
}
