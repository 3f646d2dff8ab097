/** The controls that the explore pages share, and what they keep in the address. */
import { Group, Paper, Select } from '@mantine/core'
import { IconChartBar } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useNavigate, useSearch } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import type { Breakdown, ExploreScope } from '#api'
import { orpc } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { SearchInput } from '../ui/search-input.tsx'
import { useText } from './strings.ts'

/** The address's parameters, and a way to change some of them. */
export function useParameters() {
  const search: Record<string, string | undefined> = useSearch({ strict: false })
  const navigate = useNavigate()
  const set = (more: typeof search) =>
    navigate({ to: '.', search: { ...search, ...more }, replace: true, resetScroll: false })
  return [search, set] as const
}

/** A parameter's value if it is one of the options, and otherwise the first of them. */
export const oneOf = <Value extends string>(options: readonly Value[], value: string | undefined): Value =>
  options.find(option => option === value) ?? options[0]!

const sources = ['both', 'annotations', 'predictions'] as const

export function useScope(usual: ExploreScope['source'] = 'both'): ExploreScope {
  const [{ source = usual, query }] = useParameters()
  return { projectId: useProjectId(), source: oneOf(sources, source), query }
}

interface ChoiceProps {
  parameter: string
  label: string
  value: string | undefined
  data: readonly { value: string; label: string }[]
  w?: number
}

export function Choice({ parameter, w = 170, ...props }: ChoiceProps) {
  const [, set] = useParameters()
  return <Select w={w} onChange={value => set({ [parameter]: value ?? undefined })} {...props} />
}

export function ScopeBar({ scope, children }: { scope: ExploreScope; children?: ReactNode }) {
  const t = useText()
  const [, set] = useParameters()
  return (
    <Group gap="xs" align="flex-end">
      <Choice
        parameter="source"
        label={t('source')}
        w={240}
        value={scope.source}
        data={sources.map(value => ({ value, label: t(value) }))}
      />
      {children}
      <SearchInput label={t('query')} value={scope.query} onSearch={query => set({ query })} />
    </Group>
  )
}

/** The metadata fields to group and date by: those in the address, or else the likeliest. */
export function useAxes() {
  const t = useText()
  const [search] = useParameters()
  const query = useQuery(orpc.explore.fields.queryOptions({ input: { projectId: useProjectId() }, staleTime: 60_000 }))
  const fields = query.data ?? []
  const dated = fields.filter(({ dates, documents }) => dates > documents / 2)
  const groupable = fields.filter(
    field => !dated.includes(field) && field.values > 1 && field.values <= field.documents / 2,
  )
  const likeliest = groupable.find(({ key }) => /^(source|来源)$/i.test(key)) ?? groupable[0]
  const axes = { field: search.field ?? likeliest?.key, dateField: search.dateField ?? dated[0]?.key }
  const picker = (parameter: keyof typeof axes, options: typeof fields) =>
    options.length > 0 && (
      <Choice
        parameter={parameter}
        label={t(parameter)}
        value={axes[parameter]}
        data={options.map(({ key }) => ({ value: key, label: key }))}
      />
    )
  const controls = (
    <>
      {picker('field', fields)}
      {picker(
        'dateField',
        fields.filter(({ dates }) => dates > 0),
      )}
    </>
  )
  return { axes, controls, isReady: !query.isPending }
}

/** A breakdown's groups, each under the name that it is shown with. */
export function useGroups<Figures>({ groups }: Breakdown<Figures>) {
  const t = useText()
  return groups.map(({ kind, value, figures }) => ({ name: kind === 'value' ? value : t(kind), figures }))
}

export function NothingToCount({ text }: { text: string }) {
  return (
    <Paper withBorder>
      <EmptyState icon={IconChartBar} title={useText()('emptyTitle')} text={text} />
    </Paper>
  )
}
