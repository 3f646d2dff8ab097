import { Text, Textarea } from '@mantine/core'
import { useState } from 'react'
import { api } from '../../api/client.ts'
import { useAction } from '../../api/use-action.ts'
import { FormDialog } from '../../ui/dialog.tsx'
import { useCommandText } from '../command-strings.ts'
import { useEditor, useWorkbench } from '../context.ts'
import { leastCorrection } from '../model/text-units.ts'
import { selectedRange } from '../model/tool.ts'
import { useText } from '../strings.ts'

/** Lets a manager retype the selected text. */
export function CorrectionDialog({ onClose }: { onClose(): void }) {
  const t = useText()
  const bench = useWorkbench()
  const editor = useEditor()
  const [{ document, text, range }] = useState(() => ({
    ...editor.state,
    range: selectedRange(editor.state, editor.state.tool)!,
  }))
  const old = text.slice(range)
  const [typed, setTyped] = useState(old)
  const action = useAction(
    async () => {
      const { id: documentId, textRevision } = document
      await bench.outbox.flush()
      await api.documents.correctText({
        projectId: bench.projectId,
        documentId,
        textRevision,
        ...leastCorrection(range.start, old, typed),
      })
      await bench.outbox.reload(documentId)
    },
    { inline: true, onSuccess: onClose },
  )
  return (
    <FormDialog
      title={useCommandText()('correctText')}
      submit={t('correct')}
      action={action}
      disabled={typed === old}
      onSubmit={action.mutate}
      onClose={onClose}
    >
      <Text size="sm">{t('correctionHelp')}</Text>
      <Textarea
        data-autofocus
        autosize
        dir="auto"
        label={t('correctionLabel')}
        value={typed}
        onChange={event => setTyped(event.target.value)}
      />
    </FormDialog>
  )
}
