import { zipped } from '../zip.ts'

export type Cell = string | number

const STANDARD = 'http://schemas.openxmlformats.org'
const SPREADSHEET = `${STANDARD}/spreadsheetml/2006/main`
const RELATIONSHIPS = `${STANDARD}/officeDocument/2006/relationships`
const MEDIA_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml'

const relationship = (type: string, target: string) =>
  `<Relationships xmlns="${STANDARD}/package/2006/relationships"><Relationship Id="rId1" Type="${RELATIONSHIPS}/${type}" Target="${target}"/></Relationships>`

const FIXED_PARTS = {
  '[Content_Types].xml': `<Types xmlns="${STANDARD}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/xl/workbook.xml" ContentType="${MEDIA_TYPE}.sheet.main+xml"/><Override PartName="/xl/worksheets/sheet1.xml" ContentType="${MEDIA_TYPE}.worksheet+xml"/></Types>`,
  '_rels/.rels': relationship('officeDocument', 'xl/workbook.xml'),
  'xl/workbook.xml': `<workbook xmlns="${SPREADSHEET}" xmlns:r="${RELATIONSHIPS}"><sheets><sheet name="Events" sheetId="1" r:id="rId1"/></sheets></workbook>`,
  'xl/_rels/workbook.xml.rels': relationship('worksheet', 'worksheets/sheet1.xml'),
}

const columnName = (index: number): string =>
  (index < 26 ? '' : columnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26))

/** What XML cannot hold is written as `_x0001_`, and so is an underscore that would be read as the start of that. */
const escaped = (text: string) =>
  text
    .replace(
      /(?![\t\n])[\p{Cc}\p{Cs}\ufffe\uffff]|_(?=x[\dA-Fa-f]{4}_)/gu,
      found => `_x${found.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
    )
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')

/** Row `number`, counting from 1. Text is always stored as text, so that nothing in it is run as a formula. */
export function sheetRow(number: number, cells: readonly Cell[]): string {
  const xml = cells.map((cell, i) => {
    const place = columnName(i) + number
    if (typeof cell === 'number') return `<c r="${place}"><v>${cell}</v></c>`
    return cell && `<c r="${place}" t="inlineStr"><is><t xml:space="preserve">${escaped(cell)}</t></is></c>`
  })
  return `<row r="${number}">${xml.join('')}</row>`
}

/** An XLSX file of one sheet with a frozen header, streamed. The libraries for this hold every row in memory. */
export function workbook(rows: AsyncIterable<string>): AsyncGenerator<Uint8Array> {
  async function* sheet() {
    yield `<worksheet xmlns="${SPREADSHEET}"><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><sheetData>`
    yield* rows
    yield '</sheetData></worksheet>'
  }
  async function* parts() {
    for (const [name, content] of Object.entries(FIXED_PARTS)) yield { name, content }
    yield { name: 'xl/worksheets/sheet1.xml', content: sheet() }
  }
  // Several spreadsheet readers refuse Zip64.
  return zipped(parts(), { zip64: false })
}
