import { describe, expect, test } from 'vitest'
import { indexText } from '#core'
import { loadPinyin, rankByName } from '../src/editor/model/search.ts'
import { leastCorrection, occurrences, snapRange, stepGap } from '../src/editor/model/text-units.ts'

/** Selects what lies between the two bars, and gives the text that the selection stands for. */
function select(marked: string, exact = false) {
  const [before = [], inside = []] = marked.split('|').map(part => [...part])
  const text = indexText(marked.replaceAll('|', ''))
  const range = snapRange(text, before.length + inside.length, before.length, exact)
  return range && text.slice(range)
}

describe('a selection', () => {
  test.each([
    ['Large h|ail fe|ll today', 'hail fell'],
    ['Large| hail |fell', 'hail'],
    ['two|  big  stones\r\n|fell', 'big  stones'],
    ['caf|e|\u0301 open', 'cafe\u0301'],
    ['甲县发生|地|震', '地'],
    ['😀𠮷田|报道|说', '报道'],
    ['发生7.|8|级地震', '8'],
    ['共1|2人|受伤', '12人'],
    ['a 👩|‍🌾| b', '👩‍🌾'],
    ['a| \u3000|b', undefined],
  ])('%j stands for %j', (marked, expected) => expect(select(marked)).toBe(expected))

  test('can be part of a word on request', () => expect(select('|thunder|storm', true)).toBe('thunder'))
})

test('the caret steps over a word in English and a character in Chinese', () => {
  const text = indexText('big hail 地震😀!')
  const stops = [0]
  while (stops.at(-1)! < text.length) stops.push(stepGap(text, stops.at(-1)!, 1, false))
  expect(stops).toEqual([0, 3, 8, 10, 11, 12, 13])
  expect([stepGap(text, 8, -1, false), stepGap(text, 8, -1, true), stepGap(text, 0, -1, false)]).toEqual([4, 7, 0])
})

test('occurrences are whole words, counted in code points, and never patterns', () => {
  const text = indexText('😀 rain, drain, Rain (a.b) axb 暴雨雨')
  const starts = (phrase: string, whole: boolean) => occurrences(text, phrase, whole).map(range => range.start)
  expect([starts('rain', true), starts('rain', false), starts('a.b)', true), starts('雨', true)]).toEqual([
    [2],
    [2, 9, 15],
    [21],
    [31, 32],
  ])
})

test('labels are found by name, initials and pinyin', async () => {
  await loadPinyin()
  const names = ['经济损失', '暴雨', '特大暴雨', '冰雹', 'stateChange', 'Work_For', 'Change']
  const find = (query: string) => rankByName(names, query, name => [name])
  expect(find('by')).toEqual(['暴雨', '特大暴雨'])
  expect(find('jingji')).toEqual(['经济损失'])
  expect(find('损')).toEqual(['经济损失'])
  expect(find('change')).toEqual(['Change', 'stateChange'])
  expect(find('wf')).toEqual(['Work_For'])
})

test.each([
  ['😀甲现地震', '😀甲县地震', { start: 12, end: 13, insert: '县' }],
  ['the the rain', 'the rain', { start: 14, end: 18, insert: '' }],
  ['a\r\nb\r\nc', 'a\nB\nc', { start: 13, end: 14, insert: 'B' }],
  ['aa', 'aaa', { start: 12, end: 12, insert: 'a' }],
])('retyping %j as %j replaces only what differs', (old, typed, expected) => {
  expect(leastCorrection(10, old, typed)).toEqual(expected)
})
