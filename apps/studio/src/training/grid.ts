/** The form from which models are set up, and the setups that it stands for. */
import type { EncoderChoice, ModelSetup, ProjectSettings } from '#api'
import { type ModelName, type ModelSettings, modelSettings, models } from '#suggest'

export const numericSettings = ['epochs', 'rate', 'batchTokens', 'dropout', 'width', 'lstmLayers'] as const
export type NumericSetting = (typeof numericSettings)[number]

export interface Grid {
  readonly models: readonly ModelName[]
  readonly encoders: readonly EncoderChoice[]
  readonly mode: ModelSetup['mode']
  /** A paper's model takes its paper's encoder, and its settings wherever `values` has none. */
  readonly preset: boolean
  /** Adds a setup for each ablation in a model's paper. */
  readonly ablations: boolean
  readonly without: readonly string[]
  /** As typed: any number of values, with commas or spaces between them. */
  readonly values: Partial<Record<NumericSetting, string>>
}

export function gridOf({ encoder, model = { name: 'joint' } }: ProjectSettings): Grid {
  const { without = [], ...numbers } = model.settings ?? {}
  const values = Object.fromEntries(Object.entries(numbers).map(([name, value]) => [name, String(value)]))
  return { models: [model.name], encoders: [encoder], mode: 'full', preset: false, ablations: false, without, values }
}

export const appliesTo = (setting: NumericSetting, name: ModelName) =>
  setting === 'lstmLayers' ? models[name].lstm === true : setting !== 'width' || name !== 'joint'

/** Undefined if one of them is no value that the setting can have. */
export function valuesOf({ values }: Grid, setting: NumericSetting): number[] | undefined {
  const words = (values[setting] ?? '').normalize('NFKC').split(/[\s,;、]+/)
  const numbers = [...new Set(words.filter(Boolean).map(Number))]
  return numbers.every(value => modelSettings.shape[setting].safeParse(value).success) ? numbers : undefined
}

/** Far more than an experiment takes. It keeps a long list of values from freezing the page. */
const mostVariants = 500

function variantsOf(grid: Grid, name: ModelName, base: ModelSettings): ModelSettings[] | undefined {
  let variants = [base]
  for (const setting of numericSettings.filter(each => appliesTo(each, name))) {
    const values = valuesOf(grid, setting)
    if (!values) return undefined
    if (values.length > 0)
      variants = variants.flatMap(each => values.map(value => ({ ...each, [setting]: value }))).slice(0, mostVariants)
  }
  return variants
}

/** Every combination, once. There are none while a value is invalid. */
export function setupsOf(grid: Grid): ModelSetup[] {
  const setups = new Map<string, ModelSetup>()
  for (const name of grid.models) {
    const { switches, ablations, preset: ofPaper } = models[name]
    const preset = grid.preset ? ofPaper : undefined
    const variants = variantsOf(grid, name, preset?.settings ?? {})
    if (!variants) return []
    for (const encoder of preset ? [preset.encoder] : grid.encoders) {
      for (const variant of variants) {
        for (const ablation of [{}, ...(grid.ablations ? ablations : [])] as ModelSettings[]) {
          const without = Object.keys(switches).filter(part =>
            [...grid.without, ...(ablation.without ?? [])].includes(part),
          )
          const settings = { ...variant, ...ablation, without: without.length > 0 ? without : undefined }
          const key = JSON.stringify([name, encoder, without, numericSettings.map(setting => settings[setting])])
          setups.set(key, { model: { name, settings }, encoder, mode: grid.mode })
        }
      }
    }
  }
  return [...setups.values()]
}
