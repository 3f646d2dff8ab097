import { describe, expect, test } from 'vitest'
import { groupBy, seededRandom } from '#core'
import {
  Cleaner,
  type CleanUp,
  type DocumentRecord,
  datasetFiles,
  inferSchema,
  type Partition,
  type WriteFormat,
  zipped,
} from '#formats'
import { read, readLines, said } from './support.ts'

const story = '昨天夜里，甲县北部发生了一次强烈地震，周边多个乡镇震感明显，部分房屋出现裂缝，救援队伍已经赶到现场。'

describe('cleaning up', () => {
  async function cleaned(options: CleanUp, lines: readonly object[]) {
    const cleaner = new Cleaner(options)
    const records = (await readLines(lines)).records.flatMap(record => cleaner.clean(record))
    const counts = Object.fromEntries(Object.entries(cleaner.counts).filter(([, count]) => count > 0))
    return { records, texts: records.map(record => record.text), counts }
  }
  const lines = [story, story, `转发：${story}`, 'ＲＡＩＮ in Ash', '暴雨招聘广告', '雨'].map(text => ({ text }))

  test('drops nothing unasked', async () => {
    expect(await cleaned({}, lines)).toMatchObject({ texts: lines.map(line => line.text), counts: {} })
  })

  test('counts what each step drops', async () => {
    const { texts, counts } = await cleaned(
      { duplicates: 'near', keywords: ['rain', '雨'], excludeKeywords: ['广告'], minLength: 2 },
      lines,
    )
    expect(texts).toEqual(['ＲＡＩＮ in Ash'])
    expect(counts).toEqual({
      exactDuplicates: 1,
      nearDuplicates: 1,
      withoutKeyword: 1,
      withExcludedKeyword: 1,
      tooShort: 1,
    })
    expect((await cleaned({ duplicates: 'exact' }, lines)).counts).toEqual({ exactDuplicates: 1 })
  })

  test("another annotator's set is no duplicate", async () => {
    const sets = ['li', 'wang', 'li'].map(annotator => ({ text: story, annotator, entities: [] }))
    const { records } = await cleaned({ duplicates: 'near' }, [{ text: story }, ...sets])
    expect(records.map(record => record.annotator)).toEqual([undefined, 'li', 'wang'])
  })

  test('sentences remember their text and their order, and labelled texts stay whole', async () => {
    const text = '😀甲县地震。好！乙县暴雨。'
    const { records, counts } = await cleaned({ sentences: true, minLength: 3 }, [
      { id: 'a', text },
      { id: 'b', text, entities: [] },
    ])
    expect(records).toMatchObject([
      { id: 'a#1', text: '😀甲县地震。', meta: { sentenceOf: 'a', sentence: 1 } },
      { id: 'a#3', text: '乙县暴雨。', meta: { sentenceOf: 'a', sentence: 3 } },
      { id: 'b', text },
    ])
    expect(counts).toEqual({ cut: 1, sentences: 3, tooShort: 1 })
  })
})

describe('a dataset', () => {
  const random = seededRandom(1)
  const lines = Array.from({ length: 200 }, (_, i) => ({
    id: `d${i}`,
    text: Array.from({ length: 30 }, () => String.fromCodePoint(0x4e00 + Math.floor(random() * 3000))).join(''),
    meta: { year: i < 40 ? 2019 : 2020 },
    entities: [
      { label: 'Place', start: 0, end: 2, attributes: { small: true } },
      ...(i % 20 === 0 ? [{ label: 'Rare', start: 3, end: 4, origin: { kind: 'model' } }] : []),
    ],
    labels: ['news'],
  }))

  async function made(given: readonly object[], partition: Partition, format: WriteFormat = 'jsonl') {
    const { records } = await readLines(given)
    const pieces: Uint8Array[] = []
    let card = ''
    async function* files() {
      for await (const file of datasetFiles(format, () => records, {
        name: '灾情 "1"',
        schema: inferSchema(records),
        ...partition,
      })) {
        if (file.name === 'README.md') card = file.content as string
        yield file
      }
    }
    for await (const piece of zipped(files())) pieces.push(piece)
    const back = await read({ 'set.zip': Buffer.concat(pieces) })
    expect(back.problems).toEqual([])
    const parts = groupBy(back.records, record => /^set\.zip\/(\w+)/.exec(record.file!)![1]!)
    const count = (test: (record: DocumentRecord) => unknown) =>
      Object.fromEntries(Array.from(parts, ([name, all]) => [name, all.filter(test).length]))
    return { records, back, parts, count, card }
  }

  test('holds every record unchanged, in parts of the sizes asked for that follow the seed', async () => {
    const { records, back, count, parts } = await made(lines, { ratios: [8, 1, 1] })
    const substance = (all: readonly DocumentRecord[]) =>
      Object.fromEntries(all.map(record => [record.id, [record.meta, said(record, true)]]))
    expect(substance(back.records)).toEqual(substance(records))
    expect(count(() => true)).toEqual({ train: 160, dev: 20, test: 20 })
    expect((await made(lines, { ratios: [8, 1, 1] })).parts).toEqual(parts)
    expect((await made(lines, { ratios: [8, 1, 1], seed: 1 })).parts).not.toEqual(parts)
  })

  test('is stratified by a rare label or by a field', async () => {
    expect(
      (await made(lines, { ratios: [8, 1, 1], stratify: 'label' })).count(record => record.marks.length > 2),
    ).toEqual({ train: 8, dev: 1, test: 1 })
    const folds = await made(lines, { folds: 4, stratify: { meta: 'year' } })
    expect(folds.count(record => record.meta.year === 2019)).toEqual({ fold_1: 10, fold_2: 10, fold_3: 10, fold_4: 10 })
  })

  test("keeps reposts, other annotators' sets and the sentences of one text in one part", async () => {
    const related = lines.slice(0, 30).flatMap(({ id, text }, i) => [
      { id, text, meta: { sentenceOf: id } },
      { id, text, annotator: 'li', entities: [] },
      { id, text: `转发${text}` },
      { id, text: lines[100 + i]!.text, meta: { sentenceOf: id } },
    ])
    const { back } = await made(related, { folds: 3 })
    for (const all of groupBy(back.records, record => record.id).values())
      expect(new Set(all.map(record => record.file)).size).toBe(1)
  })

  test('has a card with its files, its labels and the share of suggestions', async () => {
    const { card } = await made(lines, { ratios: [9, 0, 1], stratify: 'label' })
    expect(card).toContain('pretty_name: "灾情 \\"1\\""')
    expect(card).toContain('  - split: train\n    path: train.jsonl\n  - split: test\n    path: test.jsonl\n')
    expect(card).toContain('| entity | Rare |  |  | 9 | 1 |')
    expect(card).toContain('| Suggestions accepted unchanged | 10 | 2.4% |')
  })

  test('can be in a format that is a folder, and then says what that lost', async () => {
    const { count, card } = await made(lines.slice(0, 4), { folds: 2 }, 'brat')
    expect(count(() => true)).toEqual({ fold_1: 2, fold_2: 2 })
    expect(card).toContain('Document classes left out: 4.')
  })
})
