import { LineChart } from '@mantine/charts'
import { SimpleGrid, Stack } from '@mantine/core'
import { IconChartLine } from '@tabler/icons-react'
import type { LearningReport } from '#api'
import { ChartFrame } from '../ui/chart-frame.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { Figure } from '../ui/page.tsx'
import { useText } from './strings.ts'

const points = (share: number) => (100 * share).toFixed(1)

function Outlook({ outlook }: Pick<LearningReport, 'outlook'>) {
  const t = useText()
  if (outlook.is === 'tooEarly') return <Figure label={t('outlook')} value={t('tooEarly')} note={t('tooEarlyNote')} />
  const { gain, interval } = outlook
  return (
    <Figure
      label={t('outlook')}
      value={t('gain', { gain: points(gain) })}
      note={t('gainNote', { low: points(interval.low), high: points(interval.high) })}
    />
  )
}

export function Curve({ curve, outlook }: Pick<LearningReport, 'curve' | 'outlook'>) {
  const t = useText()
  const last = curve.at(-1)
  if (!last) return <EmptyState icon={IconChartLine} title={t('noCurve')} text={t('noCurveText')} />
  const count = last.heldOutDocuments
  const limit = { color: 'brand.3', strokeDasharray: '4 4' }
  return (
    <Stack gap="lg">
      <SimpleGrid cols={2}>
        <Figure
          label={t('now')}
          value={points(last.f1)}
          note={
            last.interval
              ? t('testedBetween', { low: points(last.interval.low), high: points(last.interval.high), count })
              : t('testedOn', { count })
          }
        />
        <Outlook outlook={outlook} />
      </SimpleGrid>
      <ChartFrame title={t('curve')} note={t('curveNote')}>
        <LineChart
          h={280}
          data={curve.map(({ documents, f1, interval }) => ({ documents, f1, ...interval }))}
          dataKey="documents"
          series={[
            { name: 'high', label: t('high'), ...limit },
            { name: 'f1', label: t('f1'), color: 'brand.5' },
            { name: 'low', label: t('low'), ...limit },
          ]}
          lineProps={({ name }) => (name === 'f1' || curve.length === 1 ? {} : { dot: false, strokeWidth: 1.5 })}
          curveType="linear"
          strokeDasharray={0}
          valueFormatter={points}
          xAxisLabel={t('learnedFrom')}
          xAxisProps={{ type: 'number', domain: [0, 'auto'], allowDecimals: false }}
          yAxisProps={{
            width: 44,
            domain: [0, 1],
            ticks: [0, 0.25, 0.5, 0.75, 1],
            tickFormatter: f1 => String(100 * f1),
          }}
          lineChartProps={{ margin: { top: 8, right: 16, bottom: 30 } }}
          tooltipProps={{ labelFormatter: documents => t('learnedFromCount', { count: Number(documents) }) }}
        />
      </ChartFrame>
    </Stack>
  )
}
