import '@mantine/charts/styles.css'
import { LineChart } from '@mantine/charts'
import { Box, Text } from '@mantine/core'
import type { LossPoint } from '#api'
import { useText } from './strings.ts'

export default function LossChart({ losses }: { losses: LossPoint[] }) {
  const t = useText()
  return (
    <Box component="figure" m={0}>
      <Text component="figcaption" size="xs" c="dimmed" mb="xs">
        {t('lossText')}
      </Text>
      <LineChart
        h={170}
        data={losses}
        dataKey="step"
        series={[{ name: 'loss', label: t('loss'), color: 'brand.5' }]}
        curveType="linear"
        withDots={false}
        valueFormatter={value => String(Number(value.toPrecision(3)))}
        xAxisProps={{ type: 'number', domain: [0, 'dataMax'], allowDecimals: false }}
        yAxisProps={{ width: 44, interval: 0 }}
        lineChartProps={{ margin: { top: 8 } }}
        tooltipProps={{ labelFormatter: step => t('step', { step: Number(step) }) }}
      />
    </Box>
  )
}
