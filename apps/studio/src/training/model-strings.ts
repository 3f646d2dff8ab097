import type { ModelChoice } from '#api'
import { models } from '#suggest'
import { defineStrings } from '../i18n/define-strings.ts'
import { useLanguage } from '../i18n/language.ts'
import { type NumericSetting, numericSettings } from './grid.ts'

export const useModelText = defineStrings({
  model: { en: 'Model', zh: '模型' },
  models: { en: 'Models', zh: '模型' },
  changeModel: { en: 'Change the model', zh: '更换模型' },
  changeText: {
    en: 'Every later run trains this model, and its first result replaces the model in use.',
    zh: '此后的每次训练都使用该模型，第一次训练的结果将取代当前模型。',
  },
  saveAndTrain: { en: 'Save and train', zh: '保存并训练' },
  preset: { en: "Use the paper's encoder and settings", zh: '使用论文中的编码器和设置' },
  presetText: { en: '{encoders}, all layers. Meant for a GPU.', zh: '{encoders}，全部层。适合有 GPU 时使用。' },
  ablations: { en: "Add a row for each of the paper's ablations", zh: '为论文中的每个消融变体各加一行' },
  parts: { en: 'Parts of {model}', zh: '{model} 的组成部分' },
  more: { en: 'More settings', zh: '更多设置' },
  oneValue: { en: 'Give one value for each setting.', zh: '每项设置只能填一个值。' },
  severalValues: {
    en: 'Give several values with commas between them, and every combination is run.',
    zh: '可填写多个值，用逗号分隔，每种组合都会训练。',
  },
  usual: { en: 'Default', zh: '默认' },
  between: { en: 'From {least} to {most}', zh: '范围为 {least} 至 {most}' },
  inSteps: { en: 'From {least} to {most}, in steps of 8', zh: '范围为 {least} 至 {most}，须为 8 的倍数' },
  aboveZero: { en: 'Above 0, and at most {most}', zh: '须大于 0，且不超过 {most}' },
  epochs: { en: 'Epochs', zh: '训练轮数' },
  rate: { en: 'Learning rate', zh: '学习率' },
  batchTokens: { en: 'Tokens in a batch', zh: '每批词元数' },
  dropout: { en: 'Dropout', zh: '丢弃率' },
  width: { en: 'Width', zh: '隐藏层维度' },
  lstmLayers: { en: 'BiLSTM layers', zh: 'BiLSTM 层数' },
  without: { en: 'without {part}', zh: '去掉{part}' },
  encoders: { en: 'Encoders', zh: '编码器' },
  otherEncoder: { en: 'Another encoder, by name or folder', zh: '其他编码器（名称或文件夹）' },
  add: { en: 'Add', zh: '添加' },
  tuning: { en: 'Training', zh: '训练方式' },
  tuned: { en: 'Tune the encoder too', zh: '同时微调编码器' },
  frozen: { en: 'Frozen encoder', zh: '冻结编码器' },
})

/** Gives a model's title, the parts that it lacks and those of its settings that are `shown`. */
export function useModelName() {
  const t = useModelText()
  const language = useLanguage()
  return ({ name, settings = {} }: ModelChoice, shown: readonly NumericSetting[] = numericSettings) => {
    const { title, switches } = models[name]
    const lowered = (words: string) => words.replace(/^\p{Lu}(?=\p{Ll}{2})/u, letter => letter.toLowerCase())
    return [
      title,
      ...(settings.without ?? []).map(part => t('without', { part: lowered(switches[part]?.[language] ?? part) })),
      ...shown.flatMap(setting =>
        settings[setting] === undefined ? [] : `${lowered(t(setting))} ${settings[setting]}`,
      ),
    ].join(' · ')
  }
}
