import { BarChart } from '@mantine/charts'
import type { ReactNode } from 'react'
import { useFormat } from '../i18n/format.ts'
import { ChartFrame } from '../ui/chart-frame.tsx'
import { shortened, textWidth } from './text-width.ts'

export interface BarSeries<Figures> {
  readonly label: string
  readonly color: string
  value(figures: Figures): number
}

interface Props<Figures> {
  title: string
  note?: ReactNode
  rows: readonly { readonly name: string; readonly figures: Figures }[]
  series: readonly BarSeries<Figures>[]
  /** Bars that lie down leave room for long names. */
  lying?: boolean
}

const longestName = 170

/** Stacked bars, one for each row. */
export function Bars<Figures>({ title, note, rows, series, lying }: Props<Figures>) {
  const format = useFormat()
  // The chart reads a dot in a series' name as a path, so users' names cannot be used.
  const numbered = series.map(({ label, color }, i) => ({ name: `s${i}`, label, color }))
  const data = rows.map(({ name, figures }) => ({
    name,
    ...Object.fromEntries(series.map(({ value }, i) => [`s${i}`, value(figures)])),
  }))
  const namesWidth = Math.min(longestName, Math.max(...rows.map(({ name }) => textWidth(name, 12))))
  const nameAxis = {
    width: namesWidth + 24,
    interval: 0,
    tickFormatter: (name: string) => shortened(name, 12, longestName),
  }
  return (
    <ChartFrame title={title} note={note} legend={series.length > 1 ? numbered : []}>
      <BarChart
        h={lying ? 40 + 26 * rows.length : 230}
        data={data}
        dataKey="name"
        type="stacked"
        series={numbered}
        maxBarWidth={56}
        valueFormatter={format.number}
        orientation={lying ? 'vertical' : 'horizontal'}
        gridAxis={lying ? 'y' : 'x'}
        xAxisProps={lying ? { allowDecimals: false } : { minTickGap: 16 }}
        yAxisProps={lying ? nameAxis : { width: 52, allowDecimals: false }}
        barChartProps={{ margin: { top: 8, right: 16 } }}
      />
    </ChartFrame>
  )
}
