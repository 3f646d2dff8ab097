/** The models that can be trained: what each is for, its switches, and how its paper set it up. */
import { z } from 'zod'
import { findLabel, liveLabels, type Schema } from '#core'
import type { Language } from '#messages'

export const modelNames = ['joint', 'cwef-gcn', 'eten-qa', 'sagcn-rs', 'sskem', 'cerminer'] as const
export type ModelName = (typeof modelNames)[number]
export type PaperName = Exclude<ModelName, 'joint'>

export const modelLayers = ['entity', 'trigger', 'argument', 'relation', 'eventRelation'] as const
export type ModelLayer = (typeof modelLayers)[number]

/** What is left out takes the model's default. */
export const modelSettings = z.object({
  epochs: z.int().min(1).max(200).optional(),
  rate: z.number().positive().max(0.1).optional(),
  batchTokens: z.int().min(32).max(8192).optional(),
  dropout: z.number().min(0).max(0.8).optional(),
  /** Of the layers above the encoder, in a paper's model. */
  width: z.int().min(16).max(1024).multipleOf(8).optional(),
  /** For the models that have a BiLSTM. */
  lstmLayers: z.int().min(1).max(3).optional(),
  /** The switches to turn off. */
  without: z.array(z.string().max(40)).max(20).optional(),
})
export type ModelSettings = z.infer<typeof modelSettings>

type Words = Readonly<Record<Language, string>>

export interface ModelInfo {
  readonly title: string
  readonly about: Words
  /** The layers that it finds itself. `joint` supplies the others. */
  readonly covers: readonly ModelLayer[]
  /** It reads words, parts of speech or dependency trees. */
  readonly syntax?: true
  readonly lstm?: true
  /** It consults the dictionaries of its training job. */
  readonly dictionaries?: true
  /** The parts that `without` can name. All are on by default. */
  readonly switches: Readonly<Record<string, Words>>
  /** The variants that its paper compares it with. */
  readonly ablations: readonly ModelSettings[]
  /** The paper's encoder and settings. A batch of sentences counts 64 tokens for each. */
  readonly preset?: { readonly encoder: { readonly name: string }; readonly settings: ModelSettings }
}

const bertBaseChinese = { name: 'google-bert/bert-base-chinese' }

export const models: Readonly<Record<ModelName, ModelInfo>> = {
  joint: {
    title: 'Joint',
    about: {
      en: 'Finds everything in one pass. The fastest, and the right choice for labelling.',
      zh: '一次完成全部抽取。速度最快，标注时请选它。',
    },
    covers: modelLayers,
    switches: {},
    ablations: [],
  },
  'cwef-gcn': {
    title: 'CWEF-GCN',
    about: {
      en: 'Finds triggers and arguments, with a graph network over the dependency tree.',
      zh: '用依存句法树上的图卷积网络抽取触发词和论元。',
    },
    covers: ['trigger', 'argument'],
    syntax: true,
    lstm: true,
    dictionaries: true,
    switches: {
      fusion: { en: 'Fusion of characters with words', zh: '字词融合' },
      cleanUp: { en: 'Clean-up of triggers by dictionary', zh: '用词典修正触发词边界' },
    },
    ablations: [{ without: ['fusion'] }, { lstmLayers: 2 }, { lstmLayers: 3 }, { without: ['cleanUp'] }],
    preset: { encoder: bertBaseChinese, settings: { width: 768, rate: 1e-3, batchTokens: 2048 } },
  },
  'eten-qa': {
    title: 'ETEN-BERT-QA',
    about: {
      en: 'Finds arguments by asking one question for each event and role. The slowest.',
      zh: '对每个事件的每个角色提一个问题来抽取论元。速度最慢。',
    },
    covers: ['argument'],
    switches: {
      marks: { en: 'Trigger marked in the text', zh: '在文本中标出触发词' },
      relu: { en: 'ReLU layer', zh: 'ReLU 中间层' },
    },
    ablations: [{ without: ['marks'] }, { without: ['relu'] }, { without: ['marks', 'relu'] }],
    preset: { encoder: { name: 'hfl/chinese-bert-wwm' }, settings: { width: 768 } },
  },
  'sagcn-rs': {
    title: 'SA-GCN-RS',
    about: {
      en: 'Finds relations between entities, with a pruned and denoised graph network over the dependency tree.',
      zh: '用经过剪枝和去噪的依存图网络抽取实体间的关系。',
    },
    covers: ['relation'],
    syntax: true,
    switches: {
      gcn: { en: 'Graph network', zh: '图卷积网络' },
      attention: { en: 'Self-attention and pruning', zh: '自注意力与剪枝' },
      shrinkage: { en: 'Residual shrinkage', zh: '残差收缩' },
      interpolation: { en: 'Interpolated loss', zh: '插值损失' },
    },
    ablations: [
      { without: ['gcn'] },
      { without: ['attention', 'shrinkage'] },
      { without: ['shrinkage'] },
      { without: ['interpolation'] },
    ],
    preset: { encoder: bertBaseChinese, settings: { width: 768 } },
  },
  sskem: {
    title: 'SSKEM',
    about: {
      en: 'Finds nested entities and their relations, across sentences too, helped by dictionaries and rules.',
      zh: '借助词典和规则抽取嵌套实体及其关系，包括跨句关系。',
    },
    covers: ['entity', 'relation'],
    dictionaries: true,
    switches: {
      lexicon: { en: 'Domain lexicon', zh: '领域词典' },
      rules: { en: 'Logic rules', zh: '逻辑规则' },
      gate: { en: 'Gate', zh: '门控融合' },
      segments: { en: 'Segmented attention', zh: '分段注意力' },
    },
    ablations: [
      { without: ['lexicon', 'rules'] },
      { without: ['rules'] },
      { without: ['gate'] },
      { without: ['segments'] },
    ],
    preset: { encoder: bertBaseChinese, settings: { width: 768, epochs: 50, batchTokens: 512 } },
  },
  cerminer: {
    title: 'CERMiner',
    about: {
      en: "Finds relations between events from few examples, guided by the schema's rules.",
      zh: '在标签体系规则的约束下，从少量样本中学习事件间的关系。',
    },
    covers: ['eventRelation'],
    syntax: true,
    lstm: true,
    switches: {
      commonSense: { en: 'Common-sense constraints', zh: '常识约束' },
      domain: { en: 'Domain constraints', zh: '领域约束' },
      adaptiveWeights: { en: 'Adaptive loss weights', zh: '自适应损失权重' },
      labelWeights: { en: 'Label weights', zh: '标签权重' },
    },
    ablations: [
      { without: ['commonSense', 'domain', 'adaptiveWeights'] },
      { without: ['commonSense', 'adaptiveWeights'] },
      { without: ['domain', 'adaptiveWeights'] },
      { without: ['adaptiveWeights'] },
    ],
    preset: {
      encoder: { name: 'hfl/chinese-roberta-wwm-ext' },
      settings: { width: 512, dropout: 0.5, epochs: 80, batchTokens: 256 },
    },
  },
}

/** Whether a schema has labels in a layer. */
export function hasLayer(schema: Schema, layer: ModelLayer): boolean {
  const has = (kind: 'entity' | 'event') => liveLabels(schema, kind).length > 0
  const relates = (kind: 'entity' | 'event') =>
    has(kind) && liveLabels(schema, 'relation').some(({ joins }) => joins === kind || joins === 'either')
  if (layer === 'argument')
    return liveLabels(schema, 'event').some(({ roles }) => roles.some(({ role }) => findLabel(schema, role)))
  return { entity: has('entity'), trigger: has('event'), relation: relates('entity'), eventRelation: relates('event') }[
    layer
  ]
}

/** The layer of each kind of node, and of the relations between two of them. */
export const spanLayer = { entity: 'entity', event: 'trigger' } as const
export const relationLayer = { entity: 'relation', event: 'eventRelation' } as const
