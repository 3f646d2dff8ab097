import { encode } from 'iconv-lite'
import readWorkbook from 'read-excel-file/node'
import { describe, expect, test } from 'vitest'
import writeWorkbook from 'write-excel-file/node'
import { inferSchema, LIMITS, type ReadOptions } from '#formats'
import { places, read, readLines, write, zip } from './support.ts'

const texts = async (...given: Parameters<typeof read>) => (await read(...given)).records.map(record => record.text)

describe('plain text', () => {
  test.each(['\n', '\r\n', '\r'])('gives the same documents with the line ending %j', async ending => {
    const files = { 'a.txt': '\n　甲县  地震。\n无人受伤。\n \n\n乙县暴雨。\n'.replaceAll('\n', ending) }
    expect(await texts(files)).toEqual(['　甲县  地震。\n无人受伤。\n\n\n乙县暴雨。'])
    expect(await texts(files, { split: 'paragraph' })).toEqual(['　甲县  地震。\n无人受伤。', '乙县暴雨。'])
    expect((await read(files, { split: 'line' })).records.map(record => record.line)).toEqual([2, 3, 6])
  })

  test('says which old encoding it was read in, and refuses what is not text', async () => {
    const { records, notes, problems } = await read({
      'a.txt': encode('甲县发生地震，三人受伤。', 'gb18030'),
      'b.txt': '',
      'c.pdf': '%PDF-1.7',
      'd.bin': new Uint8Array(64).fill(1, 40),
    })
    expect([records[0]!.text, places(notes)]).toEqual([
      '甲县发生地震，三人受伤。',
      ['encoding.guessed', 'document.empty'],
    ])
    expect(places(problems)).toEqual(['pdf.broken', 'file.notText'])
  })
})

describe('tables', () => {
  const rows = [
    ['id', 'date', 'text'],
    ['a', '2020-05-01', '甲县地震, "三人"受伤;\n已送医。'],
    ['b', '2020-05-02', '乙县暴雨。'],
  ]
  const quoted = (cell: string) => (/[",;\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)
  const csv = (table: string[][], separator = ',') => table.map(row => `${row.map(quoted).join(separator)}\n`).join('')
  const expected = rows.slice(1).map(([id, date, text]) => ({ id, text, meta: { date } }))
  const documents = async (name: string, content: string | Uint8Array, options?: ReadOptions) =>
    (await read({ [name]: content }, options)).records.map(({ id, text, meta }) => ({ id, text, meta }))

  test.each(
    Object.entries({
      commas: csv(rows),
      semicolons: csv(rows, ';'),
      'a space after each comma': csv(rows, ', '),
      'tabs in UTF-16': encode(csv(rows, '\t'), 'utf-16le', { addBOM: true }),
      'GB18030 and CRLF': encode(csv(rows).replaceAll('\n', '\r\n'), 'gb18030'),
      "Excel's separator line": `sep=|\n${csv(rows, '|')}`,
      'a title and empty rows': csv([['灾情, 五月'], ['', '', ''], rows[0]!, [], ...rows.slice(1), ['', '', '']], ';'),
      'another letter case and spare columns': csv(
        [['ID', 'date', ' Text '], ...rows.slice(1)].map(row => ['', ...row, '']),
      ),
      'a repeated header': csv([...rows.slice(0, 2), rows[0]!, rows[2]!]),
    }),
  )('a CSV with %s', async (_, content) => {
    expect(await documents('a.csv', content)).toEqual(expected)
  })

  test('an XLSX gives the same, with its dates, and passes over a sheet of notes', async () => {
    const dated = rows.slice(1).map(([id, date, text]) => [id!, { value: new Date(date!), format: 'yyyy/m/d' }, text!])
    const bytes = await writeWorkbook([
      { sheet: 'About', data: [['Made in May']] },
      { sheet: 'Data', data: [['灾情'], rows[0]!, ...dated] },
    ]).toBuffer()
    expect(await documents('a.xlsx', bytes)).toEqual(expected)
    expect(places((await read({ 'a.xlsx': bytes })).notes)).toEqual(['2 table.aboveHeader', 'table.sheetPassedOver'])
  })

  test('an XLSX with a stray cell far from the table is refused', async () => {
    const sheet = '<worksheet><sheetData><row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData></worksheet>'
    const { problems } = await read({ 'a.xlsx': await zip({ 'xl/worksheets/sheet1.xml': sheet }) })
    expect(problems).toMatchObject([{ code: 'xlsx.tooManyCells', values: { columns: 16_384 } }])
  })

  test('a text column without a usual name is chosen openly, or by the user', async () => {
    const content = csv([['id', '日期', '灾情'], ...rows.slice(1)])
    expect((await read({ 'a.csv': content })).notes).toMatchObject([
      { code: 'table.guessedColumn', values: { column: '灾情' } },
    ])
    expect(await texts({ 'a.csv': content }, { textColumn: '日期' })).toEqual(['2020-05-01', '2020-05-02'])
    expect(places((await read({ 'a.csv': content }, { textColumn: '无' })).problems)).toEqual(['text.noColumn'])
  })

  test('no row is lost for want of a header, and one column keeps its commas', async () => {
    expect(await texts({ 'a.csv': csv(rows.slice(1)) })).toEqual(expected.map(each => each.text))
    expect(await texts({ 'a.csv': 'text\nRain, then hail.\nSnow, then sun.\n' })).toEqual([
      'Rain, then hail.',
      'Snow, then sun.',
    ])
  })

  test('a row that would be misread is reported with its line', async () => {
    const { problems } = await read({
      'a.csv': `${csv(rows)}c,2020,Rain, then hail.\n`,
      'b.csv': `${csv(rows)}c,2020,"Rain\n`,
    })
    expect(places(problems)).toEqual(['5 table.extraCells', '5 csv.openQuote'])
  })

  test('events are written one to a row, and a formula stays text', async () => {
    const filled = [
      { role: '地点', start: 0, end: 2 },
      { role: '地点', start: 3, end: 5 },
    ]
    const events = [
      { id: 'x', type: '=1+1', trigger: { start: 5, end: 7 }, arguments: filled },
      { id: 'y', type: '伤亡', trigger: { start: 10, end: 12 } },
    ]
    const { records } = await readLines([
      {
        id: 'd',
        text: '𠮷县、乙县地震。有人受伤。',
        meta: { year: 2020 },
        events,
        relations: [{ type: '导致', from: 'x', to: 'y' }],
      },
    ])
    const options = { schema: inferSchema(records), metaKeys: ['year'] }
    expect((await write('csv', records, options)).text.split('\r\n').slice(0, 2)).toEqual([
      '\ufeff"document","annotator","event","type","trigger","start","end","地点","attributes","relations","sentence","year","metadata"',
      `"d","",1,"'=1+1","地震",5,7,"𠮷县 | 乙县","","导致 → 2","𠮷县、乙县地震。","2020",""`,
    ])
    const [sheet] = await readWorkbook((await write('xlsx', records, options)).bytes)
    expect(sheet!.data.map(row => [row[3], row[10]])).toEqual([
      ['type', 'sentence'],
      ['=1+1', '𠮷县、乙县地震。'],
      ['伤亡', '有人受伤。'],
    ])
  })
})

test('a Word file gives its paragraphs, line breaks and tables', async () => {
  const paragraph = (runs: string) => `<w:p><w:r>${runs}</w:r></w:p>`
  const body = `${paragraph('<w:t>甲县地震。</w:t><w:br/><w:t>无人受伤。</w:t>')}<w:p/><w:tbl><w:tr><w:tc>${paragraph('<w:t>乙县 &amp; 丙县</w:t>')}</w:tc></w:tr></w:tbl>`
  const document = `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`
  const files = { 'a.docx': await zip({ 'word/document.xml': document }) }
  expect(await texts(files, { split: 'paragraph' })).toEqual(['甲县地震。\n无人受伤。', '乙县 & 丙县'])
  expect(places((await read({ 'a.docx': await zip({ 'other.xml': '<a/>' }), 'b.xlsx': 'id,text' })).problems)).toEqual([
    'office.broken',
    'office.notZip',
  ])
})

describe('zip files', () => {
  test("names in Windows' encoding are read, and what is no corpus is passed over", async () => {
    const files = { '灾情报道/地震.txt': '甲县', '灾情报道/照片.png': 'x', '__MACOSX/._a.txt': 'x', 'README.md': 'x' }
    const bytes = await zip(files, {
      useUnicodeFileNames: false,
      encodeText: name => new Uint8Array(encode(name, 'gbk')),
    })
    const { records, notes } = await read({ 'a.zip': bytes })
    expect([records.map(record => record.file), places(notes)]).toEqual([
      ['a.zip/灾情报道/地震.txt'],
      ['file.passedOver'],
    ])
  })

  test('a bomb is refused by name, and so is one that understates its size', async () => {
    const bomb = Buffer.from(await zip({ 'a.txt': Buffer.alloc(LIMITS.pieceBytes + 1, 'a') }))
    expect(places((await read({ 'a.zip': bomb, 'a.xlsx': bomb })).problems)).toEqual(['zip.bomb', 'zip.bomb'])
    bomb.writeUInt32LE(1000, bomb.lastIndexOf('PK\x01\x02') + 24)
    expect(places((await read({ 'a.zip': bomb })).problems)).toEqual(['zip.broken'])
  })

  test('a damaged, locked or nested zip says so', async () => {
    const inner = await zip({ 'a.txt': '甲县' })
    const { problems } = await read({
      'a.zip': inner.slice(0, 50),
      'b.zip': await zip({ 'a.txt': '甲' }, { password: 'x' }),
      'c.zip': await zip({ 'in.zip': inner }),
    })
    expect(places(problems)).toEqual(['zip.broken', 'zip.encrypted', 'zip.nested'])
  })
})
