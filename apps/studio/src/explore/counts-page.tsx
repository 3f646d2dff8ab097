import { Paper, Stack, Text } from '@mantine/core'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import type { Breakdown, LabelCounts } from '#api'
import { findLabel, labelName } from '#core'
import { orpc } from '../api/client.ts'
import { useSchema } from '../api/project.ts'
import { DataTable } from '../ui/data-table.tsx'
import { labelColor, labelPalette } from '../ui/label-color.ts'
import { LabelSelect } from '../ui/label-select.tsx'
import { Loaded, Page } from '../ui/page.tsx'
import { type BarSeries, Bars } from './bars.tsx'
import { FrequentTable } from './frequent.tsx'
import { NothingToCount, ScopeBar, useAxes, useGroups, useParameters, useScope } from './scope.tsx'
import { useText } from './strings.ts'

const chartedTypes = 8

interface CountsProps {
  field: string
  all: LabelCounts
  rows: readonly { name: string; figures: LabelCounts }[]
  note?: ReactNode
  lying?: boolean
}

/** A chart of the events, or in a project without any the entities, and a table of every label. */
function CountsBy({ field, all, rows, ...chart }: CountsProps) {
  const t = useText()
  const schema = useSchema()
  const labels = Object.keys(all.labels).sort((a, b) => all.labels[b]! - all.labels[a]!)
  const ofKind = (kind: string) => labels.filter(id => findLabel(schema, id)?.kind === kind)
  const [events, entities] = [ofKind('event'), ofKind('entity')]
  const types = events.length > 0 ? events : entities
  const sumOf = (ids: readonly string[]) => (counts: LabelCounts) =>
    ids.reduce((sum, id) => sum + (counts.labels[id] ?? 0), 0)
  const own = types.slice(0, chartedTypes).map(id => labelColor(schema, id))
  // In a large schema, the labels' own colours repeat.
  const colors = new Set(own).size === own.length ? own : labelPalette
  const series = types.slice(0, chartedTypes).map(
    (id, i): BarSeries<LabelCounts> => ({
      label: labelName(schema, id),
      color: colors[i]!,
      value: sumOf([id]),
    }),
  )
  if (types.length > chartedTypes)
    series.push({ label: t('otherTypes'), color: 'gray.5', value: sumOf(types.slice(chartedTypes)) })
  return (
    <Paper withBorder p="lg">
      <Stack gap="lg">
        <Bars
          title={t(events.length > 0 ? 'eventsBy' : 'entitiesBy', { field })}
          rows={rows}
          series={series}
          {...chart}
        />
        <DataTable
          title={t('labelsBy', { field })}
          rows={rows}
          maxHeight={320}
          columns={[
            {
              title: field,
              value: row => row.name,
              cell: row => (
                <Text inherit miw={90}>
                  {row.name}
                </Text>
              ),
            },
            { title: t('documents'), value: row => row.figures.documents },
            ...[...events, ...entities, ...ofKind('relation')].map(id => ({
              title: labelName(schema, id),
              value: (row: (typeof rows)[number]) => row.figures.labels[id] ?? 0,
            })),
          ]}
        />
      </Stack>
    </Paper>
  )
}

function Breakdowns({
  counts,
  field,
  dateField,
}: {
  counts: Breakdown<LabelCounts>
  field?: string
  dateField?: string
}) {
  const t = useText()
  const groups = useGroups(counts)
  const { all, periods, undated } = counts
  return (
    <>
      {field && groups.length > 0 && <CountsBy field={field} all={all} rows={groups} lying />}
      {dateField && periods.length > 0 ? (
        <CountsBy
          field={dateField}
          all={all}
          rows={periods.map(({ period, figures }) => ({ name: period, figures }))}
          note={undated > 0 && t('undated', { count: undated })}
        />
      ) : (
        <Text size="sm" c="dimmed">
          {t('noDates')}
        </Text>
      )}
    </>
  )
}

export function CountsPage() {
  const t = useText()
  const schema = useSchema()
  const scope = useScope()
  const [{ event }, set] = useParameters()
  const { axes, controls, isReady } = useAxes()
  const query = useQuery(
    orpc.explore.counts.queryOptions({
      input: { ...scope, ...axes, event },
      enabled: isReady,
      placeholderData: keepPreviousData,
    }),
  )
  const eventFilter = (
    <LabelSelect
      schema={schema}
      kinds={['event']}
      size="xs"
      w={260}
      mb="sm"
      aria-label={t('inEvent')}
      placeholder={t('anyEvent')}
      clearable
      clearButtonProps={{ 'aria-label': t('anyEvent') }}
      value={event ?? null}
      onChange={chosen => set({ event: chosen ?? undefined })}
    />
  )
  return (
    <Page title={t('countsTitle')} text={t('countsText')}>
      <ScopeBar scope={scope}>{controls}</ScopeBar>
      <Loaded query={query}>
        {({ frequent, counts, predicted }) =>
          frequent.length === 0 ? (
            <NothingToCount text={t('emptyText')} />
          ) : (
            <>
              <Text size="sm" c="dimmed">
                {t('basis', { annotated: counts.all.documents - predicted, predicted })}
              </Text>
              {(['event', 'role', 'entity'] as const).map(kind => {
                const rows = frequent.filter(({ label }) => findLabel(schema, label)?.kind === kind)
                if (rows.length === 0 && !(kind === 'role' && event)) return null
                return (
                  <Paper key={kind} withBorder p="lg" aria-busy={query.isPlaceholderData}>
                    {kind === 'role' && eventFilter}
                    <FrequentTable kind={kind} rows={rows} scope={scope} event={event} />
                  </Paper>
                )
              })}
              <Breakdowns counts={counts} {...axes} />
            </>
          )
        }
      </Loaded>
    </Page>
  )
}
