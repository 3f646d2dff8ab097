import { Button, Group, Paper, Select } from '@mantine/core'
import { IconFiles, IconFilterOff } from '@tabler/icons-react'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useNavigate, useSearch } from '@tanstack/react-router'
import { orpc } from '../api/client.ts'
import { useHasRole, useProjectId } from '../api/project.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { ButtonLink } from '../ui/link.tsx'
import { Loaded, Page } from '../ui/page.tsx'
import { Pager, pagingOf } from '../ui/pager.tsx'
import { useCommonText } from '../ui/strings.ts'
import { DocumentTable } from './document-table.tsx'
import { useText } from './strings.ts'

const statuses = ['none', 'open', 'finished', 'skipped'] as const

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
  const search = useSearch({ from: '/projects/$projectId/documents' })
  const navigate = useNavigate({ from: '/projects/$projectId/documents' })
  const myStatus = statuses.find(status => status === search.status)
  const input = { projectId: useProjectId(), myStatus, ...pagingOf(search.page) }
  const documents = useQuery(orpc.documents.list.queryOptions({ input, placeholderData: keepPreviousData }))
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
    <Page title={t('title')} text={documents.data && common('documents', { count: documents.data.total })}>
      <Group>
        <Select
          aria-label={t('mine')}
          data={[{ value: '', label: t('anyStatus') }, ...statuses.map(value => ({ value, label: t(value) }))]}
          value={myStatus ?? ''}
          onChange={status => navigate({ search: { status: status || undefined } })}
        />
      </Group>
      <Loaded query={documents}>
        {({ items, total }) => (
          <>
            <Paper withBorder p="xs">
              {items.length > 0 ? <DocumentTable documents={items} /> : empty}
            </Paper>
            <Pager page={search.page} total={total} onChange={page => navigate({ search: { ...search, page } })} />
          </>
        )}
      </Loaded>
    </Page>
  )
}
