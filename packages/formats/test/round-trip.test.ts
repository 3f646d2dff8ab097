import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { checkMarks, emptySchema, indexText, labelKindOf, type Mark, type Span, withoutRepeats } from '#core'
import { type DocumentRecord, fileTypeOf, inferSchema, nameId, WRITE_FORMATS, type WriteFormat } from '#formats'
import { differences, missing, setOf } from './differences.ts'
import { read, readLines, said, write } from './support.ts'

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
      fc.record({
        name: anyName,
        from: fc.nat(),
        to: fc.nat(),
        isRole: fc.boolean(),
        spot: fc.option(anySpot),
        ...extras,
      }),
      { maxLength: 4 },
    ),
    class: rarely(anyName),
    meta: rarely(fc.constant({ source: '报纸', label: 3 })),
    annotator: rarely(fc.constant('李')),
    gold: rarely(fc.constant(true)),
    status: rarely(fc.constantFrom('open' as const, 'suggested' as const)),
    comments: rarely(
      fc.subarray([{ text: 'check', author: 'li' }, { text: 'why', mark: 'n0' }, { text: 'fine' }], { minLength: 1 }),
    ),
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
    const linked = links.flatMap(({ name, from, to, isRole, spot, ...more }, i): Mark | [] => {
      const [a, b] = [made[from % made.length]!, made[to % made.length]!]
      const filler = spot || a === b ? { span: spanAt(spot ?? { at: to, length: 1 }) } : { ref: b.id }
      if (isRole && a.kind === 'event')
        return { kind: 'argument', id: `l${i}`, label: nameId('role', name), event: a.id, filler, ...more }
      return a !== b && a.kind === b.kind
        ? { kind: 'relation', id: `l${i}`, label: nameId('relation', name), from: a.id, to: b.id, ...more }
        : []
    })
    const classes: Mark[] = className ? [{ kind: 'class', id: 'c', label: nameId('class', className) }] : []
    const marks = withoutRepeats(emptySchema, [...made, ...linked, ...classes])
    return { id: 'd1', text, meta, status: status ?? 'finished', marks, ...rest }
  })

/** Everything about a record but the ids of its marks. */
const substance = (record: DocumentRecord) => ({
  ...setOf(record),
  comments: record.comments?.map(({ mark, ...comment }) => ({ ...comment, isOnMark: mark !== undefined })),
  marks: said(record, true),
})

const withOwnLabels = (record: DocumentRecord): DocumentRecord => ({
  ...record,
  marks: record.marks.map(mark => ({ ...mark, label: `${mark.label}-${mark.id}` })),
})

function withOneLabelOfEachKind(record: DocumentRecord): DocumentRecord {
  const marks = record.marks.map(mark => ({ ...mark, label: nameId(labelKindOf(mark), mark.kind) }))
  return { ...record, marks: withoutRepeats(emptySchema, marks) }
}

const FORMATS = WRITE_FORMATS.filter(format => !fileTypeOf(format).hasColumns)

/** These warn of something that may or may not happen when the file is read. */
const RISKS = ['codePoints', 'offsets']

/** The report with each reason for leaving out a mark put under the mark's kind, since a comparison sees no reasons. */
function byKind(format: WriteFormat, { codePoints: _, ...lost }: Record<string, unknown>) {
  const kinds: Record<string, string> =
    format === 'conll' ? { overlaps: 'spans', entities: 'spans', events: 'spans' } : { longTriggers: 'events' }
  const counts: Record<string, number> = {}
  for (const [code, count] of Object.entries(lost)) {
    const kind = kinds[code] ?? code
    counts[kind] = (counts[kind] ?? 0) + Number(count)
  }
  return counts
}

describe.each(FORMATS)('%s', format => {
  // A zip takes ten times as long to write and read.
  const runs = { numRuns: format === 'brat' ? 80 : 300 }

  async function roundTrip(record: DocumentRecord) {
    const { file, lost } = await write(format, [record])
    const { records, problems } = await read(file, { empty: 'finished' })
    expect(problems).toEqual([])
    expect(records).toHaveLength(1)
    const back = records[0]!
    expect(
      checkMarks({ schema: inferSchema(records), textLength: indexText(back.text).length }, back.marks),
    ).toBeUndefined()
    return { back, lost }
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
      runs,
    )
  })

  test('each count in the report is what following every mark through the round trip finds', async () => {
    await fc.assert(
      fc.asyncProperty(anyRecord, async given => {
        const record = withOwnLabels(given)
        const { back, lost } = await roundTrip(record)
        expect(byKind(format, lost)).toEqual(byKind(format, differences(format, record, back)))
      }),
      runs,
    )
  })

  test('marks with one label, which may come to say the same, go missing only as reported', async () => {
    await fc.assert(
      fc.asyncProperty(anyRecord, async given => {
        const record = withOneLabelOfEachKind(given)
        const { back, lost } = await roundTrip(record)
        // Without offsets, two occurrences of a string cannot be told apart.
        fc.pre(!lost.offsets)
        const { argumentLinks = 0, ...reported } = byKind(format, lost)
        reported.arguments = (reported.arguments ?? 0) + argumentLinks
        const found = byKind(format, missing(record, back))
        expect(Object.fromEntries(Object.keys(found).map(kind => [kind, reported[kind] ?? 0]))).toEqual(found)
      }),
      runs,
    )
  })
})

test.each([
  ['a chain in reading order', [0, 1, 1, 2], {}],
  ['a star', [0, 1, 0, 2], { clusters: 1 }],
  ['a chain backwards', [2, 1, 1, 0], { clusters: 2 }],
])('DyGIE++ counts the coreference relations that its cluster changes, in %s', async (_, [a, b, c, d], expected) => {
  const entities = [0, 1, 2].map(i => ({ id: `t${i}`, label: 'Place', start: i, end: i + 1 }))
  const relations = [
    [a, b],
    [c, d],
  ].map(([from, to]) => ({ type: 'Coreference', from: `t${from}`, to: `t${to}` }))
  const { records } = await readLines([{ text: '甲乙丙', entities, relations }])
  const { file, lost } = await write('dygie', records)
  const back = said((await read(file)).records[0]!)
  expect(lost).toEqual(expected)
  expect(said(records[0]!).filter(mark => !back.includes(mark))).toHaveLength(Number(lost.clusters ?? 0))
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
