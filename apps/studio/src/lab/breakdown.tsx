import { Group, Text } from '@mantine/core'
import { useState } from 'react'
import type { Outputs } from '#api'
import { labelName } from '#core'
import {
  type Analysis,
  CASE_WORDING,
  type Case,
  DIMENSIONS,
  type Dimension,
  emptyTally,
  f1,
  meanOf,
  precision,
  recall,
  type Tally,
} from '#metrics'
import { useLanguage } from '../i18n/language.ts'
import { useText as useTrainingText } from '../training/strings.ts'
import { ChartFrame } from '../ui/chart-frame.tsx'
import { DataTable } from '../ui/data-table.tsx'
import { Loaded } from '../ui/page.tsx'
import { type Measure, points } from './figures.ts'
import { ScoreBars } from './score-bars.tsx'
import { useText } from './strings.ts'
import { LayerPicker, Picker, SeedPicker, SystemPicker, TaskPicker, useAnalysis, type View } from './view.tsx'

interface Row {
  readonly name: string
  /** One tally, or those that it is the mean of. */
  talliesIn(analysis: Analysis): Tally[]
  readonly isMean?: true
}

const mostBars = 20

const goldIn = ({ hits, missed }: Tally) => hits + missed

function Tables({ view, by, report }: { view: View; by: Dimension; report: Outputs['lab']['analysis'] }) {
  const t = useText()
  const training = useTrainingText()
  const language = useLanguage()
  const { layer, system } = view
  const task = by === 'label' ? 'classification' : view.task
  const analysed = view.systems.flatMap(each => {
    const analysis = report.systems.find(({ id }) => id === each.id)?.analysis
    return analysis ? { ...each, analysis } : []
  })
  const own = analysed.find(({ id }) => id === system.id)?.analysis
  if (!own || (by === 'source' && report.field === null))
    return (
      <Text size="sm" c="dimmed">
        {t(own ? 'noSources' : 'noScores')}
      </Text>
    )

  const slicesOf = ({ slices }: Analysis) => slices[by].filter(slice => slice[task][layer])
  const nameOf = (name: string) =>
    by === 'label'
      ? labelName(report.schema, name)
      : by === 'case'
        ? CASE_WORDING[name as Case].name[language]
        : name || t('noValue')
  const names = new Set([own, ...analysed.map(each => each.analysis)].flatMap(slicesOf).map(slice => slice.name))
  const slices = Array.from(
    names,
    (name): Row => ({
      name: nameOf(name),
      talliesIn: ({ slices }) => [slices[by].find(slice => slice.name === name)?.[task][layer] ?? emptyTally],
    }),
  )
  const macro: Row = {
    name: t('macro'),
    talliesIn: analysis =>
      slicesOf(analysis)
        .map(slice => slice[task][layer]!)
        .filter(goldIn),
    isMean: true,
  }
  const overall: Row = { name: t('micro'), talliesIn: ({ overall }) => [overall[task][layer] ?? emptyTally] }
  const rows = [...slices, overall, ...(by === 'label' ? [macro] : [])]
  // A label that is never predicted has no precision, and leaving it out would flatter the mean.
  const score = (row: Row, analysis: Analysis, measure: Measure) =>
    meanOf(row.talliesIn(analysis).map(tally => measure(tally) ?? (row.isMean ? 0 : null)))
  const count = (row: Row, of: (tally: Tally) => number) => (row.isMean ? '' : of(row.talliesIn(own)[0]!))

  const cut = by === 'source' ? report.field! : t(by)
  const rules = {
    label: [t('labelText')],
    length: [t('lengthText')],
    source: [],
    case: Object.entries(CASE_WORDING).flatMap(([name, { rule }]) => (rule && names.has(name) ? rule[language] : [])),
  }
  const subject = `${training(layer)} · ${t(task)} · ${cut}`
  const largest = new Set(
    slices.toSorted((a, b) => goldIn(b.talliesIn(own)[0]!) - goldIn(a.talliesIn(own)[0]!)).slice(0, mostBars),
  )
  const bars = slices.flatMap(row => {
    const mean = score(row, own, f1)
    return mean !== null && largest.has(row)
      ? { name: row.name, color: system.color, spread: { mean, deviation: null, count: 1 } }
      : []
  })
  const chartTitle = `${system.title} · ${t('chart', { layer: training(layer) })} · ${cut}`
  return (
    <>
      <DataTable
        title={`${system.title} · ${subject}`}
        note={[view.ruleOf(task), ...rules[by], t('addedUp')].join(' ')}
        rows={rows}
        maxHeight={560}
        columns={[
          { title: cut, value: row => row.name },
          { title: training('precision'), value: row => points(score(row, own, precision)) },
          { title: training('recall'), value: row => points(score(row, own, recall)) },
          { title: 'F1', value: row => points(score(row, own, f1)) },
          { title: t('gold'), value: row => count(row, goldIn) },
          { title: t('predicted'), value: row => count(row, ({ hits, spurious }) => hits + spurious) },
        ]}
      />
      {analysed.length > 1 && (
        <DataTable
          title={`${t('sideBySide')} · ${subject}`}
          rows={rows}
          maxHeight={560}
          columns={[
            { title: cut, value: row => row.name },
            ...analysed.map(({ title, analysis }) => ({
              title,
              value: (row: Row) => points(score(row, analysis, f1)),
            })),
          ]}
        />
      )}
      <ChartFrame title={chartTitle} note={slices.length > mostBars && t('largest', { count: mostBars })}>
        <ScoreBars label={chartTitle} bars={bars} />
      </ChartFrame>
    </>
  )
}

export function Breakdown({ view }: { view: View }) {
  const t = useText()
  const [by, setBy] = useState<Dimension>('label')
  const report = useAnalysis(view)
  const { fields = [], field } = report.data ?? {}
  return (
    <>
      <Group>
        <Picker<Dimension>
          label={t('by')}
          w={140}
          value={by}
          options={DIMENSIONS.map(each => [each, t(each)])}
          onChange={setBy}
        />
        {by === 'source' && field && (
          <Picker
            label={t('field')}
            value={field}
            options={fields.map(each => [each, each])}
            onChange={field => view.choose({ field })}
          />
        )}
        <LayerPicker view={view} />
        {by !== 'label' && <TaskPicker view={view} />}
        <SystemPicker view={view} label={t('system')} />
        <SeedPicker view={view} />
      </Group>
      <Loaded query={report}>{loaded => <Tables view={view} by={by} report={loaded} />}</Loaded>
    </>
  )
}
