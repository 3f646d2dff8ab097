import { Table } from '@mantine/core'
import type { ReactNode } from 'react'
import { type Table as Cells, formatTable } from '#metrics'
import { useFormat } from '../i18n/format.ts'
import { Caption } from './caption.tsx'
import { DownloadMenu } from './download.tsx'

/** Offers a table as CSV and LaTeX, for one that is drawn in some other way than by `DataTable`. */
export function TableDownload({ name, table }: { name: string; table(): Cells }) {
  return (
    <DownloadMenu
      name={name}
      files={[
        { label: 'CSV', extension: 'csv', make: () => formatTable(table(), 'csv') },
        { label: 'LaTeX', extension: 'tex', make: () => formatTable(table(), 'latex') },
      ]}
    />
  )
}

export interface Column<Row> {
  readonly title: string
  /** What the files hold. A column without it, such as one of buttons, is only on the page. */
  value?(row: Row): string | number
  /** What the page shows, if not the value. */
  cell?(row: Row): ReactNode
}

interface Props<Row> {
  /** Heads the table and names its files. */
  title: string
  /** Such as the rule by which it counts. */
  note?: ReactNode
  columns: readonly Column<Row>[]
  rows: readonly Row[]
  /** How many columns at the left hold names. The others hold figures, and are aligned right. */
  nameColumns?: number
  /** Above this height the rows scroll. */
  maxHeight?: number
}

/** A table that can be downloaded as CSV and LaTeX. */
export function DataTable<Row>({ title, note, columns, rows, nameColumns = 1, maxHeight }: Props<Row>) {
  const format = useFormat()
  const filed = columns.filter(column => column.value)
  const table = () => ({
    rows: [filed.map(column => column.title), ...rows.map(row => filed.map(column => column.value!(row)))],
    nameColumns: columns.slice(0, nameColumns).filter(column => column.value).length,
  })
  const alignmentOf = (column: number) => (column < nameColumns ? undefined : 'end')
  const shown = (value: string | number | undefined) => (typeof value === 'number' ? format.number(value) : value)
  return (
    <div>
      <Caption title={title} note={note}>
        <TableDownload name={title} table={table} />
      </Caption>
      <Table.ScrollContainer
        type="native"
        minWidth={0}
        maxHeight={maxHeight}
        tabIndex={0}
        role="group"
        aria-label={title}
      >
        <Table verticalSpacing={6} stickyHeader={maxHeight !== undefined} aria-label={title}>
          <Table.Thead>
            <Table.Tr>
              {columns.map((column, i) => (
                <Table.Th key={String(i)} ta={alignmentOf(i)}>
                  {column.title}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.map((row, n) => (
              <Table.Tr key={String(n)}>
                {columns.map((column, i) => (
                  <Table.Td key={String(i)} ta={alignmentOf(i)}>
                    {column.cell ? column.cell(row) : shown(column.value?.(row))}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
    </div>
  )
}
