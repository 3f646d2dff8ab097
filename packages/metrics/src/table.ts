export const TABLE_FORMATS = ['text', 'markdown', 'latex', 'csv'] as const
export type TableFormat = (typeof TABLE_FORMATS)[number]

export interface Table {
  /** The first is the header. */
  readonly rows: readonly (readonly (string | number)[])[]
  /** How many columns at the left hold names. The others hold figures, and are aligned right. */
  readonly nameColumns: number
}

const oneLine = (cell: string | number) => String(cell).replace(/\p{Cc}+/gu, ' ')

const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/gu
export const columnsWide = (text: string) => [...text].length + (text.match(WIDE)?.length ?? 0)

function asText({ rows, nameColumns }: Table): string[] {
  const cells = rows.map(row => row.map(oneLine))
  const widths = cells[0]!.map((_, i) => cells.reduce((widest, row) => Math.max(widest, columnsWide(row[i]!)), 0))
  const pad = (cell: string, i: number) => {
    const space = ' '.repeat(widths[i]! - columnsWide(cell))
    return i < nameColumns ? cell + space : space + cell
  }
  return cells.map(row => row.map(pad).join('  ').trimEnd())
}

/** Text on one line that Markdown shows as it is. */
export const markdownText = (cell: string | number) => oneLine(cell).replace(/[\\|*_`<~$]|\](?=[([])/g, '\\$&')

function asMarkdown({ rows, nameColumns }: Table): string[] {
  const lines = rows.map(row => `| ${row.map(markdownText).join(' | ')} |`)
  return lines.toSpliced(1, 0, `|${rows[0]!.map((_, i) => (i < nameColumns ? ' --- ' : ' ---: ')).join('|')}|`)
}

const LATEX: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  '[': '{[}',
  '*': '{*}',
  '±': '$\\pm$',
  '→': '$\\rightarrow$',
  Δ: '$\\Delta$',
  κ: '$\\kappa$',
  α: '$\\alpha$',
}

function asLatex({ rows, nameColumns }: Table): string[] {
  const escaped = (cell: string | number) =>
    oneLine(cell).replace(/[\\~^<>|[*±→Δκα&%$#_{}]/g, char => LATEX[char] ?? `\\${char}`)
  const [header, ...body] = rows.map(row => `${row.map(escaped).join(' & ')} \\\\`)
  const columns = rows[0]!.map((_, i) => (i < nameColumns ? 'l' : 'r')).join('')
  return [`\\begin{tabular}{${columns}}`, '\\hline', header!, '\\hline', ...body, '\\hline', '\\end{tabular}']
}

/** One line of CSV, without its line break. Text that a spreadsheet would run as a formula gets an apostrophe first. */
export const csvRow = (cells: readonly (string | number)[]) =>
  cells
    .map(cell =>
      typeof cell === 'number'
        ? cell
        : `"${cell.replace(/^(?=\s*[=+\-@＝＋－＠]|[\t\r])/, "'").replaceAll('"', '""')}"`,
    )
    .join(',')

/** A figure with a sign is no formula, and with an apostrophe it would be no number either. */
const asCsv = ({ rows, nameColumns }: Table) =>
  rows.map(row =>
    csvRow(row.map((cell, i) => (i >= nameColumns && /^[+-]\d+\.\d+$/.test(String(cell)) ? Number(cell) : cell))),
  )

export function formatTable(table: Table, format: TableFormat): string {
  const lines = { text: asText, markdown: asMarkdown, latex: asLatex, csv: asCsv }[format](table)
  return `${lines.join('\n')}\n`
}
