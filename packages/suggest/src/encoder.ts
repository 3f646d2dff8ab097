import { createTokenizer, type Tokenizer } from '#text'
import { encoderFeeds } from './encoder-feeds.ts'
import { batchesOf, runGraph } from './feeds.ts'
import type { Window } from './layout.ts'
import type { Manifest, ReadPart } from './manifest.ts'
import type { Runtime } from './runtime.ts'

/** The part of a checkpoint that turns tokens into features. */
export interface TextEncoder {
  /** Of its weights. */
  readonly hash: string
  readonly tokenizer: Tokenizer
  /** For each window, one row of features for each of its tokens. */
  encode(windows: readonly Window[]): Promise<Float32Array[]>
  release(): Promise<void>
}

export type EncoderParts = Pick<Manifest['parts'], 'tokenizer' | 'encoder' | 'encoderInt8' | 'encoderFloat'>

const batchTokens = 512

/** The weights are fetched and loaded when they are first needed, which cached features may spare. */
export async function openEncoder(runtime: Runtime, parts: EncoderParts, read: ReadPart): Promise<TextEncoder> {
  const tokenizer = createTokenizer(new TextDecoder().decode(await read(parts.tokenizer)))
  async function load() {
    const graphPart = runtime.arithmetic === 'int8' ? parts.encoderInt8 : parts.encoderFloat
    const [graph, weights] = await Promise.all([read(graphPart), read(parts.encoder)])
    const model = new Uint8Array(graph.length + weights.length)
    model.set(graph)
    model.set(weights, graph.length)
    return runtime.createSession(model)
  }
  let loading: ReturnType<typeof load> | undefined

  return {
    hash: parts.encoder.hash,
    tokenizer,
    async encode(windows) {
      const encoded: Float32Array[] = []
      for (const batch of batchesOf(windows, ({ ids }) => ids.length + 2, batchTokens)) {
        loading ??= load()
        const { feeds, starts } = encoderFeeds(tokenizer, batch)
        const { features } = await runGraph<'features'>(runtime, await loading, feeds)
        const width = features.dims[1]!
        for (const [i, start] of starts.entries())
          encoded.push(features.data.subarray(start * width, (start + batch[i]!.ids.length) * width))
      }
      return encoded
    },
    release: async () => (await loading)?.release(),
  }
}
