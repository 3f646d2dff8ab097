// The models beside a PyTorch pointer model on the same encoder.
import type { PaperName } from '#suggest'
import { atLeast, type Benchmark, type Figure, measured } from '../benchmark.ts'
import { type Row, type Scores, scoresOf } from './trials.ts'

/** The PyTorch model's test F1. */
export const yardstick = {
  cec: { trigger: 65.0, argument: 53.6, attachedArgument: 47.1, eventRelation: 22.0 },
  duee: { trigger: 79.6, argument: 54.0, attachedArgument: 49.5 },
  duie: { entity: 71.2, relation: 51.3 },
  conll04: { entity: 82.5, relation: 55.8 },
} satisfies Record<string, Scores>

/** How many points `joint` should be above it. */
export const lead = 2
/** The share of it that a paper's model should reach. */
const paperShare = 0.9

export const jointFigures: Benchmark = async context => {
  const figures: Figure[] = []
  for (const corpus of ['conll04', 'duee', 'duie'] as const) {
    const scores = await scoresOf(context, { corpus, model: 'joint', mode: 'full' })
    for (const [layer, f1] of Object.entries(yardstick[corpus]))
      figures.push(atLeast(`${corpus} full ${layer}`, scores[layer]!, 'F1', f1 + lead))
  }
  const large = await scoresOf(context, { corpus: 'fewfc', model: 'joint', mode: 'full' })
  return [...figures, ...Object.entries(large).map(([layer, f1]) => measured(`fewfc full ${layer}`, f1, 'F1'))]
}

/** On the Chinese corpora a frozen encoder, which is several times as quick, is enough for two of them. */
const trials: readonly (readonly [PaperName, Row['mode'], keyof typeof yardstick, ...layers: string[]])[] = [
  ['sskem', 'full', 'conll04', 'entity', 'relation'],
  ['sagcn-rs', 'full', 'conll04', 'relation'],
  ['cerminer', 'quick', 'cec', 'eventRelation'],
  ['cwef-gcn', 'quick', 'duee', 'trigger', 'argument'],
  ['eten-qa', 'full', 'duee', 'argument'],
]

export const paperFigures: Benchmark = async context => {
  const figures: Figure[] = []
  for (const [model, mode, corpus, ...layers] of trials) {
    const scores = await scoresOf(context, { corpus, model, mode })
    const known: Scores = yardstick[corpus]
    for (const layer of layers)
      figures.push(atLeast(`${corpus} ${model} ${layer}`, scores[layer]!, 'F1', paperShare * known[layer]!))
  }
  return figures
}
