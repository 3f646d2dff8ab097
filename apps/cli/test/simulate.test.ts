import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { labelledReports, toJsonl } from '../../../e2e/support/reports.ts'
import { writeTinyEncoder } from '../../../packages/trainer/test/tiny-encoder.ts'
import { runSpanloop } from './spanloop.ts'

const folder = mkdtempSync(join(tmpdir(), 'spanloop-cli-'))
const spanloop = line => runSpanloop(folder, line, { SPANLOOP_CACHE: join(folder, 'cache') })
afterAll(() => rmSync(folder, { recursive: true }))

test('simulate labels every document once from a cold start, and the model comes to save work', async () => {
  const [train, scored] = [labelledReports(7), labelledReports(3, 2)]
  await writeTinyEncoder(
    join(folder, 'tiny'),
    [...train, ...scored].map(({ text }) => text),
  )
  writeFileSync(join(folder, 'train.jsonl'), toJsonl(train))
  writeFileSync(join(folder, 'test.jsonl'), toJsonl(scored))
  const { stdout, stderr, status } = spanloop('simulate . --encoder tiny --layers 1 --device cpu --json')
  expect(status, stderr).toBe(0)

  const { gestures, lastQuarter, rounds } = JSON.parse(stdout)
  const spans = train.flatMap(line => [...line.entities, ...line.events])
  const links = train.flatMap(line => [...line.relations, ...line.events.flatMap(event => event.arguments)])
  expect(gestures.manual).toBe(2 * spans.length + 3 * links.length)
  expect(rounds[0]).toMatchObject({ from: 0, f1: null, gestures: { assisted: rounds[0].gestures.manual } })
  expect(rounds.at(-1).f1).toBeGreaterThan(0.3)
  expect(gestures.lexicon).toBeLessThan(gestures.manual)
  expect(lastQuarter.assisted).toBeLessThan(lastQuarter.lexicon)
})

test('a folder without the split that is asked for is refused by name', () => {
  expect(spanloop('simulate . --score-on dev')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('dev.jsonl'),
  })
})
