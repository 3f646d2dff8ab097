import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { labelledReports, toJsonl } from '../../../e2e/support/reports.ts'
import { writeTinyEncoder } from '../../../packages/trainer/test/tiny-encoder.ts'
import { runSpanloop } from './spanloop.ts'

const folder = mkdtempSync(join(tmpdir(), 'spanloop-cli-'))
const spanloop = line => runSpanloop(folder, line, { SPANLOOP_CACHE: join(folder, 'cache') })
const linesOf = text =>
  text
    .trim()
    .split('\n')
    .map(line => JSON.parse(line))

const [train, dev] = [labelledReports(40), labelledReports(12, 2)]
await writeTinyEncoder(
  join(folder, 'tiny'),
  [...train, ...dev].map(({ text }) => text),
)
writeFileSync(join(folder, 'train.jsonl'), toJsonl(train))
writeFileSync(join(folder, 'dev.jsonl'), toJsonl([...dev, train[0]]))
const trained = spanloop('train train.jsonl --dev dev.jsonl --encoder tiny --layers 1 --mode quick -o model')
afterAll(() => rmSync(folder, { recursive: true }))

test('train, predict and evaluate fit together, and a dev document that was trained on is not scored', () => {
  expect(trained.stderr).toContain('1 of the dev documents')
  expect(trained.stdout).toMatch(/^entity: dev F1 \d/)
  const manifest = JSON.parse(readFileSync(join(folder, 'model/manifest.json'), 'utf8'))
  expect(manifest).toMatchObject({ base: { layers: 1 }, scores: { documents: 12 } })
  expect(spanloop('predict model dev.jsonl -o out.jsonl').status).toBe(0)
  expect(linesOf(readFileSync(join(folder, 'out.jsonl'), 'utf8'))[0]).toMatchObject({
    id: dev[0].id,
    status: 'suggested',
  })
  const { layers } = JSON.parse(spanloop('evaluate dev.jsonl out.jsonl --json').stdout)
  for (const layer of ['entity', 'trigger', 'argument', 'eventRelation']) expect(layers[layer].f1).toBeGreaterThan(0.9)
})

test('predict keeps only the spans that are given, and answers once for two annotators', () => {
  const { id, text, events } = dev[0]
  const line = { id, text, entities: [{ label: 'Odd', start: 0, end: 1 }], events: [{ ...events[1], arguments: [] }] }
  writeFileSync(
    join(folder, 'given.jsonl'),
    toJsonl([
      { ...line, annotator: 'a' },
      { ...line, annotator: 'b' },
    ]),
  )
  expect(linesOf(spanloop('predict model given.jsonl --given triggers -o -').stdout)).toMatchObject([
    { entities: [{ label: 'Place' }], events: [events[1]] },
  ])
})

test('a folder of other files is never written to, and a damaged checkpoint is refused', () => {
  mkdirSync(join(folder, 'thesis'))
  writeFileSync(join(folder, 'thesis/manifest.json'), '{}')
  expect(spanloop('train train.jsonl -o thesis')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('new or empty'),
  })
  for (const part of readdirSync(join(folder, 'model/parts'))) writeFileSync(join(folder, 'model/parts', part), 'x')
  expect(spanloop('predict model dev.jsonl -o -')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('damaged'),
  })
})
