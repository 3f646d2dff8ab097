// The default model on CEC, through the built command line, beside the PyTorch yardstick's test F1.
import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { groupBy, type Sheet } from '#core'
import { jsonlLine } from '#formats'
import { loadModel } from '#suggest'
import { folderParts, openDevice, readManifest } from '#trainer'
import { openModelPage } from '../../e2e/model-page/browser.ts'
import { atLeast, atMost, type BenchContext, type Benchmark, type Figure, measured, timed } from '../benchmark.ts'
import type { Scores } from './trials.ts'
import { lead, yardstick } from './yardstick.ts'

const YARDSTICK: Record<'full' | 'quick', Scores> = {
  full: yardstick.cec,
  quick: { trigger: 60.9, argument: 38.0, attachedArgument: 33.9, eventRelation: 18.8 },
}
const QUICK_DOCUMENTS = 50

const local = (path: string) => fileURLToPath(new URL(path, import.meta.url))
const output = (program: string, ...args: string[]) =>
  execFileSync(program, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] })
const linesOf = (path: string) => readFileSync(path, 'utf8').trim().split('\n')
const widestGap = (a: Scores, b: Scores) => Math.max(...Object.keys(a).map(layer => Math.abs(a[layer]! - b[layer]!)))

function setUp({ corpus, scratch }: BenchContext) {
  const split = (name: string) => corpus('bench', 'cec', `${name}.jsonl`)
  const dist = join(scratch, 'dist')
  output(process.execPath, '--import', 'tsx', local('../../scripts/build.ts'), '--out', dist, '--no-studio')
  const spanloop = (...args: string[]) => output(process.execPath, join(dist, 'spanloop.js'), ...args)
  const schema = join(scratch, 'schema.json')
  writeFileSync(schema, JSON.stringify({ relations: [{ name: 'Accompany', symmetric: true }] }))

  function evaluate(predicted: string): Scores {
    const { layers } = JSON.parse(spanloop('evaluate', split('test'), predicted, '--schema', schema, '--json'))
    return Object.fromEntries(Object.keys(YARDSTICK.full).map(layer => [layer, 100 * layers[layer].f1]))
  }

  /** Trains as a user would, with no schema, and scores on the test split. */
  async function train(mode: 'full' | 'quick', data: string) {
    const [checkpoint, predicted] = [join(scratch, mode), join(scratch, `${mode}.jsonl`)]
    const run = () =>
      spanloop('train', data, '--dev', split('dev'), '--mode', mode, '--device', 'cpu', '-o', checkpoint)
    if (mode === 'quick') run()
    const { seconds } = await timed(run)
    spanloop('predict', checkpoint, split('test'), '--device', 'cpu', '-o', predicted)
    const scores = evaluate(predicted)
    const figures = Object.entries(YARDSTICK[mode]).map(([layer, target]) =>
      atLeast(`cec ${mode} ${layer}`, scores[layer]!, 'F1', target + (mode === 'full' ? lead : 0)),
    )
    return { checkpoint, predicted, seconds, scores, figures }
  }
  return { split, evaluate, train }
}

export const checkpointFigures: Benchmark = async context => {
  const { scratch, log } = context
  const { split, evaluate, train } = setUp(context)
  const few = join(scratch, 'few.jsonl')
  writeFileSync(few, linesOf(split('train')).slice(0, QUICK_DOCUMENTS).join('\n'))
  const quick = await train('quick', few)
  const full = await train('full', split('train'))
  const rounded = Object.fromEntries(Object.entries(full.scores).map(([layer, f1]) => [layer, Number(f1.toFixed(1))]))
  const independent = JSON.parse(output('python3', local('score.py'), split('test'), full.predicted))
  const figures: Figure[] = [
    ...quick.figures,
    atMost('cec quick training, features cached', quick.seconds, 's', 15),
    ...full.figures,
    measured('cec full training', full.seconds, 's'),
    atMost('gap between evaluate and score.py', widestGap(rounded, independent), 'F1', 0),
  ]

  log('Running the checkpoint in Chromium')
  const documents: { id: string; text: string }[] = linesOf(split('test')).map(line => JSON.parse(line))
  const texts = documents.map(({ text }) => text)
  function gapFromNode(name: string, sheets: readonly Sheet[]) {
    const predicted = join(scratch, 'other.jsonl')
    const records = documents.map(({ id, text }, i) => ({ id, text, meta: {}, marks: sheets[i]! }))
    writeFileSync(predicted, records.map(record => jsonlLine({ ...record, status: 'suggested' })).join(''))
    return atMost(`gap between Node and ${name}`, widestGap(full.scores, evaluate(predicted)), 'F1', 0.5)
  }
  const manifest = await readManifest(full.checkpoint)
  const page = await openModelPage(full.checkpoint, join(scratch, 'page'))
  figures.push(gapFromNode("the browser's WebAssembly", await page.suggest(manifest, 'wasm', texts)))

  // A software adapter needs many seconds for each sentence. So WebGPU's graph is scored on the CPU, and the browser
  // is shown to give the same answers with it.
  const runtime = { ...(await openDevice('cpu')), arithmetic: 'float' } as const
  const model = await loadModel(runtime, manifest, folderParts(full.checkpoint).read)
  const inFloat = await model.suggestAll(texts.map(text => ({ text })))
  const shortest = texts.reduce((a, b) => (b.length < a.length ? b : a))
  const [onWebGpu] = await page.suggest(manifest, 'webgpu', [shortest])
  await page.close()
  const both = groupBy([...onWebGpu!, ...inFloat[texts.indexOf(shortest)]!], mark => mark.id)
  const differing = [...both.values()].filter(marks => marks.length < 2).length
  return [
    ...figures,
    gapFromNode("WebGPU's float graph", inFloat),
    atMost("differences between the browser's WebGPU and that graph, on the shortest document", differing, 'marks', 0),
  ]
}
