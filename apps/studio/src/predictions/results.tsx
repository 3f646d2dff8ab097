import { Group, Paper, Select, Table, Text } from '@mantine/core'
import { IconListSearch } from '@tabler/icons-react'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useNavigate, useSearch } from '@tanstack/react-router'
import type { Outputs } from '#api'
import { Excerpt, MarkedLine } from '../agreement/excerpt.tsx'
import { orpc } from '../api/client.ts'
import { useHasRole, useProjectId, useSchema } from '../api/project.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { LabelFilter } from '../ui/label-select.tsx'
import { Loaded } from '../ui/page.tsx'
import { Pager, pagingOf } from '../ui/pager.tsx'
import { SearchInput } from '../ui/search-input.tsx'
import { PageCheckbox, RowCheckbox, type Selection, SelectionBar, useSelection } from '../ui/selection.tsx'
import { useCommonText } from '../ui/strings.ts'
import { EditButtons } from './edits.tsx'
import { PredictionLink } from './prediction-link.tsx'
import { useText } from './strings.ts'

const from = '/projects/$projectId/predictions'

type Line = Outputs['predictions']['list']['items'][number]

const idOf = ({ documentId, markId }: Line) => JSON.stringify({ documentId, markId })

function Filters() {
  const t = useText()
  const search = useSearch({ from })
  const navigate = useNavigate({ from })
  const set = (more: typeof search) => navigate({ search: { ...search, ...more, page: undefined }, replace: true })
  return (
    <Group gap="xs">
      <SearchInput label={t('phrase')} value={search.phrase} onSearch={phrase => set({ phrase })} />
      <LabelFilter schema={useSchema()} value={search.label} onChange={label => set({ label })} />
      <Select
        aria-label={t('confidence')}
        w={160}
        value={search.below ?? ''}
        onChange={below => set({ below: below ?? undefined })}
        data={[
          { value: '', label: t('anyConfidence') },
          ...[60, 70, 80, 90].map(percent => ({ value: String(percent), label: t('below', { percent }) })),
        ]}
      />
      <Select
        aria-label={t('order')}
        w={170}
        value={search.order ?? ''}
        onChange={order => set({ order: order ?? undefined })}
        data={[
          { value: '', label: t('byDocument') },
          { value: 'weakest', label: t('weakest') },
        ]}
      />
    </Group>
  )
}

function Lines({ lines, selection }: { lines: readonly Line[]; selection?: Selection }) {
  const t = useText()
  return (
    <Table layout="fixed" highlightOnHover verticalSpacing={5}>
      <Table.Thead>
        <Table.Tr>
          {selection && (
            <Table.Th w={36}>
              <PageCheckbox selection={selection} />
            </Table.Th>
          )}
          <Table.Th w={70}>{t('number')}</Table.Th>
          <Table.Th w="32%">{t('prediction')}</Table.Th>
          <Table.Th>{t('context')}</Table.Th>
          <Table.Th w={90} ta="end">
            {t('confidence')}
          </Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {lines.map(line => (
          <Table.Tr key={idOf(line)}>
            {selection && (
              <Table.Td>
                <RowCheckbox
                  selection={selection}
                  id={idOf(line)}
                  label={t('select', { text: line.spans.at(-1)?.text ?? '', number: line.documentNumber })}
                />
              </Table.Td>
            )}
            <Table.Td>
              <PredictionLink quote={line} />
            </Table.Td>
            <Table.Td>
              <MarkedLine {...line} />
            </Table.Td>
            <Table.Td>
              <Excerpt {...line.excerpt} marked={line} />
            </Table.Td>
            <Table.Td ta="end">
              {Math.floor(100 * line.score)}%
              {line.edited && (
                <Text size="xs" c="dimmed">
                  {t('corrected')}
                </Text>
              )}
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  )
}

export function Results() {
  const t = useText()
  const common = useCommonText()
  const mayEdit = useHasRole('manager')
  const search = useSearch({ from })
  const navigate = useNavigate({ from })
  const filter = { label: search.label, phrase: search.phrase, below: Number(search.below) / 100 || undefined }
  const results = useQuery(
    orpc.predictions.list.queryOptions({
      input: {
        projectId: useProjectId(),
        ...filter,
        ...pagingOf(search.page),
        weakestFirst: search.order === 'weakest',
      },
      placeholderData: keepPreviousData,
    }),
  )
  const lines = (!results.isPlaceholderData && results.data?.items) || []
  const selection = useSelection(JSON.stringify(search), lines.map(idOf))
  function done() {
    selection.select([])
    if (selection.everything) void navigate({ search: { ...search, page: undefined } })
  }
  return (
    <>
      <Filters />
      <Loaded query={results}>
        {({ items, total }) => (
          <>
            <Paper withBorder p="xs" aria-busy={results.isPlaceholderData}>
              {items.length > 0 ? (
                <Lines lines={items} selection={mayEdit ? selection : undefined} />
              ) : (
                <EmptyState icon={IconListSearch} title={common('nothingFound')} text={t('noneText')} />
              )}
            </Paper>
            <Pager page={search.page} total={total} onChange={page => navigate({ search: { ...search, page } })} />
            <SelectionBar selection={selection} total={total}>
              <EditButtons
                selection={selection.everything ? filter : selection.ids.map(id => JSON.parse(id))}
                onDone={done}
              />
            </SelectionBar>
          </>
        )}
      </Loaded>
    </>
  )
}
