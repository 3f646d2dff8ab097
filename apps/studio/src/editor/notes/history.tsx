import { Anchor, Button, Stack, Text } from '@mantine/core'
import { useInfiniteQuery } from '@tanstack/react-query'
import { useEffect } from 'react'
import { useStore } from 'zustand'
import type { HistoryEntry } from '#api'
import { api } from '../../api/client.ts'
import { useHasRole } from '../../api/project.ts'
import { useUser } from '../../api/session.ts'
import { useAction } from '../../api/use-action.ts'
import { useFormat } from '../../i18n/format.ts'
import { notifyDone, ProblemAlert } from '../../ui/problems.tsx'
import { useEditorState, useWorkbench } from '../context.ts'
import { useChangeText } from '../use-change-text.ts'
import { useNoteText } from './strings.ts'

const pageSize = 20

/** Who changed what in the document in hand, newest first. Each state can be brought back. */
export function History() {
  const t = useNoteText()
  const format = useFormat()
  const bench = useWorkbench()
  const user = useUser()
  const [reviewer, manager] = [useHasRole('reviewer'), useHasRole('manager')]
  const { id: documentId, set } = useEditorState(state => state.document)
  const place = { projectId: bench.projectId, documentId }
  const { data, error, refetch, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: ['history', place],
    queryFn: ({ pageParam: offset }) => api.history.list({ ...place, offset, limit: pageSize }),
    initialPageParam: 0,
    getNextPageParam: ({ total }, pages) => (pages.length * pageSize < total ? pages.length * pageSize : undefined),
  })
  const saved = useStore(bench.outbox.store, state => state.waiting.length === 0)
  useEffect(() => {
    if (saved) void refetch()
  }, [saved, refetch])

  const entries = data?.pages.flatMap(page => page.items) ?? []
  const logged = entries
    .toReversed()
    .flatMap(({ change }) => change.edits?.map(edit => (edit.after ?? edit.before)!) ?? [])
  const wordsOf = useChangeText(
    [...logged, ...set.marks],
    useEditorState(state => state.text),
  )
  const restore = useAction(
    async ({ owner, revision }: Pick<HistoryEntry, 'owner' | 'revision'>) => {
      await bench.outbox.flush()
      await api.history.restore({ ...place, owner: owner.id, revision })
      await bench.outbox.reload(documentId)
    },
    { onSuccess: () => notifyDone(t('restored')) },
  )
  /** The states that an entry can bring back: its own unless it is today's and, for a set's first, the one before. */
  function statesOf(entry: HistoryEntry) {
    const { owner, revision } = entry
    if (!manager && owner.id !== user.id && !(reviewer && owner.id === 'gold')) return []
    const own = entries.filter(each => each.owner.id === owner.id)
    return [
      ...(entry === own[0] ? [] : [{ owner, revision, name: t('restore') }]),
      ...(entry === own.at(-1) && !hasNextPage ? [{ owner, revision: revision - 1, name: t('restoreBefore') }] : []),
    ]
  }
  const setOf = ({ owner, by }: HistoryEntry) =>
    owner.id === by.id ? '' : ` · ${owner.id === 'gold' ? t('inGold') : t('inSet', { name: owner.name })}`

  return (
    <section>
      <h2>{t('history')}</h2>
      <ProblemAlert error={error} />
      {data && entries.length === 0 && t('noHistory')}
      <Stack gap={8} align="flex-start">
        {entries.map(entry => (
          <div key={`${entry.owner.id}/${entry.revision}`}>
            <Text size="xs" c="dimmed" title={format.dateTime(entry.at)}>
              <bdi>{entry.by.name}</bdi> · {format.ago(entry.at)}
              {setOf(entry)}
            </Text>
            <div>{entry.correction ? t('corrected', { words: entry.correction.insert }) : wordsOf(entry.change)}</div>
            {statesOf(entry).map(state => (
              <Anchor
                key={state.revision}
                component="button"
                type="button"
                fz="xs"
                me="sm"
                onClick={() => restore.mutate(state)}
              >
                {state.name}
              </Anchor>
            ))}
          </div>
        ))}
        {hasNextPage && (
          <Button size="compact-xs" variant="default" onClick={() => fetchNextPage()}>
            {t('older')}
          </Button>
        )}
      </Stack>
    </section>
  )
}
