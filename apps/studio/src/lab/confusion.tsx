import { Box, Group, Text } from '@mantine/core'
import { type LabelId, labelName, type Schema } from '#core'
import { type Analysis, columnsWide, type ErrorFilter, type Layer } from '#metrics'
import { ChartFrame } from '../ui/chart-frame.tsx'
import { TableDownload } from '../ui/data-table.tsx'
import { useText } from './strings.ts'

export type Cell = NonNullable<ErrorFilter['cell']>

interface Props {
  title: string
  schema: Schema
  cells: NonNullable<Analysis['confusion'][Layer]>
  onChoose(cell: Cell): void
}

const mostLabels = 24
const longestName = 24
const titleRoom = 22
const [cellWidth, cellHeight, columnWidth] = [42, 28, 6.6]

export function ConfusionMatrix({ title, schema, cells, onChoose }: Props) {
  const t = useText()
  const counts = new Map(cells.map(({ gold, predicted, count }) => [`${gold}\0${predicted}`, count]))
  const countAt = (...[gold, predicted]: Cell) => counts.get(`${gold}\0${predicted}`) ?? 0
  const totals = new Map<LabelId | null, number>()
  for (const { gold, predicted, count } of cells) {
    totals.set(gold, (totals.get(gold) ?? 0) + count)
    totals.set(predicted, totals.get(predicted) ?? 0)
  }
  const labels = [...totals.keys()].filter(label => label !== null).sort((a, b) => totals.get(b)! - totals.get(a)!)
  const nameOf = (label: LabelId | null) => (label === null ? t('none') : labelName(schema, label))
  const all = [...labels, null]
  const table = () => ({
    rows: [
      [`${t('gold')} / ${t('predicted')}`, ...all.map(nameOf)],
      ...all.map(gold => [nameOf(gold), ...all.map(predicted => countAt(gold, predicted))]),
    ],
    nameColumns: 1,
  })

  const shown = [...labels.slice(0, mostLabels), null]
  const captions = shown.map(label => {
    const characters = [...nameOf(label)]
    return characters.length > longestName ? `${characters.slice(0, longestName).join('')}…` : characters.join('')
  })
  const room = columnWidth * Math.max(...captions.map(columnsWide)) + 12
  const [left, top] = [room + titleRoom, room * Math.SQRT1_2 + 12]
  const [right, bottom] = [left + shown.length * cellWidth, top + shown.length * cellHeight]

  function square(gold: LabelId | null, predicted: LabelId | null, row: number, column: number) {
    const count = countAt(gold, predicted)
    const isHit = gold === predicted
    const fill = count === 0 ? 'currentColor' : `var(--mantine-color-${isHit ? 'teal' : 'orange'}-6)`
    const drawn = (
      <g key={column} transform={`translate(${left + column * cellWidth} ${top + row * cellHeight})`}>
        <rect
          width={cellWidth - 2}
          height={cellHeight - 2}
          rx={3}
          fill={fill}
          fillOpacity={count === 0 ? 0.03 : 0.1 + (0.5 * count) / totals.get(gold)!}
        />
        <text x={cellWidth / 2 - 1} y={17} textAnchor="middle">
          {count || ''}
        </text>
      </g>
    )
    if (count === 0 || isHit) return drawn
    const name = `${t('cell', { gold: nameOf(gold), predicted: nameOf(predicted) })}: ${count}`
    const choose = () => onChoose([gold, predicted])
    return (
      // biome-ignore lint/a11y/useSemanticElements: SVG has no button element.
      <g
        key={column}
        role="button"
        tabIndex={0}
        cursor="pointer"
        onClick={choose}
        onKeyDown={event => event.key === 'Enter' && choose()}
      >
        <title>{name}</title>
        {drawn}
      </g>
    )
  }
  return (
    <div>
      <ChartFrame
        title={title}
        note={[t('confusionText'), labels.length > mostLabels ? t('commonest', { count: mostLabels }) : ''].join(' ')}
      >
        <Box style={{ overflowX: 'auto' }}>
          <svg width={right + top} height={bottom + titleRoom} fontSize={12} fill="currentColor" aria-label={title}>
            <g textAnchor="middle" fontWeight={600}>
              <text transform={`translate(12 ${(top + bottom) / 2}) rotate(-90)`}>{t('gold')}</text>
              <text x={(left + right) / 2} y={bottom + 16}>
                {t('predicted')}
              </text>
            </g>
            {shown.map((gold, row) => (
              <g key={String(row)}>
                <text transform={`translate(${left + (row + 0.4) * cellWidth} ${top - 6}) rotate(-45)`}>
                  {captions[row]}
                </text>
                <text x={left - 8} y={top + row * cellHeight + 17} textAnchor="end">
                  {captions[row]}
                </text>
                {shown.map((predicted, column) => square(gold, predicted, row, column))}
              </g>
            ))}
          </svg>
        </Box>
      </ChartFrame>
      <Group gap={4} justify="flex-end">
        <Text size="xs" c="dimmed">
          {t('asTable')}
        </Text>
        <TableDownload name={`${title} · ${t('asTable')}`} table={table} />
      </Group>
    </div>
  )
}
