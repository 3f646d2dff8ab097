import { encode } from 'iconv-lite'
import { expect, test } from 'vitest'
import writeWorkbook from 'write-excel-file/node'
import type { Schema } from '#core'
import { readWordList, sourceOf } from '#formats'
import { phraseListsOf } from '#suggest'

const schema: Schema = {
  revision: 0,
  labels: [
    { id: 'flood', kind: 'event', name: '洪涝', since: 0, roles: [] },
    { id: 'place', kind: 'entity', name: 'Place', since: 0 },
  ],
}

const read = async (name: string, content: string | Uint8Array) =>
  phraseListsOf(name, await readWordList(sourceOf(name, content), schema))

const terms = ['暴雨', '山洪暴发', '农田被淹', 'flash flood']

test.each<[string, string | Uint8Array]>([
  ['plain.txt', terms.join('\n')],
  ['windows.txt', `\ufeff${terms.join(' \r\n\r\n')}\r\n暴雨\u200b\r\n`],
  ['chinese-windows.txt', encode(terms.join('\r\n'), 'gb18030')],
  ['unicode.txt', encode(terms.join('\r\n'), 'utf-16')],
  ['jieba.dic', '暴雨 120 n\n山洪暴发 3\n农田被淹 v\nflash flood'],
  ['counted.txt', terms.map(term => `${term}\t12`).join('\n')],
  ['run-on.txt', '暴雨、山洪暴发，农田被淹, flash flood'],
  ['column.csv', ['词语', ...terms].join('\r\n')],
  ['table.csv', ['灾害词表;;', '序号;词语;备注', ...terms.map((term, i) => `${i};"${term}";常见`)].join('\n')],
  ['numbered.csv', terms.map((term, i) => `${i},${term}`).join('\n')],
])('%s gives the same phrases', async (name, content) => {
  expect(await read(name, content)).toEqual([{ kind: 'phrases', name: name.replace(/\..*/, ''), phrases: terms }])
})

test('a column, a sheet or a file that names a label ties the list to it', async () => {
  expect(await read('terms.csv', '事件,说法\n洪涝,被淹\nplace,"Washington, D.C."\n洪涝,决堤\n干旱,龟裂')).toMatchObject(
    [
      { name: 'terms: 洪涝', label: 'flood', phrases: ['被淹', '决堤'] },
      { name: 'terms: Place', label: 'place', phrases: ['Washington, D.C.'] },
      { name: 'terms', label: undefined, phrases: ['龟裂'] },
    ],
  )
  const sheets = [
    { sheet: '洪涝', data: [['触发词'], ['被淹']] },
    { sheet: '其他', data: [['龟裂']] },
  ]
  expect(await read('terms.xlsx', await writeWorkbook(sheets).toBuffer())).toMatchObject([
    { name: '洪涝', label: 'flood', phrases: ['被淹'] },
    { name: '其他', label: undefined },
  ])
  expect(await read('lists/Place.txt', '甲县')).toMatchObject([{ name: 'Place', label: 'place' }])
})

test.each([
  ['empty.txt', ' \n', { code: 'dictionary.empty' }],
  ['prose.txt', `暴雨\n${'雨'.repeat(101)}`, { code: 'dictionary.longPhrase', line: 2 }],
  ['terms.json', '["暴雨"]', { code: 'dictionary.otherFormat' }],
  ['terms.pdf', '%PDF-1.7', { code: 'dictionary.otherFormat' }],
])('%s is refused with its cause', async (file, content, expected) => {
  await expect(read(file, content)).rejects.toMatchObject({ problem: { ...expected, file } })
})
