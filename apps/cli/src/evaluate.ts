import { Command, Option } from 'commander'
import { labelName, type Schema } from '#core'
import { exampleOf, groupDocuments, predictionFinder } from '#formats'
import { fail, problem } from '#messages'
import {
  type Attempt,
  analyse,
  formatTable,
  type Judgement,
  judgeAgainst,
  LAYERS,
  sourceIn,
  tallyByLabel,
  tallyByLayer,
} from '#metrics'
import { detailsAsJson, detailsAsText, scoreCells, scoreHeadings, scoresOf } from './evaluate-details.ts'
import { loadCorpus, type ReadFlags, withReadOptions } from './input.ts'
import { printJson, warn } from './terminal.ts'

interface Flags extends ReadFlags {
  readonly json?: boolean
  readonly details?: boolean
  readonly by?: string
}

function layerScores(schema: Schema, judgements: readonly Judgement[]) {
  const totals = tallyByLayer(judgements)
  const byLabel = Array.from(tallyByLabel(judgements), ([label, tallies]) => ({
    name: labelName(schema, label),
    tallies,
  }))
  byLabel.sort((a, b) => (a.name < b.name ? -1 : 1))
  return LAYERS.flatMap(layer => {
    const labels = byLabel.flatMap(({ name, tallies }) =>
      tallies[layer] ? [[name, scoresOf(tallies[layer])] as const] : [],
    )
    return totals[layer] ? { layer, scores: scoresOf(totals[layer]), labels } : []
  })
}

function printTable(layers: ReturnType<typeof layerScores>) {
  const body = layers.flatMap(({ layer, scores, labels }) => [
    [layer, ...scoreCells(scores)],
    ...labels.map(([name, own]) => [`  ${name}`, ...scoreCells(own)]),
  ])
  process.stdout.write(formatTable({ rows: [['', ...scoreHeadings], ...body], nameColumns: 1 }, 'text'))
}

async function evaluate(goldPath: string, predictedPath: string, flags: Flags) {
  const gold = await loadCorpus([goldPath], flags)
  const { schema, records } = await loadCorpus([predictedPath], flags, gold.schema)
  const { take, unused } = predictionFinder(records)
  const counts = { documents: 0, withoutPrediction: 0 }
  const attempts = groupDocuments(gold.records).flatMap((document): Attempt | [] => {
    const example = exampleOf(schema, document)
    if (!example) return []
    const first = document.records[0]!
    const predicted = take(first)
    counts.documents++
    if (!predicted) counts.withoutPrediction++
    return { document: example, source: sourceIn(first.meta, flags.by ?? 'source'), predicted: predicted?.marks ?? [] }
  })
  if (counts.documents === 0) fail('evaluate.noGold', { path: goldPath })
  if (counts.withoutPrediction === counts.documents) fail('evaluate.nothingShared')
  if (counts.withoutPrediction > 0) warn(problem('evaluate.withoutPrediction', { count: counts.withoutPrediction }))
  if (unused.size > 0) warn(problem('evaluate.withoutGold', { count: unused.size }))

  const judgements = attempts.flatMap(({ document, predicted }) => judgeAgainst(schema, document)(predicted))
  const layers = layerScores(schema, judgements)
  const analysis = flags.details ? analyse(schema, attempts) : undefined
  if (!flags.json) {
    printTable(layers)
    if (analysis) process.stdout.write(detailsAsText(analysis))
    return
  }
  const entries = layers.map(({ layer, scores, labels }) => [layer, { ...scores, labels: Object.fromEntries(labels) }])
  const details = analysis && detailsAsJson(schema, analysis)
  printJson({ version: 1, ...counts, withoutGold: unused.size, layers: Object.fromEntries(entries), details })
}

export const evaluateCommand = withReadOptions(
  new Command('evaluate')
    .description('Score predictions against gold: precision, recall and F1 by layer and label')
    .argument('<gold>', 'a file or folder of finished documents')
    .argument('<predicted>', 'the same documents, with predictions')
    .option('--json', 'print JSON, with scores from 0 to 1')
    .option('--details', 'add identification, scores by length, source and hard case, and kinds of error')
    .addOption(
      new Option('--by <field>', "the gold's metadata field that names the source").implies({ details: true }),
    ),
).action(evaluate)
