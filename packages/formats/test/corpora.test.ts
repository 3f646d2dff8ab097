import { describe, expect, test } from 'vitest'
import { findLabel } from '#core'
import { places, read, readLines, said, write } from './support.ts'

describe('CEC', () => {
  const xml = `<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>𠮷县地震</Title>
  <Content>
    <Paragraph>
      <Sentence>（记者 张三）
        <Event eid="e1">
          <location lID="l1，l2">𠮷县</location> 发生
          <Denoter type="emergency" did="d1">地震</Denoter>
        </Event> ，
        <Event eid="e2" polarity="negative"><Participant sid="s9">无人</Participant><Denoter type="stateChange">受伤</Denoter></Event>
      </Sentence>
    </Paragraph>
    <Paragraph><Event eid="e3"><Denoter type="action"> </Denoter></Event><Event eid="e4"><Denoter type="statement">通报</Denoter></Event></Paragraph>
    <eRelation relType="Accompany" accompanya_eid="e1" accompanyb_eid="e2"/>
  </Content>
  <eRelation relType="Thoughtcontent" thoughtevent_eid="e4" thoughtcontent_eids="e1-3"/>
  <eRelation relType="Causal" cause_eid="1e" effect_eid="e2"/>
</Body>`

  test('gives text without indentation, shared arguments and ranges of ids, and notes each slip', async () => {
    const { records, notes, problems, schemas } = await read({ '地震/报道.xml': xml })
    expect(records[0]).toMatchObject({
      id: '报道',
      text: '（记者 张三）𠮷县发生地震，无人受伤\n通报',
      meta: { source: '地震', title: '𠮷县地震' },
    })
    expect(said(records[0]!)).toEqual([
      ...['!emergency:地震', '!stateChange:受伤 {"polarity":"negative"}', '!statement:通报'],
      ...['emergency:地震 Accompany stateChange:受伤', 'emergency:地震 Location 𠮷县'],
      ...['stateChange:受伤 Location 𠮷县', 'stateChange:受伤 Participant 无人'],
      ...['statement:通报 Thoughtcontent emergency:地震', 'statement:通报 Thoughtcontent stateChange:受伤'],
    ])
    expect([places(notes), problems]).toEqual([
      ['14 cec.noTrigger', '17 cec.brokenReference', '18 cec.brokenReference'],
      [],
    ])
    expect(schemas[0]!.labels).toMatchObject([{ name: 'Accompany', symmetric: true }])
  })

  test.each([
    [xml.replace('</Sentence>', ''), '13 xml.syntax'],
    ['<!DOCTYPE a [<!ENTITY b "bb"><!ENTITY c "&b;&b;">]><Body>&c;</Body>', '1 xml.entities'],
    ['<a>'.repeat(5000), '1 xml.tooDeep'],
    ['<feed/>', 'cec.noContent'],
  ])('refuses XML that it cannot read (%#)', async (content, place) => {
    expect(places((await read({ 'a.xml': content })).problems)).toEqual([place])
  })
})

describe('brat', () => {
  const text = '😀 rain hit Ash and Elm'
  const entities = 'T1\tPlace 11 14\tAsh\nT2\tPlace 19 22\tElm\n'
  const events = [
    ...['E2\tHarm:T4 Cause:E1 Theme:T1 Theme2:T2', 'T3\tRain 2 6\train', 'T4\tHarm 7 10;15 18\thit and', 'E1\tRain:T3'],
    ...[
      'M1\tNegated E1',
      'R1\tNear Arg2:T1 Arg1:T2',
      '*\tAlias T1 T2',
      '#1\tAnnotatorNotes E1\tcheck',
      'R2\tOdd Arg1:T1 Arg2:E1',
    ],
  ].join('\r\n')

  test('reads events on events, fragments and repeated roles from .a1 and .a2', async () => {
    const { records, notes } = await read({ 'd.txt': text, 'd.a1': entities, 'd.a2': events })
    expect(said(records[0]!)).toEqual([
      ...[
        '!Harm:hit and',
        '!Rain:rain {"Negated":true}',
        'Harm:hit and Cause Rain:rain',
        'Harm:hit and Theme Place:Ash',
        'Harm:hit and Theme Place:Elm',
      ],
      ...['Place:Ash', 'Place:Ash Alias Place:Elm', 'Place:Elm', 'Place:Elm Near Place:Ash'],
    ])
    expect([records[0]!.comments, places(notes)]).toEqual([[{ text: 'check', mark: 'E1' }], ['9 brat.mixedRelation']])
  })

  test("folders that hold the same texts are each one annotator's", async () => {
    const files = ['p/li/a', 'p/li/b', 'p/wang/a', 'p/gold/a', 'q/train/a'].flatMap(name => [
      [`${name}.txt`, text],
      [`${name}.ann`, ''],
    ])
    const { records } = await read(Object.fromEntries(files))
    expect(records.map(record => record.annotator ?? record.gold)).toEqual(['li', 'li', 'wang', true, undefined])
  })

  test('a broken line leaves out its document', async () => {
    const { records, problems } = await read({
      'a.txt': text,
      'a.ann': 'T1\tPlace 12 15\tAsh\nnonsense',
      'b.txt': text,
      'b.ann': 'E1\tRain:T9',
      'c.ann': '',
    })
    expect([records, places(problems)]).toEqual([
      [],
      ['1 brat.textMismatch', '2 brat.badLine', '1 brat.missingTarget', 'brat.noText'],
    ])
  })

  test('annotation.conf gives the schema, and survives being written', async () => {
    const config = `[entities]\n!Things\n\tPlace\n\tTime\n[relations]\n<P>=Place\nNear\tArg1:<P>, Arg2:<P>, <REL-TYPE>:symmetric\n[events]\nQuake\tWhere+:Place, When?:Time, Cause{0-2}:<EVENT>\n[attributes]\nSure\tArg:<EVENT>, Value:High|Low`
    const [schema] = (await read({ 'annotation.conf': config })).schemas
    expect(findLabel(schema!, 'relation:Near')).toMatchObject({
      symmetric: true,
      joins: 'entity',
      from: ['entity:Place'],
    })
    expect(findLabel(schema!, 'event:Quake')).toMatchObject({
      roles: [{ required: true, accepts: ['entity:Place'] }, { max: 1 }, { max: 2, accepts: ['event:Quake'] }],
      attributes: [{ name: 'Sure', values: ['High', 'Low'] }],
    })
    expect((await read((await write('brat', [], { schema })).file)).schemas).toEqual([schema])
  })

  test('ids become file names that are safe and distinct', async () => {
    const { records } = await readLines(
      ['../up', 'A', 'a', 'a'].map(id => ({ id, text: id, annotator: '..', entities: [] })),
    )
    const { file, lost } = await write('brat', records)
    expect((await read(file)).records.map(record => record.file)).toEqual(
      ['A', '_._up', 'a-2', 'a-3'].map(name => `out.zip/__/${name}.txt`),
    )
    expect(lost).toEqual({ fileNames: 3 })
  })
})

describe('Label Studio', () => {
  const region = (id: string, start: number, end: number, text: string, ...labels: string[]) => ({
    id,
    type: 'labels',
    to_name: 'story',
    value: { start, end, text, labels },
  })
  const data = { story: '😀甲县  乙县', source: 'news' }

  test('gives a record for each annotation and prediction, and follows directions', async () => {
    const result = [
      region('a', 1, 3, '甲县', 'Place'),
      region('b', 5, 7, '乙县', 'Place'),
      { type: 'relation', from_id: 'a', to_id: 'b', direction: 'left', labels: ['Near', 'In'] },
    ]
    const annotations = [
      { completed_by: { id: 2, email: 'li@example.org' }, result },
      { completed_by: 3, was_cancelled: true, result: [{ type: 'rating' }] },
    ]
    const { records, notes } = await read({
      'tasks.json': JSON.stringify([{ id: 1, data, annotations, predictions: [{ result: [] }] }]),
    })
    expect(records.map(({ annotator, status }) => [annotator, status])).toEqual([
      ['li@example.org', 'finished'],
      ['3', 'skipped'],
      [undefined, 'suggested'],
    ])
    expect(said(records[0]!)).toEqual([
      'Place:乙县',
      'Place:乙县 In Place:甲县',
      'Place:乙县 Near Place:甲县',
      'Place:甲县',
    ])
    expect([records[0]!.meta, places(notes)]).toEqual([{ source: 'news' }, ['1 labelStudio.otherResult']])
  })

  test("a region's text settles old UTF-16 offsets, and may differ in white space", async () => {
    const task = (...result: unknown[]) => ({ data, completions: [{ result }] })
    const { records, problems } = await readLines([
      task(region('a', 2, 8, '甲县 乙县', 'Place')),
      task(region('a', 1, 3, '丙县', 'Place')),
    ])
    expect([said(records[0]!), places(problems)]).toEqual([['Place:甲县  乙县'], ['2 span.textMismatch']])
  })

  test('the short export is read too', async () => {
    const { records } = await readLines([
      {
        text: '甲县',
        id: 4,
        annotator: 1,
        annotation_id: 9,
        ner: [{ start: 0, end: 2, text: '甲县', labels: ['Place'] }],
      },
    ])
    expect([records[0]!.annotator, said(records[0]!)]).toEqual(['1', ['Place:甲县']])
  })
})

test('DuEE gives starts in code points', async () => {
  const event = {
    event_type: '灾害/意外-地震',
    trigger: '地震',
    trigger_start_index: 3,
    arguments: [{ role: '震中', argument: '𠮷县', argument_start_index: 1, alias: [] }],
  }
  const { records, problems } = await readLines([
    { text: '😀𠮷县地震', event_list: [event] },
    { text: '𠮷县地震了', event_list: [event] },
    { text: '无' },
  ])
  expect([said(records[0]!), records[1]!.status]).toEqual([
    ['!灾害/意外-地震:地震', '灾害/意外-地震:地震 震中 𠮷县'],
    'unlabelled',
  ])
  expect(places(problems)).toEqual(['2 span.textMismatch'])
})

test('DuIE links the nearest occurrences, says so, and keeps further slots', async () => {
  const triple = {
    subject: '张三',
    subject_type: '人',
    predicate: '饰演',
    object: { '@value': '大侠', inWork: '大侠传' },
    object_type: { '@value': '人', inWork: '剧' },
  }
  const { records, notes } = await readLines([
    { text: '张三说，《大侠传》是部好剧，张三演大侠', spo_list: [triple, { ...triple, subject: '李四' }] },
  ])
  expect(records[0]!.marks.flatMap(mark => (mark.kind === 'entity' ? mark.span.start : []))).toEqual([14, 17, 5])
  expect(places(notes)).toEqual(['1 duie.notFound', 'duie.repeatedStrings'])
  expect(JSON.parse((await write('duie', records)).text).spo_list).toEqual([triple])
})

describe('CoNLL', () => {
  test.each(['B I B B', 'I I B B', 'B E S S', 'B L U U', 'I E E E'])('reads the scheme %s', async scheme => {
    const content = scheme
      .split(' ')
      .map((prefix, i) => `${'甲县乙丙'[i]} ${prefix}-地/点-名\n`)
      .join('')
    expect(said((await read({ 'train.txt': `${content}2 O\n0 O` })).records[0]!)).toEqual([
      '地/点-名:丙',
      '地/点-名:乙',
      '地/点-名:甲县',
    ])
  })

  test('joins words with spaces, passes over document marks, and reports a broken line', async () => {
    const { records, problems } = await read({
      'a.conll': '-DOCSTART- -X- O\n\nNew -X- _ B-LOC\nYork -X- _ M-LOC\nCity -X- _ E-LOC\n\nok O\nbroken\n',
    })
    expect([said(records[0]!), places(problems)]).toEqual([['LOC:New York City'], ['8 conll.badLine']])
  })

  test('writes Chinese by character, and cuts a word at the edge of a span', async () => {
    const entities = [
      { label: 'Place', start: 0, end: 2 },
      { label: 'Unit', start: 4, end: 6 },
      { label: 'Kind', start: 1, end: 2 },
    ]
    const { text, lost } = await write('conll', (await readLines([{ text: '甲县50mm', entities }])).records)
    expect([text, lost.overlaps]).toEqual(['甲\tB-Place\n县\tI-Place\n50\tO\nmm\tB-Unit\n\n', 1])
  })
})

test('DyGIE++ counts tokens across sentences, with inclusive ends, and comes back as it was', async () => {
  const line = {
    ...{
      doc_key: 'd',
      dataset: 'demo',
      sentences: [
        ['Ash', 'Vale', 'shook', '.'],
        ['It', 'is', 'near', 'Elm', '.'],
      ],
    },
    ner: [
      [[0, 1, 'LOC']],
      [
        [4, 4, 'LOC'],
        [7, 7, 'LOC'],
      ],
    ],
    relations: [[], [[4, 4, 7, 7, 'Near']]],
    events: [
      [
        [
          [2, 'Quake'],
          [0, 1, 'Place'],
        ],
      ],
      [],
    ],
    clusters: [
      [
        [0, 1],
        [4, 4],
      ],
    ],
  }
  const { records } = await readLines([line])
  expect(said(records[0]!)).toEqual(expect.arrayContaining(['LOC:It Near LOC:Elm', 'Quake:shook Place LOC:Ash Vale']))
  expect(JSON.parse((await write('dygie', records)).text)).toEqual(line)
})

test('TextEE counts tokens with exclusive ends, in its own text', async () => {
  const line = {
    ...{ doc_id: 'd', wnd_id: 'd-0', text: '甲县 发生地震', tokens: ['甲县', '发生', '地震'] },
    entity_mentions: [{ id: 'x', entity_type: 'LOC', start: 0, end: 1 }],
    event_mentions: [
      { event_type: 'Quake', trigger: { start: 2, end: 3 }, arguments: [{ entity_id: 'x', role: 'Place' }] },
    ],
  }
  const { records, problems } = await readLines([line, { ...line, tokens: ['甲县'] }])
  expect([records[0]!.text, said(records[0]!)]).toEqual([
    line.text,
    ['!Quake:地震', 'LOC:甲县', 'Quake:地震 Place LOC:甲县'],
  ])
  expect(places(problems)).toEqual(['2 span.outsideTokens'])
})
