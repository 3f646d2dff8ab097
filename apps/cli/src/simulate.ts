import { mkdtemp, readdir, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join, parse } from 'node:path'
import { Command, Option } from 'commander'
import { defaultEncoder, guessLanguage } from '#encoders'
import { examplesOf } from '#formats'
import { defaultStrategy, type Strategy, strategies } from '#learning'
import { fail } from '#messages'
import { formatTable } from '#metrics'
import type { DeviceChoice, SimulatedRound, Simulation, SimulationResult } from '#trainer'
import { deviceOption } from './device-option.ts'
import { loadCorpus, type ReadFlags, wholeNumber, withReadOptions } from './input.ts'
import { counted, printJson, tell } from './terminal.ts'

interface Choices extends ReadFlags {
  readonly encoder?: string
  readonly layers?: number
  readonly full?: boolean
  readonly seed: number
  readonly strategy: Strategy
  readonly scoreOn: 'test' | 'dev'
}

async function splitIn(folder: string, name: string): Promise<string[]> {
  const entries = await readdir(folder).catch(() => [])
  const paths = entries.filter(entry => parse(entry).name.toLowerCase() === name).map(entry => join(folder, entry))
  return paths.length > 0 ? paths : fail('simulation.noSplit', { path: folder, name })
}

export async function readSimulation(folder: string, choices: Choices): Promise<Simulation> {
  const { seed, strategy, layers, full } = choices
  const [trainPaths, scoredPaths] = [await splitIn(folder, 'train'), await splitIn(folder, choices.scoreOn)]
  const train = await loadCorpus(trainPaths, choices)
  const { schema, records } = await loadCorpus(scoredPaths, choices, train.schema)
  const documents = examplesOf(schema, train.records)
  if (!documents.some(({ marks }) => marks.length > 0)) fail('simulation.noLabels', { path: trainPaths.join(', ') })
  const texts = documents.map(({ text }) => text)
  const chosen = choices.encoder ? { name: choices.encoder } : defaultEncoder(guessLanguage(texts))
  const encoder = { ...chosen, ...(layers && { layers }) }
  return { schema, documents, scoredOn: examplesOf(schema, records), encoder, seed, strategy, full }
}

const percent = (share: number | null) => (Number.isFinite(share) ? `${(100 * share!).toFixed(1)}%` : '–')

const effortCells = ({ manual, lexicon, assisted }: SimulatedRound['gestures']) => [
  manual,
  percent(lexicon / manual),
  percent(assisted / manual),
]

function tableOf({ rounds, gestures, lastQuarter }: SimulationResult): string {
  const rows = [
    ['From', 'Documents', 'F1', 'Gestures by hand', 'With the lexicon', 'With the model too'],
    ...rounds.map(round => [percent(round.from), round.documents, percent(round.f1), ...effortCells(round.gestures)]),
    ['Last quarter', '', '', ...effortCells(lastQuarter)],
    ['All', rounds.reduce((sum, round) => sum + round.documents, 0), '', ...effortCells(gestures)],
  ]
  return formatTable({ rows, nameColumns: 1 }, 'text')
}

async function run(folder: string, flags: Choices & { device: DeviceChoice; json?: boolean }) {
  const simulation = await readSimulation(folder, flags)
  const { folderParts, openDevice, simulate } = await import('#trainer')
  const { name: device } = await openDevice(flags.device)
  const { documents, encoder } = simulation
  tell(`Replaying ${counted(documents.length, 'document')} on ${device}, with ${encoder.name}.`)
  const scratch = await mkdtemp(join(tmpdir(), 'spanloop-simulate-'))
  let done = 0
  const result = await simulate(simulation, { device, parts: folderParts(scratch) }, round => {
    done += round.documents
    tell(`Labelled ${done} of ${counted(documents.length, 'document')}.`)
  }).finally(() => rm(scratch, { recursive: true, force: true }))
  if (flags.json) printJson(result)
  else console.log(tableOf(result).trimEnd())
}

export const simulateCommand = withReadOptions(
  new Command('simulate')
    .description('Replay the labelling loop on a labelled corpus, and count the gestures that suggestions save')
    .argument('<corpus>', 'a folder of train, dev and test files')
    .option('--encoder <name|dir>', "a Hugging Face name or a folder; by default the text's language decides")
    .option('--layers <n>', "use only the encoder's first layers", wholeNumber(1))
    .option('--seed <n>', 'for the held-out documents, the random draws and the starting weights', wholeNumber(0), 0)
    .addOption(new Option('--strategy <name>', 'what to label next').choices(strategies).default(defaultStrategy))
    .addOption(
      new Option('--score-on <split>', "where each round's F1 is measured").choices(['test', 'dev']).default('test'),
    )
    .option('--full', 'also tune the encoder whenever a project would, which takes several times as long')
    .addOption(deviceOption())
    .option('--json', 'print the figures as JSON'),
).action(run)
