import { Table } from '@mantine/core'
import { f1, LAYERS, type LayerTallies, precision, recall } from '#metrics'
import { useFormat } from '../i18n/format.ts'
import { useText } from './strings.ts'

export function ScoreTable({ scores, previous }: { scores: LayerTallies; previous?: LayerTallies | null }) {
  const t = useText()
  const format = useFormat()
  const headings = [t('precision'), t('recall'), 'F1', ...(previous ? [t('previous')] : []), t('support')]
  return (
    <Table>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>{t('what')}</Table.Th>
          {headings.map(heading => (
            <Table.Th key={heading} ta="right">
              {heading}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {LAYERS.map(layer => {
          const tally = scores[layer]
          const before = previous?.[layer]
          if (!tally || f1(tally) === null) return null
          return (
            <Table.Tr key={layer} ta="right">
              <Table.Td ta="left">{t(layer)}</Table.Td>
              <Table.Td>{format.percent(precision(tally))}</Table.Td>
              <Table.Td>{format.percent(recall(tally))}</Table.Td>
              <Table.Td fw={620}>{format.percent(f1(tally))}</Table.Td>
              {previous && <Table.Td>{format.percent(before ? f1(before) : null)}</Table.Td>}
              <Table.Td>{format.number(tally.hits + tally.missed)}</Table.Td>
            </Table.Tr>
          )
        })}
      </Table.Tbody>
    </Table>
  )
}
