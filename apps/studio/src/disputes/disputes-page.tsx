import { Button, Group, Paper, SegmentedControl, SimpleGrid, Stack, Text } from '@mantine/core'
import { IconChecks, IconZoomQuestion } from '@tabler/icons-react'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useNavigate, useSearch } from '@tanstack/react-router'
import type { DisputedAnnotation, ModelJob } from '#api'
import { Excerpt, MarkedLine } from '../agreement/excerpt.tsx'
import { api, orpc } from '../api/client.ts'
import { useProjectId, useSchema } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { DocumentLink } from '../documents/document-link.tsx'
import { useFormat } from '../i18n/format.ts'
import { JobStatus, useJob } from '../predictions/job.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { LabelFilter } from '../ui/label-select.tsx'
import { Loaded, Page } from '../ui/page.tsx'
import { Pager, pagingOf } from '../ui/pager.tsx'
import { useCommonText } from '../ui/strings.ts'
import { useText } from './strings.ts'

const from = '/projects/$projectId/doubts'

function Side({
  name,
  side,
  excerpt,
}: { name: string; side: DisputedAnnotation['rival'] } & Pick<DisputedAnnotation, 'excerpt'>) {
  const t = useText()
  return (
    <div>
      <Group gap="xs" mih={26}>
        <Text size="sm" c="dimmed">
          {name}
        </Text>
        {side ? <MarkedLine {...side} /> : <Text size="sm">{t('nothing')}</Text>}
      </Group>
      <Excerpt {...excerpt} marked={side} />
      {side && (
        <Text size="xs" c="dimmed" mt={2}>
          {side.score > 0 ? t('modelSure', { percent: Math.floor(100 * side.score) }) : t('modelNot')}{' '}
          {side.occurrences > 0 && t('elsewhere', { uses: side.uses, occurrences: side.occurrences })}
        </Text>
      )}
    </div>
  )
}

function Doubt({ doubt, confirmed }: { doubt: DisputedAnnotation; confirmed: boolean }) {
  const t = useText()
  const common = useCommonText()
  const projectId = useProjectId()
  const { documentId, documentNumber: number, markId, key, annotator, excerpt } = doubt
  const confirm = useAction(() => api.disputes.confirm({ projectId, documentId, key, confirmed: !confirmed }))
  return (
    <Paper component="li" withBorder p="sm">
      <Group gap="xs" mb={4} fz="sm">
        <DocumentLink shown={{ documentId, number, owner: annotator.id, mark: markId }}>
          {t('document', { number })}
        </DocumentLink>
        <Text size="sm" c="dimmed" flex={1}>
          {annotator.id === 'gold' ? common('gold') : annotator.name}
        </Text>
        <Button
          size="compact-sm"
          variant="default"
          fw={500}
          loading={confirm.isPending}
          onClick={() => confirm.mutate()}
        >
          {t(confirmed ? 'unconfirm' : 'confirm')}
        </Button>
      </Group>
      <SimpleGrid cols={2}>
        <Side name={t('marked')} side={doubt.own} excerpt={excerpt} />
        <Side name={t('expected')} side={doubt.rival} excerpt={excerpt} />
      </SimpleGrid>
    </Paper>
  )
}

function Doubts({ job }: { job: ModelJob | null }) {
  const t = useText()
  const common = useCommonText()
  const format = useFormat()
  const schema = useSchema()
  const search = useSearch({ from })
  const navigate = useNavigate({ from })
  const { label } = search
  const confirmed = !!search.confirmed
  const list = useQuery(
    orpc.disputes.list.queryOptions({
      input: { projectId: useProjectId(), label, confirmed, ...pagingOf(search.page) },
      placeholderData: keepPreviousData,
    }),
  )
  if (job?.state !== 'done' && list.data?.total === 0 && !label && !confirmed)
    return (
      <Paper withBorder>
        <EmptyState icon={IconZoomQuestion} title={t('startTitle')} text={t('startText')} />
      </Paper>
    )
  return (
    <Loaded query={list}>
      {({ items, total }) => (
        <>
          <Group gap="xs">
            <SegmentedControl
              value={search.confirmed ?? ''}
              onChange={value => navigate({ search: { label, confirmed: value } })}
              data={[
                { value: '', label: t('open') },
                { value: 'yes', label: t('confirmed') },
              ]}
            />
            <LabelFilter
              schema={schema}
              value={label}
              onChange={chosen => navigate({ search: { confirmed: search.confirmed, label: chosen } })}
            />
            <Text size="sm" c="dimmed" ml="auto">
              {common('annotations', { count: total })}
              {job?.state === 'done' && ` · ${t('checked', { when: format.ago(job.startedAt) })}`}
            </Text>
          </Group>
          {total === 0 && (
            <Paper withBorder>
              <EmptyState icon={IconChecks} title={t('noneTitle')} text={t(confirmed ? 'noneConfirmed' : 'noneText')} />
            </Paper>
          )}
          <Stack component="ul" gap="xs" p={0} m={0} style={{ listStyle: 'none' }}>
            {items.map(doubt => (
              <Doubt key={doubt.documentId + doubt.key} doubt={doubt} confirmed={confirmed} />
            ))}
          </Stack>
          <Pager page={search.page} total={total} onChange={page => navigate({ search: { ...search, page } })} />
        </>
      )}
    </Loaded>
  )
}

export function DisputesPage() {
  const t = useText()
  const projectId = useProjectId()
  const { query, job, isRunning } = useJob('disputes')
  const start = useAction(() => api.disputes.start({ projectId }))
  const button = (
    <Button disabled={isRunning} loading={start.isPending} onClick={() => start.mutate()}>
      {t(job?.state === 'done' ? 'checkAgain' : 'check')}
    </Button>
  )
  return (
    <Page title={t('title')} text={t('text')} actions={button}>
      <JobStatus area="disputes" job={job} label={t('running')} mayStop />
      <Loaded query={query}>{latest => <Doubts job={latest} />}</Loaded>
    </Page>
  )
}
