import { Command } from 'commander'
import { groupBy, labelName, type Schema } from '#core'
import type { DocumentRecord } from '#formats'
import { type CorpusDocument, exampleOf, groupDocuments } from '#formats'
import { fail, ProblemError, problem } from '#messages'
import {
  f1,
  formatTable,
  type Judgement,
  judgeAgainst,
  LAYERS,
  precision,
  recall,
  type Tally,
  tallyByLabel,
  tallyByLayer,
} from '#metrics'
import { loadCorpus, type ReadFlags, withReadOptions } from './input.ts'
import { printJson, warn } from './terminal.ts'

/** Finds each gold document's prediction: by id where both have one, and otherwise by text, in order. */
function predictionFinder(records: readonly DocumentRecord[]) {
  const unused = new Set(records)
  const byId = groupBy(records, record => record.id)
  const byText = groupBy(records.toReversed(), record => record.text)
  function take({ text, records: [gold] }: CorpusDocument): DocumentRecord | undefined {
    const { id, file, line } = gold!
    const namesakes = id === undefined ? [] : (byId.get(id) ?? [])
    const exact = namesakes.filter(record => record.text === text)
    if (namesakes.length > 0 && exact.length === 0)
      throw new ProblemError({ ...problem('evaluate.otherText', { id: id! }), file, line })
    if (new Set(exact.map(record => record.annotator)).size > 1) fail('evaluate.severalSets', { id: id! })
    let found = exact.find(record => unused.has(record))
    for (const alike = byText.get(text) ?? []; !found && alike.length > 0; ) {
      const next = alike.pop()!
      if (unused.has(next) && (id === undefined || next.id === undefined)) found = next
    }
    if (found) unused.delete(found)
    return found
  }
  return { take, unused }
}

const scoresOf = (tally: Tally) => ({ precision: precision(tally), recall: recall(tally), f1: f1(tally), ...tally })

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
  const percent = (share: number | null) => (share === null ? 'undefined' : (100 * share).toFixed(1))
  const row = (name: string, { precision, recall, f1, hits, missed, spurious }: ReturnType<typeof scoresOf>) => [
    name,
    ...[precision, recall, f1].map(percent),
    hits + missed,
    hits + spurious,
  ]
  const body = layers.flatMap(({ layer, scores, labels }) => [
    row(layer, scores),
    ...labels.map(([name, own]) => row(`  ${name}`, own)),
  ])
  process.stdout.write(
    formatTable({ rows: [['', 'Precision', 'Recall', 'F1', 'Gold', 'Predicted'], ...body], nameColumns: 1 }, 'text'),
  )
}

async function evaluate(goldPath: string, predictedPath: string, flags: ReadFlags & { json?: boolean }) {
  const gold = await loadCorpus([goldPath], flags)
  const { schema, records } = await loadCorpus([predictedPath], flags, gold.schema)
  const { take, unused } = predictionFinder(records)
  const counts = { documents: 0, withoutPrediction: 0 }
  const judgements = groupDocuments(gold.records).flatMap(document => {
    const example = exampleOf(schema, document)
    if (!example) return []
    const predicted = take(document)
    counts.documents++
    if (!predicted) counts.withoutPrediction++
    return judgeAgainst(schema, example)(predicted?.marks ?? [])
  })
  if (counts.documents === 0) fail('evaluate.noGold', { path: goldPath })
  if (counts.withoutPrediction === counts.documents) fail('evaluate.nothingShared')
  if (counts.withoutPrediction > 0) warn(problem('evaluate.withoutPrediction', { count: counts.withoutPrediction }))
  if (unused.size > 0) warn(problem('evaluate.withoutGold', { count: unused.size }))

  const layers = layerScores(schema, judgements)
  if (!flags.json) return printTable(layers)
  const entries = layers.map(({ layer, scores, labels }) => [layer, { ...scores, labels: Object.fromEntries(labels) }])
  printJson({ version: 1, ...counts, withoutGold: unused.size, layers: Object.fromEntries(entries) })
}

export const evaluateCommand = withReadOptions(
  new Command('evaluate')
    .description('Score predictions against gold: precision, recall and F1 by layer and label')
    .argument('<gold>', 'a file or folder of finished documents')
    .argument('<predicted>', 'the same documents, with predictions')
    .option('--json', 'print JSON, with scores from 0 to 1'),
).action(evaluate)
