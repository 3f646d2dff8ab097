import { Box, Group, SegmentedControl, Text, Title } from '@mantine/core'
import { type CSSProperties, type ReactNode, useState } from 'react'
import { type LabelId, labelName } from '#core'
import { type DisagreementFilter, decimal, figureText, type LayerAgreement } from '#metrics'
import { useSchema } from '../api/project.ts'
import { useFormat } from '../i18n/format.ts'
import { useLanguage } from '../i18n/language.ts'
import { LabelChip } from '../ui/label-chip.tsx'
import { useCommonText } from '../ui/strings.ts'
import classes from './agreement.module.css'
import { useTerms, useText } from './strings.ts'

interface Props {
  layer: LayerAgreement
  onOpen(filter: DisagreementFilter): void
}

/** `heat` runs from 0 to 1. */
function Cell({
  name,
  heat,
  color,
  onClick,
  children,
}: {
  name: string
  heat: number
  color: string
  onClick(): void
  children: ReactNode
}) {
  const style = { '--heat': Math.max(0, heat), '--tint': `var(--mantine-color-${color}-6)` } as CSSProperties
  return (
    <button type="button" className={classes.cell} style={style} title={name} aria-label={name} onClick={onClick}>
      {children}
    </button>
  )
}

export function HeatMap({ layer, onOpen }: Props) {
  const t = useText()
  const common = useCommonText()
  const terms = useTerms()
  const language = useLanguage()
  const [measure, setMeasure] = useState<'cohen' | 'f1'>('cohen')
  const [columns = [], rows = []] = [0, 1].map(side =>
    [...new Set(layer.pairs.map(pair => pair.annotators[side]!))].sort(),
  )
  const pairs = new Map(layer.pairs.map(pair => [JSON.stringify(pair.annotators), pair]))

  function cellFor(first: string, second: string) {
    const pair = pairs.get(JSON.stringify([first, second]))
    if (!pair) return null
    const figure = pair.figures[measure]!
    const name = t('pairCell', {
      first,
      second,
      value: figureText(figure, language),
      documents: common('documents', { count: pair.documents }),
    })
    return (
      <Cell name={name} heat={figure.value ?? 0} color="teal" onClick={() => onOpen({ annotators: pair.annotators })}>
        {figure.value === null ? terms.undefined : decimal(figure.value)}
      </Cell>
    )
  }
  return (
    <Box miw={0}>
      <Group gap="sm" mb="xs">
        <Title order={3}>{t('pairs')}</Title>
        <SegmentedControl
          size="xs"
          aria-label={t('measure')}
          value={measure}
          onChange={setMeasure}
          data={(['cohen', 'f1'] as const).map(value => ({ value, label: terms.measure[value] }))}
        />
      </Group>
      <Box style={{ overflowX: 'auto' }}>
        <table className={classes.matrix} aria-label={t('pairs')}>
          <thead>
            <tr>
              <td />
              {columns.map(name => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(second => (
              <tr key={second}>
                <th scope="row">{second}</th>
                {columns.map(first => (
                  <td key={first}>{cellFor(first, second)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Box>
    </Box>
  )
}

/** Neither annotator of a pair is the reference, so each two labels share one cell, below the diagonal. */
export function ConfusionMatrix({ layer, onOpen }: Props) {
  const t = useText()
  const format = useFormat()
  const schema = useSchema()
  const labels = layer.labels.map(each => each.label)
  const cells = new Map(
    layer.confusion.flatMap(cell =>
      [
        [cell.first, cell.second],
        [cell.second, cell.first],
      ].map(key => [JSON.stringify(key), cell] as const),
    ),
  )
  const at = (row: LabelId, column: LabelId | null) => cells.get(JSON.stringify([row, column]))
  const most = layer.confusion.reduce((largest, cell) => Math.max(largest, cell.disagreed), 1)
  // With many labels most columns would be empty.
  const columns = labels.filter((column, i) => labels.slice(i).some(row => at(row, column)?.disagreed))

  function cellFor(row: LabelId, column: LabelId | null) {
    const count = at(row, column)?.disagreed
    if (!count || (column && labels.indexOf(column) > labels.indexOf(row))) return null
    const name = t('confusionCell', {
      first: labelName(schema, row),
      second: column ? labelName(schema, column) : t('unmarked'),
      count,
    })
    return (
      <Cell name={name} heat={count / most} color="orange" onClick={() => onOpen({ cell: [row, column] })}>
        {format.number(count)}
      </Cell>
    )
  }
  return (
    <Box miw={0} flex="1 1 auto" maw="100%">
      <Title order={3}>{t('confusion')}</Title>
      <Text size="xs" c="dimmed" mb="xs" maw={520}>
        {t('confusionText')} {t('sameLabelText')}
      </Text>
      <Box style={{ overflow: 'auto' }} mah={560}>
        <table className={classes.matrix} aria-label={t('confusion')}>
          <thead>
            <tr>
              <td />
              <th scope="col">{t('agreed')}</th>
              <th scope="col">{t('unmarked')}</th>
              {columns.map(label => (
                <th key={label} scope="col">
                  <LabelChip schema={schema} id={label} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {labels.map(row => (
              <tr key={row}>
                <th scope="row">
                  <LabelChip schema={schema} id={row} />
                </th>
                <td>{format.number(at(row, row)?.agreed ?? 0)}</td>
                {[null, ...columns].map(column => (
                  <td key={column}>{cellFor(row, column)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Box>
    </Box>
  )
}
