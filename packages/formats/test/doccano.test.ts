import { describe, expect, test } from 'vitest'
import { lines, places, read, readLines, said, write, zip } from './support.ts'

const text = '5日，甲县发生6.1级地震。'
const span = (id: number, label: string, start_offset: number, end_offset: number) => ({
  id,
  label,
  start_offset,
  end_offset,
})
const link = (from_id: number, to_id: number, type: string) => ({ from_id, to_id, type })

test.each([
  ['a span project', { text, label: [[3, 5, '地点']], Comments: ['check'] }, ['地点:甲县']],
  [
    'a relation project',
    { text, entities: [span(1, '地点', 3, 5), span(2, '时间', 0, 2)], relations: [link(1, 2, '于')] },
    ['地点:甲县', '地点:甲县 于 时间:5日', '时间:5日'],
  ],
  ['intents and slots', { text, cats: ['新闻'], entities: [[3, 5, '地点']] }, ['#新闻', '地点:甲县']],
  ['classification', { text, label: ['新闻'] }, ['#新闻']],
  ['old triples', { text, labels: [[3, 5, '地点']] }, ['地点:甲县']],
  ['numbered labels', { text, annotations: [{ label: 4, start_offset: 3, end_offset: 5, user: 1 }] }, ['4:甲县']],
  ['text under data', { data: text, label: [[3, 5, '地点']] }, ['地点:甲县']],
  ['entities under label', { data: text, label: { entities: [span(1, '地点', 3, 5)], relations: [] } }, ['地点:甲县']],
])('recognises and reads %s', async (_, line, marks) => {
  const { records, formats } = await readLines([{ text: '还没有标注' }, line])
  expect([formats, said(records[1]!)]).toEqual([['doccano'], marks])
})

describe('events that are imitated', () => {
  const entities = [span(1, '地震触发词', 11, 13), span(2, '地点', 3, 5), span(3, '时间', 0, 2)]

  test("UIE's convention is recognised, and can be turned off", async () => {
    const line = { text, entities, relations: [link(1, 2, '震中')] }
    expect(said((await readLines([line])).records[0]!)).toEqual([
      '!地震:地震',
      '地点:甲县',
      '地震:地震 震中 地点:甲县',
      '时间:5日',
    ])
    expect(said((await readLines([line], { format: 'doccano' })).records[0]!)).toContain(
      '地震触发词:地震 震中 地点:甲县',
    )
  })

  test('roles can come from span labels', async () => {
    const line = {
      text,
      entities: [span(1, 'trigger-Quake', 11, 13), ...entities.slice(1)],
      relations: [link(2, 1, 'of')],
    }
    const { records } = await readLines([line], { triggers: ['trigger-*'], roles: 'labels' })
    expect(said(records[0]!).filter(words => words.startsWith('Quake'))).toEqual([
      'Quake:地震 地点 地点:甲县',
      'Quake:地震 时间 时间:5日',
    ])
  })
})

describe('the unit of offsets', () => {
  const labelled = (text: string, start: number, end: number) => ({ text, label: [[start, end, 'Place']] })
  const doubtful = labelled('😀😀昨天甲县发生地震', 6, 8)

  test('is asked for where it matters and nothing shows it', async () => {
    const { records, problems } = await readLines([labelled('乙县😀', 0, 2), doubtful])
    expect(records).toHaveLength(1)
    expect(problems).toMatchObject([
      { line: 2, code: 'offsets.ambiguous', values: { codePoints: '发生', utf16: '甲县' } },
    ])
    expect(said((await readLines([doubtful], { offsets: 'utf-16' })).records[0]!)).toEqual(['Place:甲县'])
    expect(said((await readLines([doubtful], { offsets: 'code-points' })).records[0]!)).toEqual(['Place:发生'])
  })

  test.each([
    ['a span past the last code point', labelled('𠮷在乙县', 3, 5), '甲县'],
    ['a span that would split a character', labelled('𠮷𠮷县地震', 1, 3), '发生'],
    ['the same words labelled elsewhere', labelled('甲县地震', 0, 2), '甲县'],
    ['the edges of words', labelled('😀 Paris is here', 3, 8), '甲县'],
  ])('is settled by %s', async (_, evidence, covered) => {
    const { records, notes } = await readLines([doubtful, evidence])
    expect([said(records[0]!), places(notes)]).toEqual([[`Place:${covered}`], ['offsets.settled']])
  })

  test('is settled line by line in a file that mixes them', async () => {
    const { records, problems } = await readLines([labelled('𠮷在乙县', 3, 5), labelled('𠮷𠮷县地震', 1, 3), doubtful])
    expect([records.map(record => said(record)[0]), places(problems)]).toEqual([
      ['Place:乙县', 'Place:𠮷县'],
      ['3 offsets.ambiguous'],
    ])
  })

  test('can be graphemes', async () => {
    const { records, problems } = await readLines([labelled('👍🏽甲县', 1, 3), labelled('👍🏽甲县', 1, 4)], {
      offsets: 'graphemes',
    })
    expect([said(records[0]!), places(problems)]).toEqual([['Place:甲县'], ['2 offsets.notInUnit']])
  })
})

test('another text under an id that was used is another document', async () => {
  const { records } = await readLines([text, '乙县', text, '乙县'].map(text => ({ id: 1, text, label: [] })))
  expect(records.map(record => record.id)).toEqual(['1', records[3]!.id, '1', expect.stringMatching(/^1-/)])
})

test('what doccano would drop silently is reported', async () => {
  const { problems } = await readLines([
    { text, label: [[3, 50, '地点']] },
    { text, entities: [span(1, '地点', 3, 5)], relations: [link(1, 9, '于')] },
    { text, label: [[3]] },
  ])
  expect(places(problems)).toEqual(['1 span.outsideText', '2 mark.missingTarget', '3 json.missingField'])
})

test("the export zip gives each member's work, and an empty line is not taken for finished", async () => {
  const files = {
    'export.zip': await zip({
      '李.jsonl': lines({ id: 1, text, label: [[3, 5, '地点']] }),
      'wang.jsonl': lines({ id: 1, text, label: [] }),
    }),
  }
  const who = async (options = {}) =>
    (await read(files, options)).records.map(({ id, annotator, status }) => [id, annotator, status])
  expect(await who()).toEqual([
    ['1', undefined, 'unlabelled'],
    ['1', '李', 'finished'],
  ])
  expect(await who({ empty: 'finished' })).toEqual([
    ['1', 'wang', 'finished'],
    ['1', '李', 'finished'],
  ])
  expect(places((await read(files)).notes)).toEqual(['doccano.emptyLines'])
})

test('every line of an export has the same keys, as doccano needs', async () => {
  const { records } = await readLines([
    { text },
    { id: 'b', text, year: 2020, annotator: 'li', gold: true, labels: ['news'] },
  ])
  const [first, second] = (await write('doccano', records)).text
    .trim()
    .split('\n')
    .map(line => Object.keys(JSON.parse(line)))
  expect(first).toEqual(second)
})

test('an export has the shape of a relation project, and says what it could not hold', async () => {
  const event = {
    type: '地震',
    trigger: { start: 11, end: 13 },
    arguments: [{ role: '震中', start: 3, end: 5 }],
    attributes: { negated: true },
  }
  const written = await write(
    'doccano',
    (await readLines([{ id: 'a', text, meta: { source: 'news' }, events: [event] }])).records,
  )
  expect(JSON.parse(written.text)).toEqual({
    ...{ id: 'a', text, meta: { source: 'news' }, annotator: '', gold: false, cats: [], Comments: [] },
    entities: [span(1, '地震触发词', 11, 13), span(2, '震中', 3, 5)],
    relations: [{ id: 1, ...link(1, 2, '震中') }],
  })
  expect(written.lost).toEqual({ attributes: 1, bareArguments: 1 })
})
