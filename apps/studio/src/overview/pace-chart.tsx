import '@mantine/charts/styles.css'
import { BarChart } from '@mantine/charts'
import type { Dashboard } from '#api'
import { useFormat } from '../i18n/format.ts'
import { useText } from './strings.ts'

export default function PaceChart({ days }: Pick<Dashboard, 'days'>) {
  const t = useText()
  const format = useFormat()
  return (
    <BarChart
      h={150}
      data={days.map(({ start, finished }) => ({ day: format.day(start), finished }))}
      dataKey="day"
      series={[{ name: 'finished', label: t('finished'), color: 'brand.5' }]}
      xAxisProps={{ minTickGap: 32 }}
      yAxisProps={{ width: 36, allowDecimals: false, tickCount: 3, interval: 0 }}
      barChartProps={{ margin: { top: 8 } }}
    />
  )
}
