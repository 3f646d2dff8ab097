import { createTokenizer } from '#text'

/** Each Han character and symbol is a token, as is each run of Latin letters. */
export const tokenizer = createTokenizer(
  JSON.stringify({
    normalizer: { type: 'BertNormalizer', lowercase: true },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    model: { type: 'WordPiece', vocab: { '[PAD]': 0, '[UNK]': 1, '[CLS]': 2, '[SEP]': 3, flood: 4 } },
  }),
)
