import { expect, test } from 'vitest'
import { emptySchema, indexText } from '#core'
import { Cleaner, examplesOf } from '#formats'
import { uniformLine } from '../src/dataset/features.ts'
import { lines, places, read, readLines, write, zip } from './support.ts'

/** Words written as `form tag head relation misc`, as CoNLL-U lines. An id comes first where it is not the next number. */
function sentence(...words) {
  let count = 0
  const rows = words.map(word => {
    if (word.startsWith('#')) return word
    const [, id, rest] = /^(?:(\d+[-.]\d+) )?(.*)$/s.exec(word)
    const [form, tag = '_', head = '_', relation = '_', misc = '_'] = rest.split(' ')
    return [id ?? ++count, form || ' ', '_', tag, '_', '_', head, relation, '_', misc].join('\t')
  })
  return `${rows.join('\n')}\n\n`
}

function said({ text, parse }) {
  const { slice } = indexText(text)
  return parse.map(word => `${slice(word)}/${word.tag}>${word.head < 0 ? '' : slice(parse[word.head])}`).join(' ')
}

const quake = sentence('𠮷县 NR 2 nsubj', '发生 VV 0 root', '地震 NN 2 dobj', '。 PU 2 punct')
const hurt = sentence('3 CD 2 nummod', '人 NN 3 nsubj', '受伤 VV 0 root')
const [quakeSaid, hurtSaid] = [
  '𠮷县/PROPN>发生 发生/VERB> 地震/NOUN>发生 。/PUNCT>发生',
  '3/NUM>人 人/NOUN>受伤 受伤/VERB>',
]

test("HanLP's bare columns give the text, and universal tags for the treebank's", async () => {
  const { records, formats, problems } = await read({ 'out.txt': quake + hurt })
  expect([formats, problems]).toEqual([['conllu'], []])
  expect(records).toMatchObject([{ text: '𠮷县发生地震。3人受伤', status: 'unlabelled' }])
  expect(said(records[0])).toBe(`${quakeSaid} ${hurtSaid}`)
  expect((await read({ 'a.conllu': quake + hurt }, { split: 'line' })).records.map(said)).toEqual([quakeSaid, hurtSaid])
})

test("Stanza's documents, paragraphs and contractions", async () => {
  const file =
    sentence(
      '# newdoc id = a',
      "# text = It won't.",
      'It PRON 2 nsubj',
      "2-3 won't",
      'wo AUX 0 root',
      "n't PART 2 advmod",
      '3.1 go',
      '. PUNCT 2 punct',
    ) +
    sentence(
      '# newpar',
      '1-2 Du',
      'de ADP 3 case',
      'le DET 3 det',
      'vent NOUN 0 root SpaceAfter=No',
      '! PUNCT 3 punct',
    ) +
    sentence('# newdoc', 'Rain NOUN 0 root SpacesAfter=\\s\\n', 'again ADV 1 advmod')
  const { records } = await read({ 'a.conllu': `\ufeff${file.replaceAll('\n', '\r\n')}` })
  expect(records.map(record => [record.id, record.text, said(record)])).toEqual([
    ['a', "It won't.\n\nDu vent!", "It/PRON>wo wo/AUX> n't/PART>wo ./PUNCT>wo Du/ADP>vent vent/NOUN> !/PUNCT>vent"],
    [undefined, 'Rain \nagain', 'Rain/NOUN> again/ADV>Rain'],
  ])
})

test("spaCy's words of white space and roots that head themselves", async () => {
  const parses = sentence('Hail NOUN 3 nsubj', ' SPACE 1 dep', 'fell VERB 3 ROOT')
  const { records } = await read({ 'a.txt': 'Hail  fell', 'a.conllu': parses })
  expect(records.map(said)).toEqual(['Hail/NOUN>fell fell/VERB>'])
  expect(records[0].parse[1].relation).toBe('root')
})

const documents = [
  { id: 1, text: ' 𠮷县 发生\u200b地震。\n', annotator: 'li', entities: [] },
  { id: 1, text: ' 𠮷县 发生\u200b地震。\n', annotator: 'wang', entities: [] },
  { id: 2, text: '3人受伤', entities: [] },
]

test.each([
  ['once for a document', quake + hurt],
  ['once for each line', quake + quake + hurt],
])('a file of the same name, in a zip, parses the documents %s', async (_, parses) => {
  const files = { 'news.conllu': parses, 'news.jsonl': lines(...documents) }
  const { records, problems } = await read({ 'all.zip': await zip(files) })
  expect(problems).toEqual([])
  expect(examplesOf(emptySchema, records).map(said)).toEqual([quakeSaid, hurtSaid])
})

test.each([
  ['another text', hurt + quake, '1 conllu.mismatch'],
  ['too few sentences', quake, 'conllu.short'],
  ['too many', quake + hurt + hurt, '10 conllu.long'],
  ['a circle', quake + sentence('3 CD 2 dep', '人受伤 NN 1 dep'), '6 conllu.noTree'],
  ['a head outside', sentence('𠮷县 NR 5 dep'), '1 conllu.noTree'],
  ['tags alone', sentence('𠮷县 NR'), '1 conllu.noHead'],
  ['a missing blank line', quake.slice(0, -1) + hurt, '5 conllu.badLine'],
])('parses with %s are reported once, and the documents are kept', async (_, parses, place) => {
  const { records, problems } = await read({ 'a.jsonl': lines(...documents), 'a.jsonl.conllu': parses })
  expect(places(problems)).toEqual([place])
  expect(problems[0].file).toBe('a.jsonl.conllu')
  expect(records).toHaveLength(3)
})

test('a parse survives JSONL, datasets and cutting into sentences, and other formats say that they lose it', async () => {
  const { records } = await read({ 'a.conllu': quake + hurt })
  const { parse, ...bare } = records[0]
  expect((await read((await write('jsonl', records)).file)).records).toMatchObject([{ parse }])
  const dataset = await read({ 'a.jsonl': uniformLine(records[0]) + uniformLine(bare) })
  expect(dataset.records.map(record => [record.parse, record.meta])).toEqual([
    [parse, {}],
    [undefined, {}],
  ])
  expect(new Cleaner({ sentences: true }).clean(records[0]).map(said)).toEqual([quakeSaid, hurtSaid])
  expect((await write('doccano', records)).lost).toMatchObject({ parses: 1 })
})

test('in JSONL a broken parse is refused, and something else under that key stays metadata', async () => {
  const word = { start: 0, end: 3, tag: 'NOUN', head: -1, relation: 'root' }
  const { records, problems } = await readLines([
    { text: '地震', parse: [word] },
    { text: '地震', parse: '(NP 地震)' },
  ])
  expect(places(problems)).toEqual(['1 parse.broken'])
  expect(records.map(record => record.meta)).toEqual([{ parse: '(NP 地震)' }])
})
