import { Button, Group, Paper } from '@mantine/core'
import { IconListSearch } from '@tabler/icons-react'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useNavigate, useSearch } from '@tanstack/react-router'
import type { ConcordanceFilter, ConcordanceLine, MarkAddress, Outputs } from '#api'
import { labelName } from '#core'
import { api, orpc } from '../api/client.ts'
import { useProjectId, useSchema } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { useFormat } from '../i18n/format.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { LabelFilter } from '../ui/label-select.tsx'
import { Loaded, Page } from '../ui/page.tsx'
import { Pager, pagingOf } from '../ui/pager.tsx'
import { SearchInput } from '../ui/search-input.tsx'
import { type Selection, SelectionBar, useSelection } from '../ui/selection.tsx'
import { Lines, lineId } from './lines.tsx'
import { RelabelDialog } from './relabel-dialog.tsx'
import { useText } from './strings.ts'

const from = '/projects/$projectId/concordance'

/** How the phrase was labelled, each way a filter. */
function Tally({ labels }: Pick<Outputs['concordance']['search'], 'labels'>) {
  const t = useText()
  const format = useFormat()
  const schema = useSchema()
  const search = useSearch({ from })
  const navigate = useNavigate({ from })
  const options = [
    {
      name: t('all'),
      count: labels.reduce((sum, { count }) => sum + count, 0),
      label: undefined,
      unlabelled: undefined,
    },
    ...labels.map(({ label, count }) =>
      label
        ? { name: labelName(schema, label), count, label, unlabelled: undefined }
        : { name: t('unlabelled'), count, label: undefined, unlabelled: 'yes' },
    ),
  ]
  return (
    <Group gap={6}>
      {options.map(({ name, count, ...filter }) => {
        const chosen = filter.label === search.label && filter.unlabelled === search.unlabelled
        return (
          <Button
            key={JSON.stringify(filter)}
            size="compact-sm"
            fw={500}
            variant={chosen ? 'filled' : 'default'}
            aria-pressed={chosen}
            onClick={() => navigate({ search: { phrase: search.phrase, ...filter } })}
          >
            {name} · {format.number(count)}
          </Button>
        )
      })}
    </Group>
  )
}

function RelabelButton({
  filter,
  lines,
  selection,
}: {
  filter: ConcordanceFilter
  lines: ConcordanceLine[]
  selection: Selection
}) {
  const t = useText()
  const onPage = (): MarkAddress[] =>
    lines
      .filter(line => selection.ids.includes(lineId(line)!))
      .map(({ documentId, mark }) => ({ documentId, owner: mark!.annotator.id, markId: mark!.id, label: mark!.label }))
  const gather = useAction(async () => (selection.everything ? api.concordance.changeable(filter) : onPage()))
  return (
    <>
      <Button size="xs" loading={gather.isPending} onClick={() => gather.mutate()}>
        {t('relabel')}
      </Button>
      {gather.data && <RelabelDialog marks={gather.data} onDone={() => selection.select([])} onClose={gather.reset} />}
    </>
  )
}

function Results() {
  const t = useText()
  const search = useSearch({ from })
  const navigate = useNavigate({ from })
  const filter = {
    projectId: useProjectId(),
    phrase: search.phrase,
    label: search.label,
    unlabelled: !!search.unlabelled,
  }
  const results = useQuery(
    orpc.concordance.search.queryOptions({
      input: { ...filter, ...pagingOf(search.page) },
      placeholderData: keepPreviousData,
    }),
  )
  const lines = (!results.isPlaceholderData && results.data?.items) || []
  const selection = useSelection(
    JSON.stringify(search),
    lines.filter(line => line.mark?.changeable).map(line => lineId(line)!),
  )
  return (
    <Loaded query={results}>
      {({ items, total, labels }) => (
        <>
          {search.phrase && labels.length > 0 && <Tally labels={labels} />}
          <Paper withBorder p="xs" aria-busy={results.isPlaceholderData}>
            {items.length > 0 ? (
              <Lines lines={items} selection={selection} />
            ) : (
              <EmptyState icon={IconListSearch} title={t('noneTitle')} text={t('noneText')} />
            )}
          </Paper>
          <Pager page={search.page} total={total} onChange={page => navigate({ search: { ...search, page } })} />
          <SelectionBar selection={selection} total={total}>
            <RelabelButton filter={filter} lines={lines} selection={selection} />
          </SelectionBar>
        </>
      )}
    </Loaded>
  )
}

export function ConcordancePage() {
  const t = useText()
  const schema = useSchema()
  const { phrase, label } = useSearch({ from })
  const navigate = useNavigate({ from })
  return (
    <Page title={t('title')} text={t('text')}>
      <Group gap="xs">
        <SearchInput
          label={t('phrase')}
          value={phrase}
          onSearch={typed => navigate({ search: { phrase: typed, label }, replace: true })}
        />
        <LabelFilter
          schema={schema}
          value={label}
          onChange={chosen => navigate({ search: { phrase, label: chosen } })}
        />
      </Group>
      {phrase || label ? (
        <Results />
      ) : (
        <Paper withBorder>
          <EmptyState icon={IconListSearch} title={t('startTitle')} text={t('startText')} />
        </Paper>
      )}
    </Page>
  )
}
