import { Group, Text } from '@mantine/core'
import { compareRuns, f1, type Layer, precision, recall, summarizeRuns } from '#metrics'
import { useText as useTrainingText } from '../training/strings.ts'
import { ChartFrame } from '../ui/chart-frame.tsx'
import { type Column, DataTable } from '../ui/data-table.tsx'
import { type Measure, measured, points, pText, spreadText } from './figures.ts'
import type { NamedSystem } from './names.ts'
import { ScoreBars } from './score-bars.tsx'
import { useText } from './strings.ts'
import { LayerPicker, SystemPicker, TaskPicker, type View } from './view.tsx'

/** The systems side by side: the table that a paper's results section opens with. */
export function Results({ view }: { view: View }) {
  const t = useText()
  const training = useTrainingText()
  const { experiment, systems, system: baseline, layers, layer, task } = view
  const folds = experiment.sizes.length
  const spreadOf = (system: NamedSystem, measure: Measure, of = layer) =>
    summarizeRuns(measured(system, of, task, measure), folds)
  const against = (system: NamedSystem) =>
    system === baseline
      ? null
      : compareRuns(measured(system, layer, task, f1), measured(baseline, layer, task, f1), folds)

  function figure(title: string, measure: Measure, of: Layer = layer): Column<NamedSystem> {
    const best = Math.max(...systems.map(system => spreadOf(system, measure, of)?.mean ?? 0))
    const value = (system: NamedSystem) => spreadText(spreadOf(system, measure, of))
    const isBest = (system: NamedSystem) => systems.length > 1 && spreadOf(system, measure, of)?.mean === best
    return {
      title,
      value,
      cell: system => (
        <Text span inherit fw={isBest(system) ? 650 : undefined} style={{ whiteSpace: 'nowrap' }}>
          {value(system)}
        </Text>
      ),
    }
  }
  const names: Column<NamedSystem> = { title: t('system'), value: system => system.title }
  const comparison: Column<NamedSystem>[] = [
    { title: t('difference'), value: system => points(against(system)?.difference).replace(/^\d/, '+$&') },
    { title: 'p', value: system => pText(against(system)?.p) },
  ]
  const over = t(folds > 1 ? 'overFolds' : 'overSeeds')
  const bars = systems.flatMap(system => {
    const spread = spreadOf(system, f1)
    return spread ? { name: system.title, color: system.color, spread } : []
  })
  const chartTitle = t('chart', { layer: training(layer) })
  return (
    <>
      <Group>
        <LayerPicker view={view} />
        <TaskPicker view={view} />
        <SystemPicker view={view} label={t('baseline')} />
      </Group>
      <DataTable
        title={`${training(layer)} · ${t(task)}`}
        note={[view.ruleOf(task), over, systems.length > 1 ? t('testText', { name: baseline.title }) : ''].join(' ')}
        rows={systems}
        columns={[
          names,
          figure(training('precision'), precision),
          figure(training('recall'), recall),
          figure('F1', f1),
          ...(systems.length > 1 ? comparison : []),
          { title: 'n', value: system => spreadOf(system, f1)?.count ?? 0 },
        ]}
      />
      {layers.length > 1 && (
        <DataTable
          title={`${t('byLayer')} · ${t(task)}`}
          note={over}
          rows={systems}
          columns={[names, ...layers.map(each => figure(training(each), f1, each))]}
        />
      )}
      <ChartFrame title={chartTitle} note={t('chartText')}>
        <ScoreBars label={chartTitle} bars={bars} />
      </ChartFrame>
    </>
  )
}
