import { constants, deflateRawSync } from 'node:zlib'
import { encode } from 'iconv-lite'
import { describe, expect, test } from 'vitest'
import { places, read } from './support.ts'

describe('a saved web page', () => {
  const first =
    '5日凌晨，甲县发生6.1级地震，震源深度10千米，周边多个乡镇震感明显，部分房屋出现裂缝，目前尚无人员伤亡报告。'
  const second = '当地已经启动应急响应，救援队伍正在赶往震中，帐篷、棉被和饮用水等物资也已装车起运，学校全部停课。'
  const page = `<!DOCTYPE html><html><head><meta charset="gbk"><title>甲县发生地震</title><meta name="PubDate" content="2020-05-05">
    <script>document.write('广告')</script></head><body><nav><a href="/">首页</a> <a href="/news">新闻</a></nav>
    <div class="article"><p>${first.replace('地震，', '地震，\n   ')}</p><p>${second.replace('救援队伍', '<b>救援队伍</b>')}</p></div>
    <div class="footer">版权所有</div></body></html>`

  test('gives its article, title and date', async () => {
    const { records } = await read({ 'a.htm': encode(page, 'gbk') })
    expect(records).toMatchObject([
      { text: `${first}\n\n${second}`, meta: { title: '甲县发生地震', date: '2020-05-05' } },
    ])
  })

  test('may be a fragment, but not nested without end', async () => {
    const { records, problems } = await read({
      'a.html': '<p>Rain &amp; hail<br>fell.</p>',
      'b.html': '<div>'.repeat(5000),
    })
    expect([records[0]!.text, places(problems)]).toEqual(['Rain & hail\n\nfell.', ['html.tooComplex']])
  })
})

describe('a PDF', () => {
  /** A page for each list of lines, in a Chinese font that is not embedded. */
  function pdfOf(...pages: (readonly string[])[]): string {
    const names = '/BaseFont /STSong-Light'
    const descriptor = '/FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 >>'
    const glyphs = `<< /Type /Font /Subtype /CIDFontType0 ${names} ${descriptor} /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >> >>`
    const font = `<< /Type /Font /Subtype /Type0 ${names} /Encoding /UniGB-UCS2-H /DescendantFonts [${glyphs}] >>`
    const objects = [
      '<< /Type /Catalog /Pages 2 0 R >>',
      `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, i) => `${4 + 2 * i} 0 R`).join(' ')}] >>`,
      font,
      ...pages.flatMap((lines, i) => {
        const drawn = `BT /F 12 Tf 18 TL 50 700 Td ${lines.map(line => `<${Buffer.from(line, 'utf16le').swap16().toString('hex')}> Tj T*`).join(' ')} ET`
        const page = `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >> /Contents ${5 + 2 * i} 0 R >>`
        return [page, `<< /Length ${drawn.length} >>\nstream\n${drawn}\nendstream`]
      }),
    ]
    return `%PDF-1.4\n${objects.map((object, i) => `${i + 1} 0 obj\n${object}\nendobj\n`).join('')}trailer\n<< /Root 1 0 R >>\n%%EOF`
  }

  test('gives paragraphs without their line and page breaks, and reports pages without text', async () => {
    const pdf = pdfOf(['甲县昨天夜里发生了一次地', '震。', '乙县也有明显震感，但是没', '1'], [], ['有人受伤。', '3'])
    const { records, notes } = await read({ 'a.pdf': pdf }, { split: 'paragraph' })
    expect(records.map(record => record.text)).toEqual([
      '甲县昨天夜里发生了一次地震。',
      '乙县也有明显震感，但是没有人受伤。',
    ])
    expect(notes).toMatchObject([{ code: 'pdf.scannedPages', values: { pages: '2' } }])
  })

  test('whose stream unpacks to gigabytes is refused by name, and the next file is read', async () => {
    const megabyte = deflateRawSync(Buffer.alloc(2 ** 20, ' '), { finishFlush: constants.Z_FULL_FLUSH })
    const packed = `\x78\x9c${megabyte.toString('latin1').repeat(3000)}\x03\x00`
    const bomb = pdfOf(['甲']).replace(
      /<< \/Length .*endstream/s,
      () => `<< /Length ${packed.length} /Filter /FlateDecode >>\nstream\n${packed}\nendstream`,
    )
    const { records, problems } = await read({ 'a.pdf': Buffer.from(bomb, 'latin1'), 'b.pdf': pdfOf(['乙县']) })
    expect(problems).toMatchObject([{ code: 'pdf.tooLarge', file: 'a.pdf' }])
    expect(records).toMatchObject([{ text: '乙县' }])
  })

  test('without any text is refused as scanned', async () => {
    expect(places((await read({ 'a.pdf': pdfOf([], []) })).problems)).toEqual(['pdf.scanned'])
  })
})
