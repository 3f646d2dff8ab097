import { LineChart } from '@mantine/charts'
import type { LossPoint } from '#api'
import { ChartFrame } from '../ui/chart-frame.tsx'
import { useText } from './strings.ts'

export interface Curve {
  readonly label: string
  readonly color: string
  readonly losses: readonly LossPoint[]
}

export default function LossChart({ curves, height = 170 }: { curves: readonly Curve[]; height?: number }) {
  const t = useText()
  const series = curves.map(({ label, color }, i) => ({ name: `curve${i}`, label, color }))
  const points = new Map<number, Record<string, number>>()
  for (const [i, { losses }] of curves.entries())
    for (const { step, loss } of losses) points.set(step, { ...points.get(step), step, [series[i]!.name]: loss })
  return (
    <ChartFrame title={t('loss')} note={t('lossText')} legend={curves.length > 1 ? series : undefined}>
      <LineChart
        h={height}
        data={[...points.values()].sort((a, b) => a.step! - b.step!)}
        dataKey="step"
        series={series}
        curveType="linear"
        withDots={false}
        valueFormatter={value => String(Number(value.toPrecision(3)))}
        xAxisProps={{ type: 'number', domain: [0, 'dataMax'], allowDecimals: false }}
        yAxisProps={{ width: 44, interval: 0 }}
        lineChartProps={{ margin: { top: 8 } }}
        tooltipProps={{ labelFormatter: step => t('step', { step: Number(step) }) }}
      />
    </ChartFrame>
  )
}
