import { Button, Paper } from '@mantine/core'
import { IconDownload, IconFiles, IconFilterOff } from '@tabler/icons-react'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useNavigate, useSearch } from '@tanstack/react-router'
import type { DocumentFilter } from '#api'
import { orpc } from '../api/client.ts'
import { useHasRole, useProjectId } from '../api/project.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { ButtonLink } from '../ui/link.tsx'
import { Loaded, Page } from '../ui/page.tsx'
import { Pager, pagingOf } from '../ui/pager.tsx'
import { SelectionBar, useSelection } from '../ui/selection.tsx'
import { useCommonText } from '../ui/strings.ts'
import { BulkMenu } from './bulk-menu.tsx'
import { DocumentTable } from './document-table.tsx'
import { type SortName, sorts } from './filter.ts'
import { Filters } from './filters.tsx'
import { useText } from './strings.ts'

function NoDocuments() {
  const t = useText()
  const common = useCommonText()
  const projectId = useProjectId()
  const manages = useHasRole('manager')
  return (
    <EmptyState icon={IconFiles} title={t('emptyTitle')} text={t(manages ? 'emptyText' : 'emptyWait')}>
      {manages && (
        <ButtonLink to="/projects/$projectId/import" params={{ projectId }}>
          {common('importDocuments')}
        </ButtonLink>
      )}
    </EmptyState>
  )
}

export function DocumentsPage() {
  const t = useText()
  const common = useCommonText()
  const manages = useHasRole('manager')
  const search = useSearch({ from: '/projects/$projectId/documents' })
  const navigate = useNavigate({ from: '/projects/$projectId/documents' })
  const { page, sort: sortName = '', ...rest } = search
  // The server checks the values.
  const filter = rest as DocumentFilter
  const sort = Object.hasOwn(sorts, sortName) ? (sortName as SortName) : 'byNumber'
  const input = { projectId: useProjectId(), ...filter, ...sorts[sort], ...pagingOf(page) }
  const documents = useQuery(orpc.documents.list.queryOptions({ input, placeholderData: keepPreviousData }))
  const current = documents.isPlaceholderData ? undefined : documents.data
  const selection = useSelection(JSON.stringify(search), current?.items.map(item => item.id) ?? [])
  const empty =
    Object.keys(search).length === 0 ? (
      <NoDocuments />
    ) : (
      <EmptyState icon={IconFilterOff} title={t('noMatchTitle')} text={t('noMatchText')}>
        <Button variant="default" onClick={() => navigate({ search: {} })}>
          {t('clear')}
        </Button>
      </EmptyState>
    )
  return (
    <Page
      title={t('title')}
      text={documents.data && common('documents', { count: documents.data.total })}
      actions={
        manages &&
        !!documents.data?.total && (
          <ButtonLink
            to="/projects/$projectId/export"
            params={{ projectId: input.projectId }}
            search={filter}
            variant="default"
            leftSection={<IconDownload size={16} />}
          >
            {t('exportThese')}
          </ButtonLink>
        )
      }
    >
      <Filters
        filter={filter}
        sort={sort}
        onChange={changes => navigate({ search: { ...search, ...changes, page: undefined }, replace: true })}
      />
      <Loaded query={documents}>
        {({ items, total }) => (
          <>
            <Paper withBorder p="xs" aria-busy={!current}>
              {items.length > 0 ? (
                <DocumentTable documents={items} query={filter.query} selection={manages ? selection : undefined} />
              ) : (
                empty
              )}
            </Paper>
            <Pager page={page} total={total} onChange={chosen => navigate({ search: { ...search, page: chosen } })} />
            <SelectionBar selection={selection} total={total}>
              <BulkMenu
                selection={selection.everything ? filter : selection.ids}
                count={selection.everything ? total : selection.ids.length}
                showsExcluded={filter.state === 'excluded'}
                onDone={() => selection.select([])}
              />
            </SelectionBar>
          </>
        )}
      </Loaded>
    </Page>
  )
}
