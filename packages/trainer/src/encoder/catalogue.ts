/** A Hugging Face name or a folder. Without `layers`, all of its layers are used. */
export interface EncoderChoice {
  readonly name: string
  readonly layers?: number
}

export type TextLanguage = 'zh' | 'en' | 'other'

export interface ListedEncoder extends EncoderChoice {
  readonly language: TextLanguage
  /** A `larger` encoder is worth its time on a GPU worker. */
  readonly tier: 'default' | 'larger'
  /** The tokenizer and the weights of the layers in use. */
  readonly downloadBytes: number
}

export const encoderCatalogue: readonly ListedEncoder[] = [
  { language: 'zh', tier: 'default', name: 'google-bert/bert-base-chinese', layers: 4, downloadBytes: 180_165_263 },
  { language: 'zh', tier: 'larger', name: 'google-bert/bert-base-chinese', downloadBytes: 406_977_167 },
  { language: 'en', tier: 'default', name: 'sentence-transformers/all-MiniLM-L6-v2', downloadBytes: 90_727_751 },
  { language: 'en', tier: 'larger', name: 'google-bert/bert-base-cased', downloadBytes: 431_314_517 },
  {
    language: 'other',
    tier: 'default',
    name: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
    downloadBytes: 479_105_198,
  },
  { language: 'other', tier: 'larger', name: 'FacebookAI/xlm-roberta-base', downloadBytes: 1_118_908_942 },
]

export function defaultEncoder(language: TextLanguage): EncoderChoice {
  const { name, layers } = encoderCatalogue.find(entry => entry.language === language && entry.tier === 'default')!
  return layers === undefined ? { name } : { name, layers }
}

const SAMPLED_TEXTS = 200
const SAMPLED_LENGTH = 1000

/** Common in English, and not words of its Latin-script neighbours. */
const ENGLISH_WORDS = /\b(?:the|and|of|to|that|with|from|were|are|has|have|by|this|which|it)\b/gi

/** Which default suits these texts, judged from a sample spread over them. */
export function guessLanguage(texts: readonly string[]): TextLanguage {
  const stride = Math.ceil(texts.length / SAMPLED_TEXTS)
  const sample = texts.flatMap((text, i) => (i % stride === 0 ? [text.slice(0, SAMPLED_LENGTH)] : [])).join('\n')
  const count = (pattern: RegExp) => sample.match(pattern)?.length ?? 0
  const han = count(/\p{sc=Han}/gu)
  const words = count(/(?:(?!\p{sc=Han})[\p{L}\p{M}])+/gu)
  const japanese = count(/[\p{sc=Hiragana}\p{sc=Katakana}]/gu) > han / 5
  if (han > words) return japanese ? 'other' : 'zh'
  const mostlyAscii = count(/[a-z]/gi) >= 0.9 * count(/\p{L}/gu)
  // A few headlines may lack the common words, and the English encoder is the smallest download.
  return mostlyAscii && (words < 50 || count(ENGLISH_WORDS) >= 0.04 * words) ? 'en' : 'other'
}
