import type { Architecture } from './config.ts'

/** One weight that an encoder needs. */
export interface Slot {
  /** Our name for it, the same in every family. */
  readonly name: string
  /** Its name in the files, after `plainName`. */
  readonly stored: string
  /** A size that the config does not settle is `undefined`. */
  readonly shape: readonly (number | undefined)[]
}

/** Drops the prefix that a task's checkpoint puts on its encoder, and the old names of LayerNorm's parameters. */
export const plainName = (stored: string) =>
  stored
    .replace(/^(?:bert|roberta|distilbert|electra)\./, '')
    .replace(/\.gamma$/, '.weight')
    .replace(/\.beta$/, '.bias')

const linear = (name: string, stored: string, outputs: number, inputs: number): Slot[] => [
  { name: `${name}.weight`, stored: `${stored}.weight`, shape: [outputs, inputs] },
  { name: `${name}.bias`, stored: `${stored}.bias`, shape: [outputs] },
]

const norm = (name: string, stored: string, width: number): Slot[] => [
  { name: `${name}.scale`, stored: `${stored}.weight`, shape: [width] },
  { name: `${name}.bias`, stored: `${stored}.bias`, shape: [width] },
]

function embeddingSlots({ config, distilled, embeddingWidth, firstPosition }: Architecture): Slot[] {
  const table = (name: string, stored: string, rows?: number): Slot => ({
    name,
    stored: `embeddings.${stored}_embeddings.weight`,
    shape: [rows, embeddingWidth],
  })
  const projected = embeddingWidth !== config.width
  return [
    table('words', 'word', config.vocabulary),
    table('positions', 'position', firstPosition + config.maxTokens),
    ...(distilled ? [] : [table('tokenTypes', 'token_type')]),
    ...norm('embedding.norm', 'embeddings.LayerNorm', embeddingWidth),
    ...(projected ? linear('embedding.project', 'embeddings_project', config.width, embeddingWidth) : []),
  ]
}

function layerSlots({ config: { width, inner }, distilled }: Architecture, layer: number): Slot[] {
  const ours = `layer.${layer}`
  const stored = (inBert: string, inDistilbert: string) =>
    distilled ? `transformer.${ours}.${inDistilbert}` : `encoder.${ours}.${inBert}`
  return [
    ...linear(`${ours}.query`, stored('attention.self.query', 'attention.q_lin'), width, width),
    ...linear(`${ours}.key`, stored('attention.self.key', 'attention.k_lin'), width, width),
    ...linear(`${ours}.value`, stored('attention.self.value', 'attention.v_lin'), width, width),
    ...linear(`${ours}.attended`, stored('attention.output.dense', 'attention.out_lin'), width, width),
    ...norm(`${ours}.attentionNorm`, stored('attention.output.LayerNorm', 'sa_layer_norm'), width),
    ...linear(`${ours}.expand`, stored('intermediate.dense', 'ffn.lin1'), inner, width),
    ...linear(`${ours}.contract`, stored('output.dense', 'ffn.lin2'), width, inner),
    ...norm(`${ours}.outputNorm`, stored('output.LayerNorm', 'output_layer_norm'), width),
  ]
}

/** The embeddings, then each layer. A group is downloaded and cached as one file. */
export const slotGroups = (architecture: Architecture): { name: string; slots: Slot[] }[] => [
  { name: 'embeddings', slots: embeddingSlots(architecture) },
  ...Array.from({ length: architecture.config.layers }, (_, layer) => ({
    name: `layer-${layer}`,
    slots: layerSlots(architecture, layer),
  })),
]
