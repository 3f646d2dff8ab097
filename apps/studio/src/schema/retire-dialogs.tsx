import { Text } from '@mantine/core'
import { useState } from 'react'
import { type Label, labelName } from '#core'
import { FormDialog } from '../ui/dialog.tsx'
import { LabelSelect } from '../ui/label-select.tsx'
import { notifyDone } from '../ui/problems.tsx'
import { Affected } from './label-effects.tsx'
import { mergeLabel, type Operation, removeLabel, restoreLabel } from './operations.ts'
import { useText } from './strings.ts'
import type { SchemaEditor } from './use-schema-editor.ts'

interface Props {
  editor: SchemaEditor
  label: Label
  onClose(): void
}

function retire({ editor, label, onClose }: Props, operation: Operation, message: string) {
  if (editor.change(operation)) notifyDone(message, () => editor.change(labels => restoreLabel(labels, label.id)))
  onClose()
}

export function MergeDialog(props: Props) {
  const t = useText()
  const { schema } = props.editor
  const { id, name, kind } = props.label
  const [into, setInto] = useState<string | null>(null)
  const merge = (target: string) =>
    retire(props, labels => mergeLabel(labels, id, target), t('merged', { name, into: labelName(schema, target) }))
  return (
    <FormDialog
      title={t('mergeTitle', { name })}
      submit={t('merge')}
      disabled={!into}
      onSubmit={() => merge(into!)}
      onClose={props.onClose}
    >
      <Affected label={props.label} />
      <Text size="sm">{t('mergeText')}</Text>
      <LabelSelect label={t('mergeInto')} schema={schema} kinds={[kind]} except={id} value={into} onChange={setInto} />
    </FormDialog>
  )
}

export function RemoveDialog(props: Props) {
  const t = useText()
  const { id, name } = props.label
  return (
    <FormDialog
      title={t('removeTitle', { name })}
      submit={t('remove')}
      danger
      onSubmit={() => retire(props, labels => removeLabel(labels, id), t('removed', { name }))}
      onClose={props.onClose}
    >
      <Affected label={props.label} />
      <Text size="sm">{t('removeText')}</Text>
    </FormDialog>
  )
}
