// Each paper's model, its ablations and `joint` over the same frozen encoder. It rewrites the manual's table.
import { readFileSync, writeFileSync } from 'node:fs'
import { formatTable } from '#metrics'
import { models, type PaperName } from '#suggest'
import { atLeast, type Benchmark, type Figure } from '../benchmark.ts'
import { type Row, scoresOf, variantName } from './trials.ts'

interface Setting extends Pick<Row, 'corpus' | 'given' | 'oneFold'> {
  readonly title: string
  /** The layer of the spans, if they are not given, and that of the links. */
  readonly layers: readonly [spans: string | undefined, links: string]
  readonly papers: readonly PaperName[]
}

const cec = { corpus: 'cec', given: 'triggers', layers: [undefined, 'eventRelation'], papers: ['cerminer'] } as const

const settings: readonly Setting[] = [
  { title: 'CoNLL04', corpus: 'conll04', layers: ['entity', 'relation'], papers: ['sagcn-rs', 'sskem'] },
  { title: 'CEC', ...cec },
  { title: 'CEC, one fold', ...cec, oneFold: true },
  { title: 'DuEE', corpus: 'duee', layers: ['trigger', 'argument'], papers: ['cwef-gcn', 'eten-qa'] },
]

/** What each paper reports on its own corpus: for the whole model, then for each of its `ablations`. */
const published: Record<PaperName, readonly string[]> = {
  'cwef-gcn': ['81.7 / 63.3', '79.6 / 60.2', '82.3 / 61.6', '80.9 / 57.9'],
  'eten-qa': ['76.3', '', '', '73.3'],
  'sagcn-rs': ['', '8.4 less', '5.6 less', '2.3 less', '0.2 less'],
  sskem: ['88.4'],
  cerminer: ['78.2', '75.9', '77.2', '77.5', '76.8'],
}

/** How far `joint` may be behind the best of the papers' models. */
const allowedGap = 1

const manual = new URL('../../docs/models/comparison.md', import.meta.url)
const tableInManual = /^\| Corpus .*\n(?:\|.*\n)*/m

export const comparisonFigures: Benchmark = async context => {
  const rows = [['Corpus', 'Model', 'Spans', 'Links', 'In its paper']]
  const figures: Figure[] = []
  for (const { title, layers, papers, ...data } of settings) {
    const variants = papers.flatMap(model =>
      [undefined, ...models[model].ablations].map((variant, i) => ({ model, variant, paper: published[model][i] })),
    )
    const results = []
    for (const { model, variant, paper = '' } of [
      { model: 'joint', variant: undefined, paper: '' } as const,
      ...variants,
    ]) {
      const scores = await scoresOf(context, { ...data, model, settings: variant, mode: 'quick' })
      const cells = layers.map(layer => (layer ? scores[layer]!.toFixed(1) : 'given'))
      rows.push([title, `${model} ${variantName(variant)}`.trim(), ...cells, paper])
      if (!variant) results.push(scores)
    }
    const [joint, ...others] = results
    for (const layer of layers.filter(each => each !== undefined)) {
      const best = Math.max(...others.map(scores => scores[layer]!))
      figures.push(atLeast(`${title} frozen joint ${layer}`, joint![layer]!, 'F1', best - allowedGap))
    }
  }
  const table = `${formatTable({ rows, nameColumns: 2 }, 'markdown').trim()}\n`
  writeFileSync(
    manual,
    readFileSync(manual, 'utf8').replace(tableInManual, () => table),
  )
  return figures
}
