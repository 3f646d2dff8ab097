import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runSpanloop } from './spanloop.ts'

test('`evaluate --by` adds identification, sources and kinds of error', ({ onTestFinished }) => {
  const folder = mkdtempSync(join(tmpdir(), 'spanloop-test-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [file, label] of [
    ['gold', 'Place'],
    ['predicted', 'Town'],
  ]) {
    const line = { text: '甲县地震', meta: { outlet: '晚报' }, entities: [{ label, start: 0, end: 2 }] }
    writeFileSync(join(folder, `${file}.jsonl`), JSON.stringify(line))
  }
  const evaluate = (flags: string) =>
    runSpanloop(folder, `evaluate gold.jsonl predicted.jsonl --by outlet${flags}`).stdout
  expect(JSON.parse(evaluate(' --json')).details).toMatchObject({
    source: [{ name: '晚报', classification: { entity: { f1: 0 } }, identification: { entity: { f1: 1 } } }],
    errors: { entity: { wrongType: 1 } },
    confusion: { entity: [{ gold: 'Place', predicted: 'Town', count: 1 }] },
  })
  expect(evaluate('')).toMatch(/whatever its type[\s\S]*source 晚报 +100\.0/)
})
