import { isNode, type Schema, type Sheet } from '#core'
import { centredOnWork, weakestScore } from './calibration.ts'
import { openEncoder, type TextEncoder } from './encoder.ts'
import { openHeads } from './heads.ts'
import { checkManifest, type Manifest, type ReadPart } from './manifest.ts'
import { type LinkOptions, lowestConfidence, type ParsedText, type Reading } from './reading.ts'
import type { Runtime } from './runtime.ts'
import { centred, mapThresholds } from './thresholds.ts'

export interface SuggestOptions {
  /** The kinds of span to look for, beyond those given. Both by default. */
  readonly find?: LinkOptions['find']
  /** Today's schema, if labels have been merged or removed since training. */
  readonly schema?: Schema
  /** Scales the thresholds, from 0 to 1, to get weaker suggestions too. */
  readonly floor?: number
  /** Gives weak suggestions too, with calibrated scores in which 0.5 is each label's threshold for the least work. */
  readonly forAnnotators?: boolean
}

export interface SuggestRequest extends ParsedText {
  /** Its entities and events come back, without a score, and get arguments and relations like those found. */
  readonly given?: Sheet
}

/** A loaded checkpoint. Scores are centred: 0.5 is the checkpoint's threshold. Make one call at a time. */
export interface Model {
  readonly manifest: Manifest
  readonly encoder: TextEncoder
  /** Remembers the last few texts, so that asking again after an edit costs only the link head. */
  suggest(text: string, options?: SuggestOptions & Omit<SuggestRequest, 'text'>): Promise<Sheet>
  /** Faster than one `suggest` for each. */
  suggestAll(requests: readonly SuggestRequest[], options?: SuggestOptions): Promise<Sheet[]>
  release(options?: { keepEncoder?: boolean }): Promise<void>
}

const rememberedTexts = 6

/** Once the new model works, `previous` is released. Its encoder is taken over if it is the same one. */
export async function loadModel(
  runtime: Runtime,
  manifest: Manifest,
  read: ReadPart,
  previous?: Pick<Model, 'manifest' | 'encoder' | 'release'>,
): Promise<Model> {
  checkManifest(manifest)
  const { encoder: weights, tokenizer } = manifest.parts
  const keepEncoder =
    previous?.encoder.hash === weights.hash && previous.manifest.parts.tokenizer.hash === tokenizer.hash
  const encoder = keepEncoder ? previous.encoder : await openEncoder(runtime, manifest.parts, read)
  const heads = await openHeads(runtime, manifest, read)
  const recent = new Map<string, Reading>()
  const release: Model['release'] = async options => {
    await heads.release()
    if (!options?.keepEncoder) await encoder.release()
  }

  async function complete(readings: readonly Reading[], requests: readonly SuggestRequest[], options: SuggestOptions) {
    const { schema = manifest.schema, find = ['entity', 'event'], floor = 1, forAnnotators } = options
    const floors = mapThresholds(manifest.thresholds, threshold =>
      forAnnotators ? weakestScore : Math.max(lowestConfidence, threshold * floor),
    )
    const unscored = (given: Sheet = []) => given.filter(isNode).map(({ score: _, ...mark }) => mark)
    const linked = requests.map(({ given }, i) => ({ reading: readings[i]!, given: unscored(given) }))
    return (await heads.link(linked, { schema, floors, find })).map(sheet =>
      forAnnotators ? centredOnWork(sheet, manifest.calibration) : centred(sheet, manifest.thresholds),
    )
  }

  try {
    // Loads the encoder's weights, and shows a back end's failure while the previous model is still there.
    await heads.read(encoder, [{ text: '.' }])
  } catch (error) {
    await release({ keepEncoder }).catch(() => {})
    throw error
  }
  await previous?.release({ keepEncoder })

  return {
    manifest,
    encoder,
    release,
    async suggest(text, { given, parse, ...options } = {}) {
      const reading = recent.get(text) ?? (await heads.read(encoder, [{ text, parse }]))[0]!
      recent.delete(text)
      recent.set(text, reading)
      if (recent.size > rememberedTexts) recent.delete(recent.keys().next().value!)
      return (await complete([reading], [{ text, given }], options))[0]!
    },
    async suggestAll(requests, options = {}) {
      return complete(await heads.read(encoder, requests), requests, options)
    },
  }
}
