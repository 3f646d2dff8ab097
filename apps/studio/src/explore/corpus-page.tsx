import { Paper, SimpleGrid, Text } from '@mantine/core'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import type { Breakdown, CorpusFigures } from '#api'
import { orpc } from '../api/client.ts'
import { useFormat } from '../i18n/format.ts'
import { type Column, DataTable } from '../ui/data-table.tsx'
import { labelPalette } from '../ui/label-color.ts'
import { Figure, Loaded, Page } from '../ui/page.tsx'
import { type BarSeries, Bars } from './bars.tsx'
import { NothingToCount, ScopeBar, useAxes, useGroups, useScope } from './scope.tsx'
import { useText } from './strings.ts'

const kinds = ['entity', 'event', 'argument', 'relation'] as const
const chartedGroups = 8

interface Group {
  readonly name: string
  readonly figures: CorpusFigures
}

const densityOf = ({ labelledCharacters }: CorpusFigures, count: number) =>
  labelledCharacters > 0 ? Math.round((10_000 * count) / labelledCharacters) / 10 : undefined
const totalDensity = (figures: CorpusFigures) =>
  densityOf(
    figures,
    kinds.reduce((sum, kind) => sum + figures.marks[kind], 0),
  ) ?? '–'
const nestedShare = ({ nested, spans }: CorpusFigures) => (spans > 0 ? nested / spans : null)

function Lengths({ all, groups }: { all: CorpusFigures; groups: readonly Group[] }) {
  const t = useText()
  const inBin = (figures: CorpusFigures, bin: number) => figures.lengths[bin] ?? 0
  const bins = all.lengths.map((_, bin) => ({ name: bin ? `${2 ** bin}–${2 ** (bin + 1) - 1}` : '1', figures: bin }))
  const series = groups.slice(0, chartedGroups).map(
    ({ name, figures }, i): BarSeries<number> => ({
      label: name,
      color: labelPalette[i]!,
      value: bin => inBin(figures, bin),
    }),
  )
  const rest = groups.slice(chartedGroups)
  if (rest.length > 0)
    series.push({
      label: t('other'),
      color: 'gray.5',
      value: bin => rest.reduce((sum, { figures }) => sum + inBin(figures, bin), 0),
    })
  if (groups.length === 0) series.push({ label: t('documents'), color: 'brand.5', value: bin => inBin(all, bin) })
  return <Bars title={t('lengths')} rows={bins.slice(all.lengths.findIndex(Boolean))} series={series} />
}

function Summary({ corpus, field, isStale }: { corpus: Breakdown<CorpusFigures>; field?: string; isStale: boolean }) {
  const t = useText()
  const format = useFormat()
  const groups = useGroups(corpus)
  const { all, periods, undated } = corpus
  const rows = [...groups, { name: t('all'), figures: all }]
  const used = kinds.filter(kind => all.marks[kind] > 0)
  const column = (title: string, value: (figures: CorpusFigures) => string | number): Column<Group> => ({
    title,
    value: row => value(row.figures),
  })
  const card = { withBorder: true, p: 'lg', 'aria-busy': isStale }
  return (
    <>
      <Paper {...card}>
        <SimpleGrid cols={{ base: 2, sm: 5 }}>
          <Figure label={t('documents')} value={format.number(all.documents)} />
          <Figure label={t('labelled')} value={format.number(all.labelled)} />
          <Figure label={t('medianLength')} value={format.number(all.medianLength)} />
          <Figure label={t('density')} value={totalDensity(all)} />
          <Figure label={t('nested')} value={format.percent(nestedShare(all))} />
        </SimpleGrid>
      </Paper>
      <Paper {...card}>
        <DataTable
          title={t('summary')}
          note={t('summaryNote')}
          rows={rows}
          columns={[
            { title: field ?? t('corpusTitle'), value: row => row.name },
            ...(['documents', 'labelled', 'characters', 'medianLength', 'longest'] as const).map(name =>
              column(t(name), figures => figures[name]),
            ),
            ...used.map(kind => column(t(kind), figures => figures.marks[kind])),
            column(t('perThousand'), totalDensity),
            column(t('nested'), figures => format.percent(nestedShare(figures))),
          ]}
        />
      </Paper>
      <SimpleGrid cols={{ base: 1, md: used.length > 0 ? 2 : 1 }}>
        <Paper {...card}>
          <Lengths all={all} groups={groups} />
        </Paper>
        {used.length > 0 && (
          <Paper {...card}>
            <Bars<CorpusFigures>
              title={t('density')}
              lying
              rows={rows.filter(row => row.figures.labelled > 0)}
              series={used.map(kind => ({
                label: t(kind),
                color: labelPalette[kinds.indexOf(kind)]!,
                value: figures => densityOf(figures, figures.marks[kind]) ?? 0,
              }))}
            />
          </Paper>
        )}
      </SimpleGrid>
      {periods.length > 0 ? (
        <Paper {...card}>
          <Bars
            title={t('volume')}
            note={undated > 0 && t('undated', { count: undated })}
            rows={periods.map(({ period, figures }) => ({ name: period, figures }))}
            series={[
              { label: t('labelled'), color: 'brand.5', value: figures => figures.labelled },
              { label: t('notLabelled'), color: 'gray.5', value: figures => figures.documents - figures.labelled },
            ]}
          />
        </Paper>
      ) : (
        <Text size="sm" c="dimmed">
          {t('noDates')}
        </Text>
      )}
    </>
  )
}

export function CorpusPage() {
  const t = useText()
  const scope = useScope('annotations')
  const { axes, controls, isReady } = useAxes()
  const query = useQuery(
    orpc.explore.corpus.queryOptions({
      input: { ...scope, ...axes },
      enabled: isReady,
      placeholderData: keepPreviousData,
    }),
  )
  return (
    <Page title={t('corpusTitle')} text={t('corpusText')}>
      <ScopeBar scope={scope}>{controls}</ScopeBar>
      <Loaded query={query}>
        {corpus =>
          corpus.all.documents === 0 ? (
            <NothingToCount text={t('noDocumentsText')} />
          ) : (
            <Summary corpus={corpus} field={axes.field} isStale={query.isPlaceholderData} />
          )
        }
      </Loaded>
    </Page>
  )
}
