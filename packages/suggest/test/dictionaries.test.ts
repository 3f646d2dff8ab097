import fc from 'fast-check'
import { expect, test } from 'vitest'
import { indexText, type Mark, type Schema } from '#core'
import {
  checkPattern,
  compileDictionaries,
  type Dictionary,
  type FitOptions,
  fitSheet,
  fitSpan,
  readyMadePatterns,
} from '#suggest'

const list = (...phrases: string[]): Dictionary => ({ kind: 'phrases', name: 'list', phrases })
const pattern = (source: string): Dictionary => ({ kind: 'pattern', name: 'pattern', pattern: source })
const found = (dictionary: Dictionary, text: string) =>
  compileDictionaries([dictionary])(text).map(indexText(text).slice)

test('a list finds what a plain search finds, in code points', () => {
  const words = (minLength: number, maxLength: number) =>
    fc.string({ unit: fc.constantFrom('雨', '暴', '𠮷', '😀'), minLength, maxLength })
  fc.assert(
    fc.property(fc.uniqueArray(words(1, 3)), words(0, 30), (phrases, text) => {
      const characters = [...text]
      const expected = characters.flatMap((_, start) =>
        [3, 2, 1]
          .map(length => [start, start + length] as const)
          .filter(([from, to]) => to <= characters.length && phrases.includes(characters.slice(from, to).join(''))),
      )
      expect(compileDictionaries([list(...phrases)])(text).map(({ start, end }) => [start, end])).toEqual(expected)
    }),
  )
})

test('case, width and spacing make no difference, but words, numbers and abbreviations stay whole', () => {
  expect(found(list('Flash flood', 'ice'), 'FLASH\r\n FLOOD, notice, İ ice, icefall')).toEqual([
    'FLASH\r\n FLOOD',
    'ice',
  ])
  expect(found(list('7级', 'PM2.5'), '７级，6.7级，17级，ｐｍ２．５超标')).toEqual(['７级', 'ｐｍ２．５'])
  expect(found(list('US'), 'The US told us.')).toEqual(['US'])
})

test('a pattern takes its longest match, or its span group, and stays within a sentence', () => {
  expect(found(pattern('\\d+(年|年底)'), '😀２００８年底，9年')).toEqual(['２００８年底', '9年'])
  expect(found(pattern('在(?<span>[\\u4e00-\\u9fa5]{2})发生'), '在甲县发生')).toEqual(['甲县'])
  expect(found(pattern('雨.+'), '暴雨成灾。次日放晴。')).toEqual(['雨成灾。'])
})

test('a pattern that would backtrack for ever comes to an end', () => {
  expect(found(pattern('(a+)+b'), `${'a'.repeat(50_000)} ab`)).toEqual(['ab'])
})

test.each([
  ['(雨', 'pattern.unbalanced'],
  ['*雨', 'pattern.invalid'],
  ['雨(?=天)', 'pattern.unsupported'],
  ['(.)\\1', 'pattern.unsupported'],
  ['.{900}a{900}b{900}c{900}', 'pattern.tooComplex'],
  ['\\d*', 'pattern.matchesNothing'],
])('the pattern %s is refused with its cause', (source, code) => {
  expect(checkPattern(source)).toMatchObject({ code })
})

test.each([
  ['zh', 'time', '[2014年1月2日14时20分许]起，[5月上旬至7月中旬]，[昨晚8点半]，有一点雨'],
  ['zh', 'amount', '受灾[2.5万公顷]，[80余人]被困，损失[数亿元]'],
  ['zh', 'place', '[甘肃省兰州市]和位于[密云县]的一家超市'],
  ['en', 'time', 'On [June 30, 2019] at [535 pm CDT], and it may last until [Monday night]'],
  ['en', 'amount', 'Winds of [60 mph] and [two feet] of snow cost [$1.2 million] on Route 5'],
  ['en', 'place', 'The [Fox River] flooded [St. Clair County] and parts of [West Virginia]'],
] as const)('the ready-made %s pattern for %s', (language, topic, marked) => {
  expect(found(pattern(readyMadePatterns[language][topic]), marked.replace(/[[\]]/g, ''))).toEqual(
    marked.match(/(?<=\[).*?(?=\])/g),
  )
})

test.each<[string, FitOptions, string]>([
  ['倒', {}, '倒塌'],
  ['房屋倒塌，道路', {}, '倒塌'],
  ['塌，', {}, '倒塌'],
  ['倒', { complete: false }, '倒'],
  ['房屋倒塌', { trim: false }, '房屋倒塌'],
  ['受损', {}, '受损'],
])('%s with %o becomes %s', (words, options, expected) => {
  const text = '房屋倒塌，道路严重受损'
  const span = { start: text.indexOf(words), end: text.indexOf(words) + words.length }
  const matches = compileDictionaries([list('倒塌', '受损', '严重受损')])(text)
  expect(indexText(text).slice(fitSpan(span, matches, options))).toBe(expected)
})

test("a sheet is fitted by each label's own dictionaries, and comes to say nothing twice", () => {
  const schema: Schema = {
    revision: 0,
    labels: [
      { id: 'when', kind: 'role', name: 'When', since: 0 },
      { id: 'fall', kind: 'event', name: 'Fall', since: 0, roles: [{ role: 'when', since: 0 }] },
    ],
  }
  const event = (id: string, start: number, end: number): Mark => ({
    kind: 'event',
    id,
    label: 'fall',
    span: { start, end },
  })
  const when = (id: string, start: number, end: number): Mark => ({
    ...{ kind: 'argument', id, label: 'when', event: 'a' },
    filler: { span: { start, end } },
  })
  const matches = compileDictionaries([
    { ...list('倒塌'), label: 'fall' },
    { ...pattern('\\d+月\\d+日'), label: 'when' },
  ])('5月3日倒塌')
  const sheet = [event('a', 4, 5), event('b', 5, 6), event('c', 0, 1), when('d', 0, 2), when('e', 2, 4)]
  expect(fitSheet(schema, sheet, matches)).toEqual([event('a', 4, 6), sheet[1], sheet[2], when('d', 0, 4)])
})
