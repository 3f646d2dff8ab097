import { Command, InvalidArgumentError, Option } from 'commander'
import { defaultEncoder, guessLanguage } from '#encoders'
import { examplesOf } from '#formats'
import { fail, problem } from '#messages'
import { f1, LAYERS } from '#metrics'
import { type ModelName, type ModelSettings, modelNames, modelSettings, models } from '#suggest'
import type { DeviceChoice, TrainingJob, TrainingProgress } from '#trainer'
import { deviceOption } from './device-option.ts'
import { dictionaryOption, readDictionaries } from './dictionary-option.ts'
import { loadCorpus, type ReadFlags, withReadOptions } from './input.ts'
import { counted, progress, tell, warn } from './terminal.ts'

interface Flags extends ReadFlags, ModelSettings {
  readonly model: ModelName
  readonly preset?: boolean
  readonly output: string
  readonly dev?: string
  readonly dictionary?: readonly string[]
  readonly encoder?: string
  readonly layers?: number
  readonly mode: TrainingJob['mode']
  readonly seed: number
  readonly device: DeviceChoice
}

const wholeFrom = (least: number) => (value: string) => {
  if (/^\d{1,9}$/.test(value) && Number(value) >= least) return Number(value)
  throw new InvalidArgumentError(`Give a whole number, ${least} or more.`)
}

function settingOption(name: Exclude<keyof ModelSettings, 'without'>, flags: string, description: string) {
  return new Option(flags, description).argParser(value => {
    const { data, error } = modelSettings.shape[name].safeParse(Number(value))
    if (error) throw new InvalidArgumentError(`${error.issues[0]!.message}.`)
    return data
  })
}

const switchList = modelNames
  .filter(name => name !== 'joint')
  .map(name => `  ${name}: ${Object.keys(models[name].switches).join(', ')}`)
  .join('\n')

function describeProgress({ stage, done, total, loss }: TrainingProgress): string {
  if (stage === 'download')
    return `Downloading the encoder: ${(done / 1e6).toFixed(0)} of ${(total / 1e6).toFixed(0)} MB`
  if (stage === 'train')
    return `Training: step ${done} of ${total}${loss === undefined ? '' : `, loss ${loss.toFixed(2)}`}`
  return `${stage === 'encode' ? 'Encoding' : 'Scoring'}: ${done} of ${counted(total, 'document')}`
}

async function readSplits(path: string, flags: Flags) {
  const corpus = await loadCorpus([path], flags)
  const dev = flags.dev === undefined ? undefined : await loadCorpus([flags.dev], flags, corpus.schema)
  const { schema } = dev ?? corpus
  const train = examplesOf(schema, corpus.records)
  const offered = examplesOf(schema, dev?.records ?? [])
  if (dev && offered.length === 0) fail('evaluate.noGold', { path: flags.dev! })
  const seen = new Set(train.map(({ text }) => text))
  const heldOut = offered.filter(({ text }) => !seen.has(text))
  if (heldOut.length < offered.length) warn(problem('training.devInTrain', { count: offered.length - heldOut.length }))
  return { schema, train, heldOut }
}

async function trainModel(path: string, flags: Flags) {
  const { checkOutputFolder, folderParts, openDevice, runJob, writeManifest } = await import('#trainer')
  const { output, model, mode, seed } = flags
  const preset = flags.preset ? models[model].preset : undefined
  const settings = { ...preset?.settings, ...modelSettings.parse(flags) }
  await checkOutputFolder(output)
  const splits = await readSplits(path, flags)
  if (flags.dictionary && !models[model].dictionaries) fail('training.noDictionaries', { model })
  const dictionaries = await readDictionaries(flags.dictionary, splits.schema, flags.encoding)
  const chosen = flags.encoder
    ? { name: flags.encoder }
    : (preset?.encoder ?? defaultEncoder(guessLanguage(splits.train.map(({ text }) => text))))
  const encoder: TrainingJob['encoder'] = { ...chosen, ...(flags.layers && { layers: flags.layers }) }
  const { name: device } = await openDevice(flags.device)
  const cut = encoder.layers ? `, first ${counted(encoder.layers, 'layer')}` : ''
  tell(
    `Training on ${counted(splits.train.length, 'document')} in ${mode} mode, on ${device}, with ${encoder.name}${cut}.`,
  )

  const { manifest } = await runJob(
    { model, settings, dictionaries, mode, encoder, seed, ...splits },
    { device, parts: folderParts(output), onProgress: found => progress(() => describeProgress(found)) },
  )
  await writeManifest(output, manifest)
  tell(`Wrote the checkpoint to ${output}.`)
  const { scores } = manifest
  if (flags.dev !== undefined && !scores) warn(problem('training.smallDev'))
  for (const layer of LAYERS) {
    const score = scores?.layers[layer] && f1(scores.layers[layer])
    if (typeof score === 'number') console.log(`${layer}: dev F1 ${(100 * score).toFixed(1)}`)
  }
}

export const trainCommand = withReadOptions(
  new Command('train')
    .description('Train a model on finished documents and write a checkpoint')
    .argument('<train>', 'a file or folder of labelled documents')
    .requiredOption('-o, --output <dir>', "the checkpoint's folder")
    .option('--dev <path>', 'other labelled documents, on which to set thresholds and score the model')
    .addOption(new Option('--model <name>', 'the model').choices(modelNames).default('joint'))
    .option('--preset', "start from the encoder and settings of the model's paper")
    .option('--without <switches>', "parts of a paper's model to leave out, with commas between", list =>
      list.split(','),
    )
    .option('--encoder <name|dir>', "a Hugging Face name or a folder; by default the text's language decides")
    .option('--layers <n>', "use only the encoder's first layers", wholeFrom(1))
    .addOption(new Option('--mode <mode>', 'quick trains the heads only').choices(['quick', 'full']).default('full'))
    .option('--seed <n>', 'for the starting weights and the order of the documents', wholeFrom(0), 0)
    .addOption(settingOption('epochs', '--epochs <n>', 'how often to go over the documents'))
    .addOption(settingOption('rate', '--rate <x>', 'the peak learning rate'))
    .addOption(settingOption('batchTokens', '--batch-tokens <n>', 'the tokens in one step'))
    .addOption(settingOption('dropout', '--dropout <x>', 'the share of values dropped in training'))
    .addOption(settingOption('width', '--width <n>', "of the layers above the encoder, in a paper's model"))
    .addOption(settingOption('lstmLayers', '--lstm-layers <n>', 'for cwef-gcn and cerminer'))
    .addOption(dictionaryOption())
    .addOption(deviceOption())
    .addHelpText('after', `\nSwitches:\n${switchList}`),
).action(trainModel)
