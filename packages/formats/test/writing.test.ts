import { describe, expect, test } from 'vitest'
import { type DocumentRecord, WRITE_FORMATS, writeCorpus } from '#formats'
import { write } from './support.ts'

const record: DocumentRecord = {
  text: '𠮷县地震了。',
  meta: {},
  status: 'finished',
  marks: [{ kind: 'event', id: 'e', label: 'event:地震', span: { start: 2, end: 4 } }],
}

describe.each(WRITE_FORMATS)('an export as %s', format => {
  test.skipIf(format === 'brat' || format === 'xlsx')('has Chinese as plain UTF-8, never as escapes', async () => {
    const { text } = await write(format, [record])
    expect(text).toMatch(/𠮷.*县/s)
    expect(text).not.toMatch(/\\u|&#/)
  })

  test('is streamed: output comes before the last record is read', async () => {
    // A zip's buffers take up to about 30,000 of these before they push back.
    const total = 1_000_000
    let taken = 0
    function* records() {
      while (taken < total) yield { ...record, id: String(++taken) }
    }
    let size = 0
    for await (const piece of writeCorpus(format, records())) {
      size += piece.length
      if (size > 1000) break
    }
    expect(size).toBeGreaterThan(1000)
    expect(taken).toBeLessThan(total / 10)
  })
})
