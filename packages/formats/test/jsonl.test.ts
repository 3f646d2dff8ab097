import { encode } from 'iconv-lite'
import { describe, expect, test } from 'vitest'
import { LIMITS, type Source } from '#formats'
import { lines, places, read, readLines, readSources, said } from './support.ts'

const text = '😀5日，𠮷县发生地震，3人受伤。'
const full = {
  id: 'd1',
  text,
  entities: [{ id: 't1', label: 'Place', start: 4, end: 6, text: '𠮷县' }],
  events: [
    {
      id: 'e1',
      type: 'Quake',
      trigger: { start: 8, end: 10 },
      arguments: [
        { role: 'Where', ref: 't1' },
        { role: 'When', start: 1, end: 3 },
      ],
    },
    { id: 'e2', type: 'Injury', trigger: { start: 13, end: 15, text: '受伤' } },
  ],
  relations: [{ type: 'Causal', from: 'e1', to: 'e2' }],
  labels: ['news'],
}
const marks = [
  '!Injury:受伤',
  '!Quake:地震',
  '#news',
  'Place:𠮷县',
  'Quake:地震 Causal Injury:受伤',
  'Quake:地震 When 5日',
  'Quake:地震 Where Place:𠮷县',
]

test('offsets count code points', async () => {
  expect(said((await readLines([full])).records[0]!)).toEqual(marks)
})

test('a line is finished if it has an annotation key, even an empty one', async () => {
  const { records } = await readLines([
    { text },
    { text, entities: [] },
    { text, events: null },
    { text, events: [], status: 'suggested' },
  ])
  expect(records.map(record => record.status)).toEqual(['unlabelled', 'finished', 'unlabelled', 'suggested'])
})

test('other keys become metadata, and the text may have another usual name', async () => {
  const { records } = await readLines([{ ID: 7, Content: text, year: 2020, meta: { source: 'news' } }])
  expect(records[0]).toMatchObject({ id: '7', text, meta: { year: 2020, source: 'news' } })
  expect(places((await readLines([{ 报道: text }])).problems)).toEqual(['1 text.noColumn'])
  expect((await readLines([{ 报道: text }], { textColumn: '报道' })).records[0]!.text).toBe(text)
})

test('each broken line is reported with its cause and left out whole', async () => {
  const entity = { id: 't1', label: 'Place', start: 4, end: 6 }
  const broken = [
    { text, entities: [{ ...entity, end: 17 }] },
    { text, entities: [{ ...entity, start: 5, end: 8, text: '𠮷县' }] },
    { text, entities: [{ ...entity, start: '4' }] },
    { text, entities: [entity, { ...entity, label: 'Other' }] },
    { text, entities: [entity], relations: [{ type: 'Near', from: 't1', to: 't9' }] },
    { text, events: [{ type: 'Quake' }] },
    { ...full, events: [{ ...full.events[0], arguments: [{ role: 'Where', ref: 't1', start: 1, end: 3 }] }] },
    { text, spanloop: 2 },
    [text],
  ]
  const { records, problems } = await read({ 'in.jsonl': `${lines(full, ...broken)}\n{"text": "cut\n${lines(full)}` })
  expect(records.map(record => record.line)).toEqual([1, 13])
  expect(places(problems)).toEqual([
    ...['2 span.outsideText', '3 span.textMismatch', '4 json.badField', '5 mark.duplicateId', '6 mark.missingTarget'],
    ...['7 json.missingField', '8 argument.refMismatch', '9 file.newer', '10 json.notObject', '12 json.syntax'],
  ])
  expect(problems[2]).toMatchObject({ file: 'in.jsonl', values: { field: 'entities[0].start', value: '"4"' } })
})

describe('a file saved another way gives the same documents', () => {
  const clean = lines(full, full)
  const variants = {
    'with a byte order mark and CRLF': `\ufeff${clean.replaceAll('\n', '\r\n')}`,
    'with blank lines and no last line break': `\n${clean.replace('\n', '\n \n').trimEnd()}`,
    'as one array': JSON.stringify([full, full]),
    'as an indented array': JSON.stringify([full, full], null, 2),
    'as indented objects': [full, full].map(each => JSON.stringify(each, null, 1)).join('\n'),
    'in GB18030': encode(clean, 'gb18030'),
    'in UTF-16': encode(clean, 'utf-16le', { addBOM: true }),
  }
  test.each(Object.entries(variants))('%s', async (_, content) => {
    const bytes = Buffer.from(content)
    // Its stated size keeps it from being read in one piece.
    const trickled: Source = {
      name: 'in.json',
      size: 2 ** 20,
      open: () => Array.from(bytes, byte => Uint8Array.of(byte)),
    }
    const { records, problems } = await readSources([trickled])
    expect(problems).toEqual([])
    expect(records.map(record => said(record))).toEqual([marks, marks])
  })
})

test('Chinese after a long ASCII start is decoded, or the encoding is asked for', async () => {
  const content = lines(...Array(3000).fill({ text: 'x'.repeat(100) }), { text: '甲县地震' })
  expect((await read({ 'in.jsonl': content })).records.at(-1)!.text).toBe('甲县地震')
  const legacy = { 'in.jsonl': encode(content, 'gb18030') }
  expect(places((await read(legacy)).problems)).toEqual(['encoding.wrong'])
  expect((await read(legacy, { encoding: 'gbk' })).records.at(-1)!.text).toBe('甲县地震')
  expect(places((await read(legacy, { encoding: 'klingon' })).problems)).toEqual(['encoding.unknown'])
})

test('input past a limit is refused', async () => {
  const huge: Source = {
    name: 'huge.jsonl',
    size: LIMITS.fileBytes + 1,
    open: () => expect.unreachable('It must not be read.'),
  }
  expect(places((await readSources([huge])).problems)).toEqual(['file.tooLarge'])
  const { records, problems } = await readLines([
    { text: 'x'.repeat(LIMITS.documentLength + 1) },
    { text: '😀'.repeat(LIMITS.documentLength) },
  ])
  expect([places(problems), records.length]).toEqual([['1 document.tooLong'], 1])
})
