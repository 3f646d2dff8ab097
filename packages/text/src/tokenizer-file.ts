import { fail } from '#messages'

/** A normalizer or pre-tokenizer in Hugging Face's `tokenizer.json`. */
export interface Step {
  readonly type: string
  readonly lowercase?: boolean
  readonly strip_accents?: boolean | null
  readonly normalizers?: readonly Step[]
  readonly pretokenizers?: readonly Step[]
}

/** What we read of `tokenizer.json`. Its truncation and padding settings are ignored on purpose. */
export interface TokenizerFile {
  readonly added_tokens?: readonly { readonly id: number; readonly content: string }[]
  readonly normalizer?: Step | null
  readonly pre_tokenizer?: Step | null
  readonly model: {
    /** Ids by piece, or for Unigram each piece with its log-probability, in id order. */
    readonly vocab: Readonly<Record<string, number>> | readonly (readonly [string, number])[]
    readonly merges?: readonly (string | readonly [string, string])[]
    readonly continuing_subword_prefix?: string | null
  }
}

export function parseTokenizerFile(json: string): TokenizerFile {
  let file: TokenizerFile | null
  try {
    file = JSON.parse(json)
  } catch {
    return fail('tokenizer.malformed')
  }
  return file?.model?.vocab && typeof file.model.vocab === 'object' ? file : fail('tokenizer.malformed')
}

/** The steps of a normalizer or pre-tokenizer, with sequences flattened. */
export const stepsOf = (step: Step | null | undefined): Step[] =>
  step ? ((step.normalizers ?? step.pretokenizers)?.flatMap(stepsOf) ?? [step]) : []

export interface Vocabulary {
  /** Without the special tokens, so that no text can produce one. */
  readonly ids: ReadonlyMap<string, number>
  /** The longest piece, in UTF-16 units. */
  readonly longest: number
  readonly cls: number
  readonly sep: number
  readonly pad: number
  readonly unknown: number
}

export function readVocabulary({ model: { vocab }, added_tokens = [] }: TokenizerFile): Vocabulary {
  const ids = new Map<string, number>(
    Array.isArray(vocab) ? vocab.map(([piece], id) => [piece, id]) : Object.entries(vocab),
  )
  const takeSpecial = (...names: string[]) => {
    const found = names.map(name => added_tokens.find(token => token.content === name)?.id)
    const id = [...found, ...names.map(name => ids.get(name))].find(id => id !== undefined)
    for (const name of names) ids.delete(name)
    return id
  }
  const required = (...names: string[]) => takeSpecial(...names) ?? fail('tokenizer.unsupported')
  takeSpecial('[MASK]', '<mask>')
  let longest = 0
  for (const piece of ids.keys()) longest = Math.max(longest, piece.length)
  return {
    ids,
    longest,
    cls: required('[CLS]', '<s>'),
    sep: required('[SEP]', '</s>'),
    pad: required('[PAD]', '<pad>'),
    unknown: required('[UNK]', '<unk>'),
  }
}
