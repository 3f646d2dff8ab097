import { Button, Group, Paper, Stack, Text } from '@mantine/core'
import { useEffect } from 'react'
import { useStore } from 'zustand'
import { indexText } from '#core'
import type { Entry } from '../../outbox/storage.ts'
import { Dialog } from '../../ui/dialog.tsx'
import { ProblemText } from '../../ui/problems.tsx'
import { useCommonText } from '../../ui/strings.ts'
import { useWorkbench } from '../context.ts'
import { useText } from '../strings.ts'
import { useChangeText } from '../use-change-text.ts'

function Refusal({ entry, behind }: { entry: Entry; behind: number }) {
  const t = useText()
  const { outbox } = useWorkbench()
  const document = useStore(outbox.store, state => state.documents.get(entry.documentId))
  useEffect(() => void outbox.recall(entry.documentId), [outbox, entry.documentId])
  const sameText = document?.textRevision === entry.textRevision
  const wordsOf = useChangeText(document?.set.marks ?? [], sameText ? indexText(document.text) : undefined)
  const conflict = entry.refused?.code === 'edit.conflict'
  return (
    <Paper withBorder p="sm">
      <Stack gap={6}>
        <Text fw={600} size="sm">
          {document?.name ?? entry.documentId}
        </Text>
        <Text size="sm">{wordsOf(entry.change)}</Text>
        <Text size="sm" c="var(--mantine-color-error)">
          <ProblemText problem={entry.refused!} />
        </Text>
        {behind > 0 && (
          <Text size="sm" c="dimmed">
            {t('heldBehind', { count: behind })}
          </Text>
        )}
        <Group gap="xs">
          <Button size="xs" onClick={() => outbox.retry(entry, conflict)}>
            {conflict ? t('keepMine') : useCommonText.now()('retry')}
          </Button>
          <Button size="xs" variant="default" onClick={() => outbox.discard(entry)}>
            {t('discardChange')}
          </Button>
        </Group>
      </Stack>
    </Paper>
  )
}

/** Lists the changes that the server refused, and lets each be sent again or given up. */
export function RepairDialog({ onClose }: { onClose(): void }) {
  const t = useText()
  const waiting = useStore(useWorkbench().outbox.store, state => state.waiting)
  const refused = waiting.filter(entry => entry.refused)
  useEffect(() => {
    if (waiting.length === 0) onClose()
  }, [waiting, onClose])
  const file = `data:application/json,${encodeURIComponent(JSON.stringify({ version: 1, changes: waiting }))}`
  return (
    <Dialog title={t('repairTitle')} size="lg" onClose={onClose}>
      <Stack gap="sm">
        <Text size="sm">{t('repairIntro')}</Text>
        {refused.map(entry => (
          <Refusal
            key={entry.change.id}
            entry={entry}
            behind={waiting.filter(each => each.documentId === entry.documentId).length - 1}
          />
        ))}
        <Button component="a" variant="subtle" size="xs" href={file} download="unsaved-changes.json">
          {t('downloadChanges')}
        </Button>
      </Stack>
    </Dialog>
  )
}
