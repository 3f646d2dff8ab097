// Corrupts some of a corpus's labels on purpose, and counts them among the annotations that are most disputed.
import {
  checkMarks,
  checkSpan,
  type Example,
  groupBy,
  indexText,
  isNode,
  labelKindOf,
  type Mark,
  type Random,
  type Schema,
  type Span,
  seededRandom,
  shuffled,
} from '#core'
import { defaultEncoder, guessLanguage } from '#encoders'
import { examplesOf } from '#formats'
import { findDisputes } from '#trainer'

import { loadCorpus } from '../../apps/cli/src/input.ts'
import { atLeast, type BenchContext, type Figure, measured } from '../benchmark.ts'

const CORPORA = ['cec', 'duee', 'conll04']
const SEEDS = [1, 2, 3]
const CORRUPTED_SHARE = 0.05
const TOP = 50
const TARGET_PERCENT = 70

const pick = <Item>(items: readonly Item[], random: Random) => items[Math.floor(random() * items.length)]

/** The span with one edge moved by one word, or in Chinese by one character, in each of the four ways. */
function shifted(text: string, { start, end }: Span): Span[] {
  const indexed = indexText(text)
  const units = Array.from(text.matchAll(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+|\S/gu), match => ({
    start: indexed.fromUtf16(match.index),
    end: indexed.fromUtf16(match.index + match[0].length),
    isWord: /[\p{L}\p{N}]/u.test(match[0]),
  }))
  const first = units.findIndex(unit => unit.end > start)
  const last = units.findLastIndex(unit => unit.start < end)
  // A span that begins or ends with punctuation would be too easy to spot.
  const words = (at: number) => [units[at - 1], units[at + 1]].filter(unit => unit?.isWord)
  return [
    ...words(first).map(unit => ({ start: unit!.start, end })),
    ...words(last).map(unit => ({ start, end: unit!.end })),
  ].filter(span => !checkSpan(span, indexed.length))
}

function withShiftedBoundary(text: string, mark: Mark): Mark[] {
  if (isNode(mark)) return shifted(text, mark.span).map(span => ({ ...mark, span }))
  if (mark.kind !== 'argument' || !('span' in mark.filler)) return []
  return shifted(text, mark.filler.span).map(span => ({ ...mark, filler: { span } }))
}

/** Labels are confusable as far as they meet in the same documents: each is drawn as often as it does. */
function confusions(examples: readonly Example[]) {
  const companions = new Map<string, string[]>()
  for (const { marks } of examples)
    for (const alike of groupBy(marks, labelKindOf).values()) {
      const labels = [...new Set(alike.map(mark => mark.label))]
      for (const label of labels)
        companions.set(label, [...(companions.get(label) ?? []), ...labels.filter(other => other !== label)])
    }
  return (mark: Mark): Mark[] => (companions.get(mark.label) ?? []).map(label => ({ ...mark, label }))
}

/** Half of the corrupted marks get a confusable label and half a shifted boundary. Every sheet stays valid. */
function corrupt(schema: Schema, examples: readonly Example[], seed: number) {
  const random = seededRandom(seed)
  const withConfusedLabel = confusions(examples)
  const sheets = new Map(examples.map(({ id, marks }) => [id, marks]))
  const all = examples.flatMap(example => example.marks.map(mark => ({ example, mark })))
  const corrupted = new Set<string>()
  for (const { example, mark } of shuffled(all, random)) {
    if (corrupted.size >= CORRUPTED_SHARE * all.length) break
    const { id, text } = example
    const wrong = pick(corrupted.size % 2 ? withShiftedBoundary(text, mark) : withConfusedLabel(mark), random)
    const marks = wrong && sheets.get(id)!.map(each => (each === mark ? wrong : each))
    if (!marks || checkMarks({ schema, textLength: indexText(text).length }, marks)) continue
    sheets.set(id, marks)
    corrupted.add(`${id} ${mark.id}`)
  }
  return {
    examples: examples.map(example => ({ ...example, marks: sheets.get(example.id)! })),
    isCorrupted: ({ documentId, markId }: { documentId: string; markId: string }) =>
      corrupted.has(`${documentId} ${markId}`),
  }
}

export async function corruptionFigures({ corpus, log }: BenchContext): Promise<Figure[]> {
  const figures: Figure[] = []
  for (const name of CORPORA) {
    const { schema, records } = await loadCorpus([corpus('bench', name, 'train.jsonl')])
    const clean = examplesOf(schema, records)
    const encoder = defaultEncoder(guessLanguage(clean.map(({ text }) => text)))
    const percents: number[] = []
    for (const seed of SEEDS) {
      log(`Looking for corrupted labels in ${name}, seed ${seed}`)
      const { examples, isCorrupted } = corrupt(schema, clean, seed)
      const disputes = await findDisputes({ encoder, seed, schema, examples }, { device: 'cpu' })
      percents.push((100 * disputes.slice(0, TOP).filter(isCorrupted).length) / TOP)
    }
    const title = `${name} corrupted among the top ${TOP} disputed`
    figures.push(
      atLeast(title, percents.reduce((a, b) => a + b) / SEEDS.length, '%', TARGET_PERCENT),
      measured(`${title}, worst seed`, Math.min(...percents), '%'),
    )
  }
  return figures
}
