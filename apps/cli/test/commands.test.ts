import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import type { AgreementReport } from '#metrics'
import { runSpanloop } from './spanloop.ts'

let folder: string
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'spanloop-cli-'))
})
afterEach(() => rmSync(folder, { recursive: true }))

const spanloop = (line: string, locale = 'C') => runSpanloop(folder, line, { LC_ALL: locale })

function save(name: string, ...lines: readonly unknown[]) {
  mkdirSync(dirname(join(folder, name)), { recursive: true })
  writeFileSync(join(folder, name), lines.map(line => `${JSON.stringify(line)}\n`).join(''))
}
const saved = (name: string) => readFileSync(join(folder, name), 'utf8')

const text = '😀甲县地震，乙县起火。'
const place = (start: number) => ({ label: 'Place', start, end: start + 2 })
const events = [
  { id: 'q', type: 'Quake', trigger: { start: 3, end: 5 }, arguments: [{ role: 'Where', start: 1, end: 3 }] },
  { id: 'f', type: 'Fire', trigger: { start: 8, end: 10 } },
]

describe('convert', () => {
  test('a broken line stops it and leaves the old output, unless it is skipped', () => {
    save('in.jsonl', { text, entities: [place(1)] }, { text, entities: [place(40)] })
    writeFileSync(join(folder, 'out.jsonl'), 'old')
    const stopped = spanloop('convert in.jsonl -o out.jsonl')
    expect(stopped.stderr).toMatch(/^in\.jsonl, line 2: The span ends at 42.*\n.*--skip-bad.*\n$/)
    expect([stopped.status, saved('out.jsonl'), readdirSync(folder)]).toEqual([1, 'old', ['in.jsonl', 'out.jsonl']])
    expect(spanloop('convert in.jsonl -o out.jsonl --skip-bad').status).toBe(0)
    expect(JSON.parse(saved('out.jsonl')).entities).toMatchObject([{ text: '甲县' }])
  })

  test('it never writes over its input, and fails in a sentence, in the language of the system', () => {
    save('in.jsonl', { text })
    expect(spanloop('convert in.jsonl --to duee -o ./in.jsonl')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('is also an input'),
    })
    expect(spanloop('convert none -o out', 'zh_CN.UTF-8')).toMatchObject({
      status: 1,
      stdout: '',
      stderr: 'none 处没有文件或文件夹。\n',
    })
  })

  test('it writes brat as a folder, says what was lost, and reads the folder again', () => {
    save('in.jsonl', { id: 'd', text, events, labels: ['news'] })
    expect(spanloop('convert in.jsonl --to brat -o standoff').stderr).toContain('Document classes left out: 1.')
    expect(JSON.parse(spanloop('convert standoff -o -').stdout).events).toMatchObject(
      events.map(({ id: _id, ...event }) => event),
    )
    expect(spanloop('convert in.jsonl --to brat -o standoff').stderr).toContain('is not empty')
    expect(existsSync(join(folder, 'standoff/d.ann'))).toBe(true)
  })

  test('it cleans up and splits into a dataset that it can read again', () => {
    const texts = ['甲县地震', '乙市起火', '丙镇暴雨', '丁村干旱', '戊乡冰雹', '甲县地震', '短']
    save('in.jsonl', ...texts.map(text => ({ text, entities: text.length > 1 ? [place(0)] : [] })))
    const { stderr } = spanloop(
      'convert in.jsonl --duplicates exact --min-length 2 --ratios 3:1:1 --stratify label -o set',
    )
    expect(stderr).toMatch(/Exact duplicates left out: 1\.\nLeft out as too short: 1\.\nConverted 5 documents/)
    expect(readdirSync(join(folder, 'set'))).toEqual([
      'README.md',
      'dev.jsonl',
      'schema.json',
      'test.jsonl',
      'train.jsonl',
    ])
    expect(spanloop('convert set -o -').stderr).toContain('Converted 5 documents with 5 entities')
    expect(spanloop('convert in.jsonl --folds 2 --stratify year -o other').stderr).toContain(
      'No document has the metadata field',
    )
  })

  test("it picks one annotator's work, and the data card still has everyone's agreement", () => {
    save(
      'in.jsonl',
      { text, annotator: 'li', entities: [place(1), place(6)] },
      { text, annotator: 'wang', entities: [place(1)] },
    )
    spanloop('convert in.jsonl --only wang --labels-as gold --name Storms -o set')
    expect(JSON.parse(saved('set/train.jsonl'))).toMatchObject({ gold: true, entities: [{ text: '甲县' }] })
    expect(saved('set/README.md')).toContain('F1 = 0.667')
    expect(spanloop('convert in.jsonl --only gold -o out.jsonl')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('li, wang'),
    })
  })

  test('a table gets columns for roles and metadata that come late in the input', () => {
    save('in.jsonl', { text }, { text, events, year: 2020 })
    spanloop('convert in.jsonl --to csv -o out.csv --out-schema schema.json')
    expect(saved('out.csv')).toMatch(/"Where".*"year".*\r\n.*"甲县".*"2020"/)
    expect(JSON.parse(saved('schema.json')).events[0]).toEqual({ name: 'Quake', roles: [{ name: 'Where' }] })
  })
})

describe('evaluate', () => {
  const linked = (from: string, to: string) => ({ id: 'a', text, events, relations: [{ type: 'With', from, to }] })

  test('follows the schema on symmetry, and counts a document without a prediction as missed', () => {
    save('gold.jsonl', linked('q', 'f'), { id: 'b', text: '丙县', entities: [place(0)] })
    save('predicted.jsonl', { ...linked('f', 'q'), status: 'suggested' })
    save('schema.json', { relations: [{ name: 'With', symmetric: true }] })
    const { stdout, stderr } = spanloop('evaluate gold.jsonl predicted.jsonl --schema schema.json --json')
    expect(JSON.parse(stdout).layers).toMatchObject({
      eventRelation: { f1: 1, labels: { With: { hits: 1 } } },
      entity: { precision: null, recall: 0, missed: 1 },
    })
    expect(stderr).toContain('without a prediction')
    expect(spanloop('evaluate gold.jsonl predicted.jsonl').stdout).toMatch(/eventRelation +0\.0 +0\.0 +0\.0 +1 +1/)
  })

  test('matches by text without ids, masks disputes, and refuses another text under the same id', () => {
    save(
      'gold.jsonl',
      { text, annotator: 'li', entities: [place(1), place(6)] },
      { text, annotator: 'wang', entities: [place(1)] },
    )
    save('predicted.jsonl', { text: '别的' }, { id: 'x', text, entities: [place(1)] })
    expect(JSON.parse(spanloop('evaluate gold.jsonl predicted.jsonl --json').stdout)).toMatchObject({
      withoutGold: 1,
      layers: { entity: { f1: 1 } },
    })
    save('other.jsonl', { id: 'x', text: '别的', entities: [] })
    expect(spanloop('evaluate other.jsonl predicted.jsonl')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('another text'),
    })
  })
})

describe('agreement', () => {
  const li = [
    { text, entities: [place(1), place(6)] },
    { text: '丙县', entities: [] },
  ]
  const wang = [
    { text: '丙县', entities: [place(0)] },
    { text, entities: [place(1)] },
  ]
  const report = (inputs: string): AgreementReport => JSON.parse(spanloop(`agreement ${inputs} --json`).stdout)

  test('is the same from one file and from a file for each annotator, whatever their ids', () => {
    const ignored = [
      { text, annotator: 'zhao', status: 'open', entities: [] },
      { text, gold: true, entities: [] },
    ]
    save(
      'all.jsonl',
      ...li.map(line => ({ ...line, annotator: 'li' })),
      ...wang.map(line => ({ ...line, annotator: 'wang' })),
      ...ignored,
    )
    save('each/li.jsonl', ...li.map((line, id) => ({ ...line, id })))
    save('each/wang.jsonl', ...wang.map((line, id) => ({ ...line, id })))
    const expected = report('all.jsonl')
    expect(expected.layers[0]!.figures).toMatchObject({
      f1: { value: 0.5 },
      cohen: { items: 13, value: expect.closeTo(10 / 36, 9) },
    })
    expect(report('each')).toEqual(expected)
    expect(report('each/li.jsonl each/wang.jsonl')).toEqual(expected)
    expect(spanloop('agreement each').stdout).toContain('each character of the text; a miss counts as a disagreement')
  })

  test('says so when no document has two annotators', () => {
    save('li.jsonl', ...li)
    expect(spanloop('agreement li.jsonl')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('finished by two annotators'),
    })
  })
})
