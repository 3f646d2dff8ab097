import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  acceptSuggestions,
  applyEdits,
  emptySet,
  fillerSpan,
  indexText,
  isNode,
  type Mark,
  type NodeMark,
  reviewSuggestions,
  type Schema,
  type Sheet,
} from '#core'
import {
  type Advice,
  compileLabelled,
  type Dictionary,
  firstFindings,
  Lexicon,
  type LexiconLesson,
  mergeSuggestions,
  unseenNodes,
} from '#suggest'

const schema: Schema = {
  revision: 1,
  labels: [
    { id: 'place', kind: 'entity', name: 'Place', since: 0 },
    { id: 'river', kind: 'entity', name: 'River', since: 1 },
    { id: 'who', kind: 'role', name: 'Who', since: 0 },
    { id: 'hurt', kind: 'event', name: 'Hurt', since: 0, roles: [{ role: 'who', since: 0 }] },
  ],
}

/** `[甲县|place]`, with a score after a second bar. A `who` belongs to the first event. */
function read(marked: string): { text: string; marks: Sheet } {
  const marks: Mark[] = []
  let text = ''
  for (const [whole, words, label, score] of marked.matchAll(/\[(.*?)\|(\w+)(?:\|([\d.]+))?\]|./gu)) {
    const start = [...text].length
    text += words ?? whole
    const mark = { id: `m${marks.length}`, label: label!, ...(score && { score: Number(score) }) }
    const span = { start, end: [...text].length }
    if (label === 'who') marks.push({ ...mark, kind: 'argument', event: '', filler: { span } })
    else if (label) marks.push({ ...mark, kind: label === 'hurt' ? 'event' : 'entity', span })
  }
  const event = marks.find(mark => mark.kind === 'event')?.id ?? ''
  return { text, marks: marks.map(mark => (mark.kind === 'argument' ? { ...mark, event } : mark)) }
}

const learned = (lessons: readonly (string | LexiconLesson)[], ...dictionaries: Dictionary[]) =>
  new Lexicon(schema, compileLabelled(dictionaries)).learn(
    lessons.map(lesson => (typeof lesson === 'string' ? read(lesson) : lesson)),
  )

const times = <Item>(count: number, item: Item) => Array<Item>(count).fill(item)

const reviewOf = (text: string, advice: Advice, marks: Sheet = []) => {
  const set = { ...emptySet, marks }
  return reviewSuggestions({ schema, textLength: indexText(text).length }, set, mergeSuggestions(schema, advice, set))
}

/** `answer` is the model's, and its text is the document. */
function suggested(lexicon: Lexicon, answer: string, more: Advice & { own?: Sheet } = {}) {
  const { text, marks } = read(answer)
  const findings = marks.length > 0 ? firstFindings('c1', 0, [], marks) : undefined
  const { open, index } = reviewOf(text, { hints: lexicon.hints(text), findings, ...more }, more.own)
  const wordsOf = (mark: Mark) =>
    isNode(mark) || mark.kind === 'argument'
      ? indexText(text).slice(isNode(mark) ? mark.span : fillerSpan(mark, index))
      : ''
  return open.map(mark => `${wordsOf(mark)} ${mark.label} ${mark.origin?.kind}`).sort()
}

test('one finished document is enough, and the longer of two phrases wins', () => {
  const lexicon = learned(['[甲县|place]，[甲县一中|place]，[3人|who][受伤|hurt]。'])
  expect(suggested(lexicon, '😀甲县一中有7人受伤。另有2人。')).toEqual([
    '7人 who lexicon',
    '受伤 hurt lexicon',
    '甲县一中 place lexicon',
  ])
})

test('a phrase is weighed by how often it was right, in earlier documents too', () => {
  const lexicon = learned([...times(4, '中心'), '[中心|place]', ...times(4, '[甲县|place]'), '甲县'])
  expect(lexicon.hints('中心甲县').nodes.map(hint => hint.tally)).toEqual([
    { right: 1, seen: 5 },
    { right: 4, seen: 5 },
  ])
  expect(suggested(lexicon, '中心甲县')).toEqual(['甲县 place lexicon'])
})

test('what is disputed, or was finished before its label existed, counts neither way', () => {
  const disputed = { ...read('[长江|river]'), disputed: ['m0'] }
  const lexicon = learned([disputed, { text: '长江', marks: [], schemaRevision: 0 }, '[长江|river]'])
  expect(lexicon.hints('长江').nodes).toMatchObject([{ tally: { right: 1, seen: 1 } }])
})

test('a dictionary is suggested in spite of the model, until annotators have turned its phrase down', () => {
  const places: Dictionary = { kind: 'phrases', name: 'Places', label: 'place', phrases: ['乙村', '朝阳'] }
  const rejected = { text: '朝阳', marks: [], verdicts: { 'place@0-2': 'rejected' } } as const
  const lexicon = learned([...times(50, '[甲县|place]'), ...times(4, rejected)], places)
  expect(suggested(lexicon, '[甲县|place|0.9]乙村朝阳')).toEqual(['乙村 place dictionary', '甲县 place model'])
})

test('the lexicon lifts what a model half sees and withdraws what was always rejected, but leaves the rest to it', () => {
  const rejected = { text: '当地', marks: [], verdicts: { 'place@0-2': 'rejected' } } as const
  const lexicon = learned([...times(10, '[甲县|place]，[乙村|place]，中心'), '[中心|place]', ...times(3, rejected)])
  expect(suggested(lexicon, '[甲县|place|0.3]，[乙村口|place|0.8]，[中心|place|0.6]，[当地|place|0.9]，甲县')).toEqual([
    '中心 place model',
    '乙村口 place model',
    '甲县 place lexicon',
  ])
})

test('a phrase that has just been marked is suggested before any model knows it', () => {
  const lexicon = learned([...times(50, '[甲县|place]'), '[乙村|place]'])
  expect(suggested(lexicon, '[甲县|place|0.9]乙村')).toContain('乙村 place lexicon')
})

test("the annotator's own trigger gets a dictionary's roles without a model", () => {
  const people: Dictionary = { kind: 'pattern', name: 'People', label: 'who', pattern: '\\d+人' }
  const own = read('12人[遇难|hurt]').marks
  expect(suggested(learned([], people), '12人遇难')).toEqual([])
  expect(suggested(learned([], people), '12人遇难', { own })).toEqual(['12人 who dictionary'])
})

test("a language model's answer is shown beside a young model's, and gives way to an old one's", () => {
  const drafted = { origin: { kind: 'llm' }, marks: read('甲县[3人|who][遇难|hurt]').marks } as const
  const after = (documents: number) =>
    suggested(learned(times(documents, '[两人|who][受伤|hurt]')), '[甲县|place|0.9]3人遇难', { drafted })
  expect(after(10)).toEqual(['3人 who llm', '甲县 place model', '遇难 hurt llm'])
  expect(after(300)).toEqual(['甲县 place model'])
})

test('the model is asked to link the spans that it did not find itself', () => {
  const { text, marks } = read('[甲县|place|0.9]受伤')
  const findings = firstFindings('c1', 0, [], marks)
  const { index } = reviewOf(text, { findings, hints: learned(['[受伤|hurt]']).hints(text) })
  expect(unseenNodes(findings, index.values()).map((node: NodeMark) => node.label)).toEqual(['hurt'])
})

test('any merged set can be accepted whole, and is the same after the lexicon has been sent as JSON', () => {
  const piece = fc.constantFrom(
    '[甲县|place]',
    '[甲县|river]',
    '甲县',
    '[县城|place]',
    '[3人|who]',
    '[受伤|hurt]',
    '城',
    '。',
  )
  const marked = fc.array(piece, { maxLength: 12 }).map(pieces => `${pieces.join('')}[受伤|hurt]`)
  fc.assert(
    fc.property(fc.array(marked, { maxLength: 5 }), marked, (lessons, document) => {
      const { text } = read(document)
      const lexicon = learned(lessons)
      const hints = lexicon.hints(text)
      const review = reviewOf(text, { hints })
      expect(applyEdits(review, [], acceptSuggestions(review).edits!).ok).toBe(true)
      expect(new Lexicon(schema, undefined, JSON.parse(JSON.stringify(lexicon))).hints(text)).toEqual(hints)
    }),
  )
})
