import { z } from 'zod'
import { fail } from '#messages'
import type { EncoderChoice } from './catalogue.ts'

export interface EncoderConfig {
  readonly vocabulary: number
  readonly width: number
  /** After any cut. */
  readonly layers: number
  readonly heads: number
  /** The width inside each feed-forward block. */
  readonly inner: number
  /** The longest input, special tokens included. */
  readonly maxTokens: number
  readonly epsilon: number
  /** `gelu` is the exact form, and `geluTanh` its approximation. */
  readonly activation: 'gelu' | 'geluTanh' | 'relu'
}

/** The config, and what more is needed to find and check the weights. */
export interface Architecture {
  readonly config: EncoderConfig
  readonly distilled: boolean
  /** ELECTRA's embeddings may be narrower than its layers. */
  readonly embeddingWidth: number
  /** RoBERTa counts positions from after its padding id. */
  readonly firstPosition: number
}

const ROBERTA_FAMILIES = ['roberta', 'xlm-roberta']
const FAMILIES = ['bert', 'distilbert', 'electra', ...ROBERTA_FAMILIES]

const ACTIVATIONS = new Map<string, EncoderConfig['activation']>([
  ['gelu', 'gelu'],
  ['gelu_new', 'geluTanh'],
  ['gelu_pytorch_tanh', 'geluTanh'],
  ['relu', 'relu'],
])

const size = z.int().positive()
const Family = z.looseObject({ model_type: z.string().default('bert') })
const BertConfig = z.object({
  vocab_size: size,
  hidden_size: size,
  embedding_size: size.optional(),
  num_hidden_layers: size.max(1000),
  num_attention_heads: size,
  intermediate_size: size,
  max_position_embeddings: size,
  layer_norm_eps: z.number().positive().default(1e-12),
  hidden_act: z.string().default('gelu'),
  position_embedding_type: z.string().default('absolute'),
  pad_token_id: z.int().nullish(),
})

const inBertTerms = (distilled: Record<string, unknown>) => ({
  ...distilled,
  hidden_size: distilled.dim,
  num_hidden_layers: distilled.n_layers,
  num_attention_heads: distilled.n_heads,
  intermediate_size: distilled.hidden_dim,
  hidden_act: distilled.activation,
})

/** From the parsed `config.json` of the chosen encoder. */
export function readArchitecture(json: unknown, { name, layers }: EncoderChoice): Architecture {
  const damaged = () => fail('encoder.damaged', { name, file: 'config.json' })
  const unsupported = (feature: string) => fail('encoder.unsupported', { name, feature })
  const stated = Family.safeParse(json).data ?? damaged()
  const family = stated.model_type
  if (!FAMILIES.includes(family)) unsupported(family)
  const distilled = family === 'distilbert'
  const bert = BertConfig.safeParse(distilled ? inBertTerms(stated) : stated).data ?? damaged()
  if (bert.hidden_size % bert.num_attention_heads !== 0) damaged()
  if (bert.position_embedding_type !== 'absolute') unsupported(bert.position_embedding_type)
  const available = bert.num_hidden_layers
  if (layers !== undefined && !(Number.isInteger(layers) && layers >= 1 && layers <= available)) {
    fail('encoder.badLayers', { name, layers, available })
  }
  const firstPosition = ROBERTA_FAMILIES.includes(family) ? (bert.pad_token_id ?? 1) + 1 : 0
  return {
    config: {
      vocabulary: bert.vocab_size,
      width: bert.hidden_size,
      layers: layers ?? available,
      heads: bert.num_attention_heads,
      inner: bert.intermediate_size,
      maxTokens: bert.max_position_embeddings - firstPosition,
      epsilon: bert.layer_norm_eps,
      activation: ACTIVATIONS.get(bert.hidden_act) ?? unsupported(bert.hidden_act),
    },
    distilled,
    embeddingWidth: family === 'electra' ? (bert.embedding_size ?? bert.hidden_size) : bert.hidden_size,
    firstPosition,
  }
}
