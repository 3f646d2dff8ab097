import type { Experiment, ExperimentDesign, LabSystem, ModelSetup } from '#api'
import { useFormat } from '../i18n/format.ts'
import { encoderKey, useEncoderName } from '../training/encoder-cards.tsx'
import { numericSettings } from '../training/grid.ts'
import { useModelName, useModelText } from '../training/model-strings.ts'
import { useText } from './strings.ts'

export interface NamedSystem extends LabSystem {
  /** Just enough to tell it from the experiment's other systems. */
  readonly title: string
  /** All of its setup. */
  readonly description: string
  readonly color: string
}

const colors = ['blue', 'orange', 'teal', 'grape', 'red', 'cyan', 'yellow', 'indigo', 'lime', 'pink', 'violet', 'gray']

const vary = (setups: readonly ModelSetup[], trait: (setup: ModelSetup) => unknown) =>
  new Set(setups.map(trait)).size > 1

export function useNamedSystems({ systems }: Experiment): NamedSystem[] {
  const t = useText()
  const words = useModelText()
  const modelName = useModelName()
  const encoderName = useEncoderName()
  const all = systems.flatMap(system => system.setup ?? [])

  function namesOf({ model, encoder, mode }: ModelSetup) {
    const kin = all.filter(other => other.model.name === model.name)
    const telling = numericSettings.filter(setting => vary(kin, other => other.model.settings?.[setting]))
    const title = [
      modelName(model, telling),
      vary(all, other => encoderKey(other.encoder)) &&
        encoderName({ ...encoder, name: encoder.name.split(/[/\\]/).at(-1)! }),
      vary(all, other => other.mode) && mode === 'quick' && words('frozen'),
    ]
    const description = [modelName(model), encoderName(encoder), words(mode === 'quick' ? 'frozen' : 'tuned')]
    return { title: title.filter(Boolean).join(' · '), description: description.join(' · ') }
  }
  return systems.map((system, i) => ({
    ...system,
    ...(system.setup ? namesOf(system.setup) : { title: system.name!, description: t('importedRow') }),
    color: `${colors[i % colors.length]}.${i < colors.length ? 6 : 3}`,
  }))
}

/** An experiment's design in one line. */
export function useDesignText() {
  const t = useText()
  const format = useFormat()
  function splitText(split: ExperimentDesign['split']) {
    if (split.kind === 'folds')
      return t(split.trainOn === 'one' ? 'oneFold' : 'crossValidation', { folds: split.folds })
    if (split.kind !== 'source') return t(split.kind)
    return [split.train, split.test].map(values => format.list(values.map(value => value || t('noValue')))).join(' → ')
  }
  return ({ release, design: { split, given, seeds }, sizes }: Omit<Experiment, 'systems'>) => {
    const size = (part: 'train' | 'dev' | 'test') => {
      const counts = sizes.map(fold => fold[part])
      return [...new Set([Math.min(...counts), Math.max(...counts)])].map(format.number).join('–')
    }
    return [
      t('releaseNamed', { name: release }),
      splitText(split),
      t('sizes', { train: size('train'), dev: size('dev'), test: size('test') }),
      ...(given ? [t('givenNamed', { spans: t(given) })] : []),
      t('seedCount', { count: seeds }),
    ].join(' · ')
  }
}
