import { Button, Paper, SegmentedControl, Table, Text } from '@mantine/core'
import { IconGavel } from '@tabler/icons-react'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useNavigate, useSearch } from '@tanstack/react-router'
import { useState } from 'react'
import type { AdjudicationEntry } from '#api'
import { api, orpc } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { useFormat } from '../i18n/format.ts'
import { FormDialog } from '../ui/dialog.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { ButtonLink, TextLink } from '../ui/link.tsx'
import { Loaded, Page } from '../ui/page.tsx'
import { Pager, pagingOf } from '../ui/pager.tsx'
import { notifyDone } from '../ui/problems.tsx'
import { Desk } from './desk.tsx'
import { useText } from './strings.ts'

const from = '/projects/$projectId/adjudication'
const states = ['disputed', 'agreed', 'gold'] as const

function MajorityDialog({ onClose }: { onClose(): void }) {
  const t = useText()
  const projectId = useProjectId()
  const vote = useAction(() => api.adjudication.majority({ projectId }), {
    inline: true,
    onSuccess(counts) {
      notifyDone(t('voted', counts))
      onClose()
    },
  })
  return (
    <FormDialog title={t('majority')} submit={t('vote')} action={vote} onSubmit={() => vote.mutate()} onClose={onClose}>
      <Text size="sm">{t('majorityText')}</Text>
    </FormDialog>
  )
}

function Entries({ items }: { items: readonly AdjudicationEntry[] }) {
  const t = useText()
  const format = useFormat()
  if (items.length === 0) return <EmptyState icon={IconGavel} title={t('none')} text={t('noneText')} />
  return (
    <Table layout="fixed" horizontalSpacing="md">
      <Table.Thead>
        <Table.Tr>
          <Table.Th>{t('document')}</Table.Th>
          <Table.Th w={220}>{t('annotators')}</Table.Th>
          <Table.Th w={110} ta="end">
            {t('disputes')}
          </Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {items.map(({ id, name, excerpt, annotators, disputes }) => (
          <Table.Tr key={id}>
            <Table.Td>
              <TextLink from={from} search={{ document: id }}>
                {name}
              </TextLink>
              <Text size="sm" c="dimmed" dir="auto" truncate>
                {excerpt}
              </Text>
            </Table.Td>
            <Table.Td>{format.list(annotators.map(annotator => annotator.name))}</Table.Td>
            <Table.Td ta="end">{format.number(disputes)}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  )
}

function DocumentList() {
  const t = useText()
  const format = useFormat()
  const search = useSearch({ from })
  const navigate = useNavigate({ from })
  const [isVoting, setVoting] = useState(false)
  const state = states.find(each => each === search.state) ?? 'disputed'
  const input = { projectId: useProjectId(), state, ...pagingOf(search.page) }
  const list = useQuery(orpc.adjudication.list.queryOptions({ input, placeholderData: keepPreviousData }))
  const first = state === 'disputed' ? list.data?.items[0] : undefined
  const actions = first && (
    <>
      <Button variant="default" onClick={() => setVoting(true)}>
        {t('majority')}
      </Button>
      <ButtonLink from={from} search={{ document: first.id }}>
        {t('start')}
      </ButtonLink>
    </>
  )
  return (
    <Page title={t('title')} text={t('about')} actions={actions}>
      <Loaded query={list}>
        {({ items, total, counts }) => (
          <>
            <SegmentedControl
              aria-label={t('state')}
              style={{ alignSelf: 'flex-start' }}
              value={state}
              onChange={chosen => navigate({ search: { state: chosen } })}
              data={states.map(value => ({ value, label: `${t(value)} · ${format.number(counts[value])}` }))}
            />
            <Paper withBorder>
              <Entries items={items} />
            </Paper>
            <Pager page={search.page} total={total} onChange={page => navigate({ search: { state, page } })} />
          </>
        )}
      </Loaded>
      {isVoting && <MajorityDialog onClose={() => setVoting(false)} />}
    </Page>
  )
}

function OneDocument({ documentId }: { documentId: string }) {
  const t = useText()
  // A cached copy could line up versions that have changed since.
  const opened = useQuery(
    orpc.adjudication.open.queryOptions({ input: { projectId: useProjectId(), documentId }, gcTime: 0 }),
  )
  return (
    <Loaded query={opened}>
      {data =>
        data.versions.length > 1 ? (
          <Desk key={documentId} {...data} />
        ) : (
          <Page title={data.document.name} text={t('tooFew')} />
        )
      }
    </Loaded>
  )
}

export function AdjudicationPage() {
  const { document } = useSearch({ from })
  return document ? <OneDocument documentId={document} /> : <DocumentList />
}
