// The shipped taggers and parsers on held-out sentences, and their speed on one thread.
import { readFile } from 'node:fs/promises'
import { indexText } from '#core'
import { openParser } from '#suggest'
import { openDevice, parserFile, scoreParser, syntaxLanguages } from '#trainer'
import { type Benchmark, type Figure, measured } from './benchmark.ts'
import { readTreebanks } from './syntax/treebanks.ts'

const LONG_DOCUMENT = 100_000

/** Processor time, which other work on the machine disturbs less than it does the clock. */
async function processorSeconds(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage()
  await work()
  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1e6
}

export const benchmark: Benchmark = async ({ corpus }) => {
  const device = await openDevice('cpu', 1)
  const figures: Figure[] = []
  for (const language of syntaxLanguages) {
    const { train, heldOut } = await readTreebanks(corpus('corpora', 'ud'), language)
    const bytes = await readFile(parserFile(language))
    const parser = await openParser(device, bytes)
    const add = (name: string, value: number, unit: string) =>
      figures.push(measured(`${language} ${name}`, value, unit))
    for (const [name, sentences] of [
      ['trained on', train.flat()],
      ['held out', heldOut],
    ] as const)
      add(name, sentences.flatMap(({ parse }) => parse).length, 'words')
    for (const [name, score] of Object.entries(await scoreParser(parser, heldOut))) add(name, score, 'F1')
    add('size', bytes.length / 1e6, 'MB')

    const sample = heldOut.map(({ text }) => text).join('\n')
    const long = indexText(sample.repeat(Math.ceil(LONG_DOCUMENT / sample.length)))
    for (const length of [1000, LONG_DOCUMENT]) {
      const text = long.slice({ start: 0, end: length })
      add(`${length} characters`, await processorSeconds(() => parser.parse([text])), 's')
    }
    await parser.release()
  }
  return figures
}
