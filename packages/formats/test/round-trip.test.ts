import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { checkMarks, emptySchema, indexText, isNode, type Mark, type Span, withoutRepeats } from '#core'
import { type DocumentRecord, inferSchema, nameId, type WriteFormat } from '#formats'
import { read, said, write } from './support.ts'

/** Mostly absent, so that many records hold nothing that a given format lacks. */
const rarely = <Value>(value: fc.Arbitrary<Value>) => fc.oneof({ weight: 9, arbitrary: fc.constant(undefined) }, value)

const anyText = fc
  .array(fc.constantFrom(...'甲县地震了。😀𠮷', '👍🏽', 'ab', 'é', '7', '"', '甲', '县', ' ', '\n', '\r\n', '\t'), {
    minLength: 3,
    maxLength: 10,
  })
  .map(parts => `五${parts.join('')}日`)
const anyName = fc.constantFrom('地点', 'Place', 'a b/c-2', '𠮷')
const anySpot = fc.record({ at: fc.nat(30), length: fc.integer({ min: 1, max: 2 }), broken: rarely(fc.constant(true)) })
const extras = { score: rarely(fc.constant(0.5)), origin: rarely(fc.constant({ kind: 'model' as const })) }

const anyRecord: fc.Arbitrary<DocumentRecord> = fc
  .record({
    text: anyText,
    nodes: fc.array(
      fc.record({
        kind: fc.constantFrom('entity' as const, 'event' as const),
        name: anyName,
        spot: anySpot,
        attributes: rarely(fc.constant({ 否定: true as const, how: 'very much' })),
        ...extras,
      }),
      { minLength: 1, maxLength: 4 },
    ),
    links: fc.array(
      fc.record({ name: anyName, from: fc.nat(), to: fc.nat(), isRole: fc.boolean(), spot: fc.option(anySpot) }),
      { maxLength: 4 },
    ),
    class: rarely(anyName),
    meta: rarely(fc.constant({ source: '报纸', label: 3 })),
    annotator: rarely(fc.constant('李')),
    status: rarely(fc.constantFrom('open' as const, 'suggested' as const)),
    comments: rarely(fc.constant([{ text: 'check', author: 'li' }])),
  })
  .map(({ text, nodes, links, class: className, meta = {}, status, ...rest }) => {
    const { length } = indexText(text)
    const spanAt = ({ at, length: size, broken }: { at: number; length: number; broken?: boolean }): Span => {
      const start = at % (length - 2)
      const fragments = [
        { start, end: start + 1 },
        { start: start + 2, end: start + 3 },
      ]
      return broken ? { start, end: start + 3, fragments } : { start, end: start + size }
    }
    const made = nodes.map(
      ({ kind, name, spot, ...more }, i): Mark => ({
        kind,
        id: `n${i}`,
        label: nameId(kind, name),
        span: spanAt(spot),
        ...more,
      }),
    )
    const linked = links.flatMap(({ name, from, to, isRole, spot }, i): Mark | [] => {
      const [a, b] = [made[from % made.length]!, made[to % made.length]!]
      const filler = spot || a === b ? { span: spanAt(spot ?? { at: to, length: 1 }) } : { ref: b.id }
      if (isRole && a.kind === 'event')
        return { kind: 'argument', id: `l${i}`, label: nameId('role', name), event: a.id, filler }
      return a !== b && a.kind === b.kind
        ? { kind: 'relation', id: `l${i}`, label: nameId('relation', name), from: a.id, to: b.id }
        : []
    })
    const classes: Mark[] = className ? [{ kind: 'class', id: 'c', label: nameId('class', className) }] : []
    const marks = withoutRepeats(emptySchema, [...made, ...linked, ...classes])
    return { id: 'd1', text, meta, status: status ?? 'finished', marks, ...rest }
  })

/** Everything about a record but the ids of its marks, and the metadata that a format adds by itself. */
function substance(record: DocumentRecord) {
  const { dataset: _dataset, doc_id: _document, lang: _language, ...meta } = record.meta
  // brat keeps the annotator as the name of a folder.
  const annotator = record.annotator ?? /^out\.zip\/(.+)\//.exec(record.file ?? '')?.[1]
  const { id, text, status, comments } = record
  return { id, text, meta, annotator, status, comments, marks: said(record, true) }
}

const FORMATS: WriteFormat[] = ['jsonl', 'doccano', 'label-studio', 'brat', 'duee', 'duie', 'conll', 'dygie', 'textee']

/** These warn of something that may or may not happen when the file is read. */
const RISKS = ['codePoints', 'offsets']

describe.each(FORMATS)('%s', format => {
  async function roundTrip(record: DocumentRecord) {
    const { file, lost } = await write(format, [record])
    const { records, problems } = await read(file, { empty: 'finished' })
    expect(problems).toEqual([])
    expect(records).toHaveLength(1)
    const back = records[0]!
    expect(
      checkMarks({ schema: inferSchema(records), textLength: indexText(back.text).length }, back.marks),
    ).toBeUndefined()
    return { back: format === 'conll' ? { ...back, id: undefined } : back, lost }
  }

  test('a record comes back changed exactly when a loss is reported', async () => {
    await fc.assert(
      fc.asyncProperty(anyRecord, async given => {
        const record = format === 'conll' ? { ...given, id: undefined } : given
        const { back, lost } = await roundTrip(record)
        const reported = Object.keys(lost)
        if (reported.every(code => code === 'codePoints')) expect(substance(back)).toEqual(substance(record))
        else if (!reported.every(code => RISKS.includes(code))) expect(substance(back)).not.toEqual(substance(record))
      }),
      { numRuns: 150 },
    )
  })

  test.skipIf(format === 'conll' || format === 'duie')('events go missing only as reported', async () => {
    await fc.assert(
      fc.asyncProperty(anyRecord, async record => {
        const { slice } = indexText(record.text)
        fc.pre(
          record.marks.every(
            mark => !isNode(mark) || slice({ start: mark.span.start, end: mark.span.end }).trim() !== '',
          ),
        )
        const { back, lost } = await roundTrip(record)
        const events = ({ marks }: DocumentRecord) => marks.filter(mark => mark.kind === 'event').length
        expect(events(record) - events(back)).toBe(lost.longTriggers ?? 0)
      }),
      { numRuns: 40 },
    )
  })
})

test('Spanloop JSONL loses nothing, and writing it again gives the same bytes', async () => {
  await fc.assert(
    fc.asyncProperty(anyRecord, fc.boolean(), async (record, gold) => {
      const first = await write('jsonl', [{ ...record, gold, schemaRevision: 3 }])
      const { records } = await read(first.file)
      expect(first.lost).toEqual({})
      expect(records[0]).toMatchObject({ schemaRevision: 3, ...(gold && { gold }) })
      expect((await write('jsonl', records)).text).toBe(first.text)
    }),
  )
})

test('doccano files in UTF-16 units come back unshifted, without being told the unit', async () => {
  await fc.assert(
    fc.asyncProperty(anyRecord, async record => {
      const [points, units] = [
        await write('doccano', [record]),
        await write('doccano', [record], { offsets: 'utf-16' }),
      ]
      const [expected, found] = [await read(points.file), await read(units.file)]
      expect(said(found.records[0]!, true)).toEqual(said(expected.records[0]!, true))
    }),
  )
})
