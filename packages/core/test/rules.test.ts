import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import {
  checkMarks,
  checkSchema,
  findBreaches,
  findConflicts,
  impliedRelations,
  type Label,
  liveRules,
  mirrorRule,
  proposeRules,
  type Rule,
  RuleCounter,
  type RuleDocument,
  type Schema,
  type Sheet,
  type Tie,
} from '#core'
import { event, relation, revised } from './sample.ts'

const named = (id: string) => ({ id, name: id, since: 1 })
const types = ['Quake', 'Injury', 'Report']
const base: Schema = {
  revision: 1,
  labels: [
    ...types.map((id): Label => ({ ...named(id), kind: 'event', roles: [] })),
    { ...named('Place'), kind: 'entity' },
    { ...named('Causes'), kind: 'relation', joins: 'event' },
    { ...named('With'), kind: 'relation', joins: 'event', symmetric: true },
  ],
}

const ruled = (rules: Rule[], changes: Record<string, Partial<Label>> = {}) => ({ ...revised(changes, base), rules })
const pair = (from: string, to: string, said: object): Rule => ({ kind: 'pair', from, to, ...said })
const chain = (first: Tie, second: Tie, said: object): Rule => ({ kind: 'chain', first, second, ...said })

/** A sentence is ten characters long. */
const sentences = Array.from({ length: 3 }, (_, i) => ({ start: 10 * i, end: 10 * i + 10 }))
const documentOf = (marks: Sheet, more?: Partial<RuleDocument>) => ({ marks, sentences, ...more })
const link = (label: string, from: string, to: string) => relation(`${from}${label}${to}`, label, from, to)
const broken = (schema: Schema, document: RuleDocument) =>
  findBreaches(schema, document).map(({ nodes }) => nodes.map(node => node.id).join(''))

const [q, i, j, r] = [
  event('q', 'Quake', 1),
  event('i', 'Injury', 5),
  event('j', 'Injury', 15),
  event('r', 'Report', 25),
]
const logic = pair('Quake', 'Injury', { oneOf: ['>Causes'] })

describe('in the schema', () => {
  test.each([
    pair('Quake', 'Place', { never: ['>Causes'] }),
    pair('Quake', 'Injury', { never: ['>Quake'] }),
    pair('Quake', 'Injury', { never: ['none'] }),
    chain('none', 'none', { oneOf: ['none'] }),
  ])('an unsound rule is refused: %j', rule => {
    expect(checkSchema(ruled([logic, rule]))).toEqual({ code: 'schema.badRule', values: { number: 2 } })
  })

  test('rules follow merges, and say the same thing once', () => {
    const rules = [pair('Report', 'Injury', { never: ['<Causes'] }), pair('Quake', 'Injury', { never: ['>With'] })]
    const merged = ruled(rules, { Report: { mergedInto: 'Quake' }, Causes: { mergedInto: 'With' } })
    expect(liveRules(merged)).toEqual([rules[1]])
  })

  test('a removal silences a rule or loosens it, and never makes it stricter', () => {
    const either = pair('Quake', 'Report', { oneOf: ['>Causes', '>With'] })
    const rules = [logic, either, chain('>Causes', '>With', { oneOf: ['none'] })]
    expect(liveRules(ruled(rules, { Causes: { removed: true } }))).toEqual([{ ...either, oneOf: ['>With', 'none'] }])
    expect(liveRules(ruled(rules, { Quake: { removed: true } }))).toEqual([rules[2]])
  })
})

describe('in a document', () => {
  test('a relation is demanded only within reach, and forbidden at any distance', () => {
    expect(broken(ruled([logic]), documentOf([q, i, j]))).toEqual(['qi'])
    expect(broken(ruled([{ ...logic, reach: 1 }]), documentOf([q, i, j, link('Causes', 'q', 'i')]))).toEqual(['qj'])
    const never = pair('Quake', 'Report', { never: ['<Causes'] })
    expect(broken(ruled([never]), documentOf([q, r, link('Causes', 'r', 'q')]))).toEqual(['qr'])
    expect(broken(ruled([never]), documentOf([q, r, link('Causes', 'q', 'r')]))).toEqual([])
  })

  test('a rule about one type holds either way round, and is broken once', () => {
    const marks = [i, j, link('Causes', 'j', 'i')]
    expect(broken(ruled([pair('Injury', 'Injury', { never: ['>Causes'] })]), documentOf(marks))).toEqual(['ij'])
    expect(broken(ruled([pair('Injury', 'Injury', { oneOf: ['>Causes'] })]), documentOf(marks))).toEqual([])
  })

  test('chains are followed through relations, and through their absence', () => {
    const spreads = ruled([chain('>Causes', '>With', { oneOf: ['>Causes'] })])
    const marks = [q, i, j, link('Causes', 'q', 'i'), link('With', 'j', 'i')]
    expect(broken(spreads, documentOf(marks))).toEqual(['qij'])
    expect(broken(spreads, documentOf([...marks, link('Causes', 'q', 'j')]))).toEqual([])
    expect(broken(ruled([chain('none', '>With', { never: ['>Causes'] })]), documentOf(marks))).toEqual(['qji'])
  })

  test('nothing is broken by what is disputed, or by the lack of a relation that did not exist yet', () => {
    const marks = [q, i, link('With', 'q', 'i')]
    expect(broken(ruled([logic]), documentOf(marks))).toEqual(['qi'])
    expect(broken(ruled([logic]), documentOf(marks, { disputed: ['qWithi'] }))).toEqual([])
    expect(broken(ruled([logic], { Causes: { since: 2 } }), documentOf(marks, { schemaRevision: 1 }))).toEqual([])
  })

  test('a document is counted once, however many of its versions break a rule', () => {
    const counter = new RuleCounter(ruled([logic]))
    counter.add([documentOf([q, i]), documentOf([q, i])])
    counter.add([documentOf([q, i, link('Causes', 'q', 'i')])])
    expect(counter.counts).toEqual([{ rule: logic, cases: 3, broken: 2, documents: 1 }])
  })

  test('the cases of one endless sentence grow in proportion to it', () => {
    const casesAmong = (count: number) => {
      const counter = new RuleCounter(ruled([pair('Quake', 'Quake', { oneOf: ['>With'] })]))
      counter.add([{ marks: Array.from({ length: count }, (_, at) => event(`${at}`, 'Quake', at)), sentences: [] }])
      return counter.counts[0]!.cases
    }
    expect(casesAmong(600) - casesAmong(400)).toBe(casesAmong(400) - casesAmong(200))
  })

  test('a logic rule adds its relation, unless there is another, a choice, or a rule against it', () => {
    const unsure = documentOf([{ ...q, score: 0.5 }, i, j])
    expect(impliedRelations(ruled([pair('Injury', 'Quake', { oneOf: ['<Causes'] })]), unsure)).toEqual([
      { kind: 'relation', id: 'Causes(q,i)', label: 'Causes', from: 'q', to: 'i', score: 0.5 },
    ])
    expect(impliedRelations(ruled([logic]), documentOf([q, i, link('With', 'q', 'i')]))).toEqual([])
    expect(impliedRelations(ruled([{ ...logic, oneOf: ['>Causes', '>With'] }]), unsure)).toEqual([])
    expect(impliedRelations(ruled([logic, pair('Injury', 'Quake', { never: ['<Causes'] })]), unsure)).toEqual([])
    expect(impliedRelations(ruled([logic], { Causes: { from: ['Report'] } }), unsure)).toEqual([])
  })
})

describe('conflicts', () => {
  const [ce, ec, ac, nr] = ['>Causes', '<Causes', '>With', 'none'] as const

  test("in CERMiner's table of chains, one rule cannot be kept with the others", () => {
    const table = [
      chain(ce, ac, { never: [ac] }),
      chain(ce, nr, { never: [ac] }),
      chain(ec, nr, { never: [ce] }),
      chain(ac, ce, { oneOf: [nr] }),
      chain(ac, nr, { oneOf: [nr] }),
      chain(nr, ec, { never: [ce] }),
      chain(nr, ac, { oneOf: [nr] }),
    ]
    const [conflict, ...more] = findConflicts(ruled(table))
    expect([conflict!.kind, conflict!.rule, more]).toEqual(['impossible', table[3], []])
    expect(conflict!.others).toContainEqual(table[4])
    expect(findConflicts(ruled(table.toSpliced(3, 1)))).toEqual([])
  })

  test("a cell must agree with its mirror, with itself and with the limits on a relation's ends", () => {
    const forwards = pair('Quake', 'Injury', { oneOf: [ce, nr] })
    expect(findConflicts(ruled([forwards, pair('Injury', 'Quake', { oneOf: [ec, nr] })]))).toEqual([])
    const against = pair('Injury', 'Quake', { never: [ec] })
    expect(findConflicts(ruled([forwards, against]))).toEqual([
      { kind: 'excluded', rule: forwards, tie: ce, others: [against] },
    ])
    expect(findConflicts(ruled([{ ...forwards, never: [ce] }]))).toMatchObject([{ kind: 'excluded', tie: ce }])
    expect(findConflicts(ruled([forwards], { Causes: { to: ['Report'] } }))).toMatchObject([{ kind: 'unfit', tie: ce }])
  })
})

describe('proposals', () => {
  const corpus = Array.from({ length: 40 }, (_, n) =>
    documentOf([q, i, event('r', 'Report', 8), ...(n < 38 ? [link('Causes', 'q', 'i')] : [])]),
  )

  test('what nearly always holds is proposed once, with its support and confidence', () => {
    const proposals = proposeRules(base, corpus)
    expect(proposals).toContainEqual({ rule: logic, support: 40, confidence: 0.95 })
    expect(proposals).toContainEqual({ rule: pair('Quake', 'Report', { oneOf: ['none'] }), support: 40, confidence: 1 })
    expect(proposals.filter(({ rule }) => rule.kind === 'pair')).toHaveLength(3)
    expect(proposeRules(ruled(proposals.map(({ rule }) => rule)), corpus)).toEqual([])
  })

  test('nothing is proposed from a few documents, or from documents without relations', () => {
    expect(proposeRules(base, corpus.slice(0, 10))).toEqual([])
    expect(proposeRules(base, Array(40).fill(documentOf([q, i])))).toEqual([])
  })
})

describe('laws', () => {
  const relationTie = fc.constantFrom<Tie>('>Causes', '<Causes', '>With')
  const tie = fc.oneof(relationTie, fc.constant<Tie>('none'))
  const said = fc.record(
    { oneOf: fc.array(tie, { minLength: 1, maxLength: 2 }), never: fc.array(relationTie, { maxLength: 1 }) },
    { requiredKeys: [] },
  )
  const type = fc.constantFrom(...types)
  const anyRule = fc.oneof(
    fc.tuple(type, type, said).map(parts => pair(...parts)),
    fc.tuple(relationTie, tie, said).map(parts => chain(...parts)),
  )
  const anyDocument = fc
    .tuple(
      fc.array(type, { minLength: 6, maxLength: 6 }),
      fc.uniqueArray(fc.tuple(fc.nat(5), fc.nat(5), fc.constantFrom('Causes', 'With')), {
        selector: ([a, b]) => [a, b].sort().join(),
      }),
    )
    .map(([labels, links]) =>
      documentOf([
        ...labels.map((label, at) => event(`${at}`, label, 3 * at)),
        ...links.filter(([a, b]) => a !== b).map(([a, b, label]) => link(label, `${a}`, `${b}`)),
      ]),
    )

  test('a rule and its mirror are broken in the same places', () => {
    const places = (rule: Rule, document: RuleDocument) =>
      broken(ruled([rule]), document)
        .map(ids => [...ids].sort().join(''))
        .sort()
    const law = fc.property(anyRule, anyDocument, (rule, document) => {
      expect(places(mirrorRule(base, rule), document)).toEqual(places(rule, document))
    })
    fc.assert(law, { seed: 1, numRuns: 300 })
  })

  test('implied relations are valid, and leave nothing more to imply', () => {
    const law = fc.property(fc.array(anyRule), anyDocument, (rules, document) => {
      const schema = ruled(rules)
      const marks = [...document.marks, ...impliedRelations(schema, document)]
      expect(checkMarks({ schema, textLength: 30 }, marks)).toBeUndefined()
      expect(impliedRelations(schema, documentOf(marks))).toEqual([])
    })
    fc.assert(law, { seed: 2, numRuns: 200 })
  })

  test('accepted proposals do not conflict, and are counted as they were proposed', () => {
    const law = fc.property(fc.array(anyDocument, { minLength: 1, maxLength: 2 }), documents => {
      const corpus = Array(25).fill(documents).flat()
      const proposals = proposeRules(base, corpus)
      const schema = ruled(proposals.map(({ rule }) => rule))
      const counter = new RuleCounter(schema)
      for (const document of corpus) counter.add([document])
      expect(findConflicts(schema)).toEqual([])
      expect(
        counter.counts.map(({ rule, cases, broken }) => ({
          rule,
          support: cases,
          confidence: (cases - broken) / cases,
        })),
      ).toEqual(proposals)
    })
    fc.assert(law, { seed: 3, numRuns: 25 })
  })
})
