import { fillerSpan, indexMarks, isNode, type Sheet, type Span } from '#core'
import { defaultEncoder, guessLanguage, loadEncoder } from '#encoders'
import { createTokenizer, cutWindows, type Tokenizer, tokenPlaces } from '#text'
import { loadCorpus } from '../apps/cli/src/input.ts'
import { type Benchmark, type Figure, measured, timed } from './benchmark.ts'

const CORPORA = ['cec', 'duee', 'duie', 'fewfc', 'conll04']

function spansOf(marks: Sheet): Span[] {
  const index = indexMarks(marks)
  return marks.flatMap(mark => (isNode(mark) ? mark.span : mark.kind === 'argument' ? fillerSpan(mark, index) : []))
}

function readText({ encode }: Tokenizer, text: string) {
  const tokens = encode(text)
  return { ...tokens, windows: cutWindows(tokens, tokenPlaces(text, tokens), { target: 1, max: 126 }) }
}

/** How many labelled spans the default tokenizers can express, and how fast text becomes tokens and windows. */
export const benchmark: Benchmark = async ({ corpus }) => {
  const figures: Figure[] = []
  for (const name of CORPORA) {
    const { records } = await loadCorpus([corpus('bench', name, 'train.jsonl')], { skipBad: true })
    const texts = records.map(record => record.text)
    const tokenizer = createTokenizer((await loadEncoder(defaultEncoder(guessLanguage(texts)))).tokenizerJson)
    const { result: read, seconds } = await timed(() => texts.map(text => readText(tokenizer, text)))
    const onEdges = read.flatMap(({ starts, ends }, i) =>
      spansOf(records[i]!.marks).map(({ start, end }) => starts.includes(start) && ends.includes(end)),
    )
    const tokens = read.reduce((sum, { ids }) => sum + ids.length, 0)
    figures.push(
      measured(`${name}: spans on token edges`, (100 * onEdges.filter(Boolean).length) / onEdges.length, '%'),
      measured(`${name}: tokens and windows`, tokens / seconds, 'tokens/s'),
    )
  }
  return figures
}
