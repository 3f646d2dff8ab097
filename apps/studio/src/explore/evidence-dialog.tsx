import { Button, Group, Table, Text, TextInput } from '@mantine/core'
import { useInputState } from '@mantine/hooks'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { type ExploreScope, limits, type Outputs, type Subject } from '#api'
import { Excerpt } from '../agreement/excerpt.tsx'
import { api, orpc } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { DocumentLink } from '../documents/document-link.tsx'
import { PredictionLink } from '../predictions/prediction-link.tsx'
import { Dialog, submitting } from '../ui/dialog.tsx'
import { Loaded } from '../ui/page.tsx'
import { Pager, pagingOf } from '../ui/pager.tsx'
import { notifyDone } from '../ui/problems.tsx'
import { useCommonText } from '../ui/strings.ts'
import { useText } from './strings.ts'

export interface Question {
  readonly title: string
  readonly subject: Subject
  /** The words that were clicked, which can be given another name. */
  readonly name?: string | null
}

function MergeForm({ alias, onDone }: { alias: string; onDone(): void }) {
  const t = useText()
  const projectId = useProjectId()
  const [name, setName] = useInputState('')
  const merge = useAction(() => api.explore.putAlias({ projectId, name, aliases: [alias] }), {
    onSuccess() {
      notifyDone(t('merged', { alias, name }))
      onDone()
    },
  })
  const label = t('countAs', { name: alias })
  return (
    <Group component="form" gap="xs" onSubmit={submitting(merge.mutate)}>
      <TextInput
        size="xs"
        w={240}
        aria-label={label}
        placeholder={`${label}…`}
        maxLength={limits.nameLength}
        value={name}
        onChange={setName}
      />
      <Button type="submit" size="xs" variant="default" disabled={!name.trim()} loading={merge.isPending}>
        {t('merge')}
      </Button>
    </Group>
  )
}

function Mention({ quote }: { quote: Outputs['explore']['evidence']['items'][number] }) {
  const t = useText()
  const common = useCommonText()
  const { documentId, documentNumber: number, markId, annotator } = quote
  return (
    <Table.Tr>
      <Table.Td w={70}>
        {annotator ? (
          <DocumentLink
            shown={{ documentId, number, owner: annotator.id, mark: markId }}
            aria-label={t('openDocument', { number })}
          >
            {number}
          </DocumentLink>
        ) : (
          <PredictionLink quote={quote} />
        )}
      </Table.Td>
      <Table.Td>
        <Excerpt {...quote.excerpt} marked={quote} />
      </Table.Td>
      <Table.Td w={110}>
        <Text size="xs" c="dimmed" truncate>
          {annotator?.id === 'gold' ? common('gold') : (annotator?.name ?? t('byModel'))}
        </Text>
      </Table.Td>
    </Table.Tr>
  )
}

/** The places in the texts behind a count, a node or an edge. */
export function EvidenceDialog({
  scope,
  question,
  onClose,
}: {
  scope: ExploreScope
  question: Question
  onClose(): void
}) {
  const t = useText()
  const [page, setPage] = useState<string>()
  const { title, subject, name } = question
  const evidence = useQuery(
    orpc.explore.evidence.queryOptions({
      input: { ...scope, subject, ...pagingOf(page) },
      placeholderData: keepPreviousData,
    }),
  )
  return (
    <Dialog size={1000} title={t('evidence', { subject: title })} onClose={onClose}>
      <Loaded query={evidence}>
        {({ items, total }) => (
          <>
            <Group justify="space-between">
              <Text size="sm">{t('found', { count: total })}</Text>
              {name && name.length <= limits.nameLength && <MergeForm alias={name} onDone={onClose} />}
            </Group>
            <Table layout="fixed" verticalSpacing={5}>
              <Table.Tbody>
                {items.map(quote => (
                  <Mention key={quote.documentId + quote.markId} quote={quote} />
                ))}
              </Table.Tbody>
            </Table>
            <Pager page={page} total={total} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Dialog>
  )
}
