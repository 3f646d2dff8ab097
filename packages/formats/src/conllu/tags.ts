import { type PartOfSpeech, partsOfSpeech } from '#core'

/** The tags of the Penn treebanks for Chinese and English, and in lower case those of Peking University. */
const OTHER_TAGS: Record<PartOfSpeech, string> = {
  ADJ: 'JJ JJR JJS VA a ag an b z',
  ADP: 'P LC BA IN f p',
  ADV: 'AD RB RBR RBS WRB ad d dg vd',
  AUX: 'AS VC LB SB MD',
  CCONJ: 'CC CONJ c',
  DET: 'DT PDT WDT',
  INTJ: 'IJ ON UH e o',
  NOUN: 'NN NNS NT M n ng q s t tg vn j',
  NUM: 'CD OD m mg',
  PART: 'DEC DEG DER DEV ETC MSP SP POS RP TO u y h k',
  PRON: 'PN PRP PRP$ WP WP$ EX r',
  PROPN: 'NR NNP NNPS nr ns nt nz',
  PUNCT: "PU HYPH . , : `` '' -LRB- -RRB- w",
  SCONJ: 'CS',
  SYM: 'EM URL $',
  VERB: 'VV VE VB VBD VBG VBN VBP VBZ v vg',
  X: 'FW',
}

const universal = new Map(partsOfSpeech.flatMap(tag => [tag, ...OTHER_TAGS[tag].split(' ')].map(name => [name, tag])))

/** By the first of a word's tags that is known. HanLP writes a treebank's own tags in either column. */
export const partOfSpeechOf = (...tags: string[]): PartOfSpeech =>
  tags.map(tag => universal.get(tag)).find(tag => tag !== undefined) ?? 'X'
