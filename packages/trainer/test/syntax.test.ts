import fc from 'fast-check'
import { expect, test } from 'vitest'
import { brokenWord, indexText, seededRandom } from '#core'
import { openParser } from '#suggest'
import { openDevice, pieceVectors, scoreParser, shippedParser, trainParser } from '#trainer'

const cpu = await openDevice('cpu', 1)
const [report, storm] = [
  '昨天下午，该县发生了地震。政府已经派出医生。',
  "The storm didn't damage the roof. Two people were hurt.",
]
const [chinese, english] = await Promise.all(
  [report, storm].map(async text => openParser(cpu, await shippedParser([text]))),
)

async function arcsIn(parser, text) {
  const [parse] = await parser.parse([text])
  const { slice } = indexText(text)
  return parse.map(
    word => `${slice(word)} ${word.tag} ${word.relation} ${word.head < 0 ? '-' : slice(parse[word.head])}`,
  )
}

test('the shipped parsers find the words, subjects and objects of plain sentences', async () => {
  expect(await arcsIn(chinese, report)).toEqual(
    expect.arrayContaining(['发生 VERB root -', '地震 NOUN obj 发生', '政府 NOUN nsubj 派出', '已经 ADV advmod 派出']),
  )
  expect(await arcsIn(chinese, '政府已經派出醫生。')).toContain('醫生 NOUN obj 派出')
  expect(await arcsIn(english, storm)).toEqual(
    expect.arrayContaining(["n't PART advmod damage", 'roof NOUN obj damage', 'Two NUM nummod people']),
  )
})

test('any texts give trees whose words hold every character but white space', async () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('地震', ' ', '。', '\n', "n't", '👩‍🚒', '\ud800'),
  )
  const drawn = fc.sample(
    fc.array(piece).map(pieces => pieces.join('')),
    30,
  )
  const texts = ['', ' \n', 'a'.repeat(500), '雨'.repeat(450), '大雨，rain '.repeat(90), ...drawn]
  for (const [i, parse] of (await chinese.parse(texts)).entries()) {
    const text = indexText(texts[i])
    expect(brokenWord(parse, text.length)).toBe(-1)
    expect(parse.map(text.slice).join('')).toBe(texts[i].replace(/\s/g, ''))
  }
})

test('a parser learns a few sentences exactly', async () => {
  const sentenceOf = (...words) => {
    let end = 0
    const parse = words.map(([form, tag, head, relation]) => {
      end += form.length
      return { start: end - form.length, end, tag, head, relation }
    })
    return { text: words.map(([form]) => form).join(''), parse }
  }
  const sentences = [
    sentenceOf(['甲县', 'PROPN', 1, 'nsubj'], ['发生', 'VERB', -1, 'root'], ['地震', 'NOUN', 1, 'obj']),
    sentenceOf(['三', 'NUM', 1, 'nummod'], ['人', 'NOUN', 2, 'nsubj'], ['受伤', 'VERB', -1, 'root']),
  ]
  const texts = sentences.map(({ text }) => text)
  const pieces = ['[PAD]', '[UNK]', '[CLS]', '[SEP]', ...texts.join('')]
  const random = seededRandom(1)
  const encoder = {
    tokenizerJson: JSON.stringify({ model: { vocab: Object.fromEntries(pieces.map((piece, id) => [piece, id])) } }),
    weights: new Map([
      ['words', { shape: [pieces.length, 16], data: new Float32Array(16 * pieces.length).map(random) }],
    ]),
  }
  const bytes = await trainParser(cpu, {
    ...(await pieceVectors(encoder, { width: 8, texts, fold: piece => piece })),
    treebanks: [sentences],
    recipe: { width: 16, epochs: 60, rate: 0.02, dropout: 0, batchUnits: 100, features: 20 },
    credit: '',
  })
  expect(await scoreParser(await openParser(cpu, bytes), sentences)).toEqual({
    words: 100,
    UPOS: 100,
    UAS: 100,
    LAS: 100,
  })
})
