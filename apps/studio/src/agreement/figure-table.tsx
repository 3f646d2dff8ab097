import { Table, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { decimal, type Figure, type Figures, type Measure } from '#metrics'
import { useFormat } from '../i18n/format.ts'
import classes from './agreement.module.css'
import { useTerms } from './strings.ts'

function FigureValue({ figure }: { figure: Figure | undefined }) {
  const terms = useTerms()
  if (!figure) return null
  const { value, interval, reason } = figure
  if (value === null)
    return (
      <Text span size="sm" c="dimmed" title={terms.reason[reason!]}>
        {terms.undefined}
      </Text>
    )
  return (
    <>
      {decimal(value)}
      {interval && <span className={classes.interval}>{`[${decimal(interval.low)}, ${decimal(interval.high)}]`}</span>}
    </>
  )
}

export interface FigureRow {
  readonly key: string
  readonly name: ReactNode
  readonly figures: Figures
  readonly chosen?: boolean
}

export function FigureTable({
  heading,
  rows,
  measures,
}: {
  heading: string
  rows: readonly FigureRow[]
  measures: readonly Measure[]
}) {
  const terms = useTerms()
  const format = useFormat()
  const shown = measures.filter(measure => rows.some(row => row.figures[measure]))
  return (
    <Table verticalSpacing={6}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>{heading}</Table.Th>
          {[...shown.map(measure => terms.measure[measure]), terms.heading.items, terms.heading.marks].map(name => (
            <Table.Th key={name} ta="end">
              {name}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map(({ key, name, figures, chosen }) => (
          <Table.Tr key={key} className={chosen ? classes.chosen : undefined}>
            <Table.Td>{name}</Table.Td>
            {shown.map(measure => (
              <Table.Td
                key={measure}
                className={classes.number}
                fw={measure === 'cohen' || measure === 'f1' ? 620 : undefined}
              >
                <FigureValue figure={figures[measure]} />
              </Table.Td>
            ))}
            <Table.Td className={classes.number}>{format.number(figures.cohen!.items)}</Table.Td>
            <Table.Td className={classes.number}>{format.number(figures.f1!.items)}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  )
}
