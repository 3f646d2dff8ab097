import { Button, Group, Paper, Stack, Text } from '@mantine/core'
import { useEffect } from 'react'
import { useStore } from 'zustand'
import type { WorkDocument } from '#api'
import { dependenciesOf, type Edit, indexMarks, indexText, isNode, labelName, type Schema } from '#core'
import { useSchema } from '../../api/project.ts'
import { useFormat } from '../../i18n/format.ts'
import type { Entry } from '../../outbox/storage.ts'
import { Dialog } from '../../ui/dialog.tsx'
import { ProblemText } from '../../ui/problems.tsx'
import { useCommonText } from '../../ui/strings.ts'
import { useWorkbench } from '../context.ts'
import { describeMark } from '../describe.ts'
import { useText } from '../strings.ts'

const listedEdits = 6

/** Names an edit's mark, with its words wherever they can still be found. */
function nameOf(schema: Schema, document: WorkDocument | undefined, entry: Entry, edit: Edit): string {
  const mark = (edit.after ?? edit.before)!
  const own = (entry.change.edits ?? []).flatMap(each => each.after ?? each.before ?? [])
  const index = indexMarks([...(document?.set.marks ?? []), ...own])
  const found = document?.textRevision === entry.textRevision && dependenciesOf(mark).every(id => isNode(index.get(id)))
  return found ? describeMark({ schema, index }, indexText(document.text), mark) : labelName(schema, mark.label)
}

function Refusal({ entry, behind }: { entry: Entry; behind: number }) {
  const t = useText()
  const format = useFormat()
  const schema = useSchema()
  const { outbox } = useWorkbench()
  const document = useStore(outbox.store, state => state.documents.get(entry.documentId))
  useEffect(() => void outbox.recall(entry.documentId), [outbox, entry.documentId])
  const { edits = [], status } = entry.change
  const conflict = entry.refused?.code === 'edit.conflict'
  const parts = edits.slice(0, listedEdits).map(edit => {
    const words = nameOf(schema, document, entry, edit)
    return t(edit.before ? (edit.after ? 'editChanged' : 'editRemoved') : 'editAdded', { words })
  })
  return (
    <Paper withBorder p="sm">
      <Stack gap={6}>
        <Text fw={600} size="sm">
          {document?.name ?? entry.documentId}
        </Text>
        <Text size="sm">
          {format.list([...parts, ...(edits.length > listedEdits ? ['…'] : []), ...(status ? [t(status)] : [])]) ||
            t('editVerdict')}
        </Text>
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
