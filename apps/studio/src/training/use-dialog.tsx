import { Checkbox, Text } from '@mantine/core'
import { useState } from 'react'
import { useAction } from '../api/use-action.ts'
import { FormDialog } from '../ui/dialog.tsx'
import { useText } from './strings.ts'

export function KeepLearning({ value, onChange }: { value: boolean; onChange(value: boolean): void }) {
  const t = useText()
  return (
    <Checkbox
      label={t('autoTrain')}
      description={t(value ? 'keepsLearning' : 'staysPut')}
      checked={value}
      onChange={event => onChange(event.currentTarget.checked)}
    />
  )
}

interface Props {
  name: string
  /** What will happen. */
  text: string
  onUse(autoTrain: boolean): Promise<unknown>
  onClose(): void
}

/** Confirms that a model is to make the project's suggestions. By default nothing replaces it afterwards. */
export function UseDialog({ name, text, onUse, onClose }: Props) {
  const t = useText()
  const [autoTrain, setAutoTrain] = useState(false)
  const action = useAction(() => onUse(autoTrain), { inline: true, onSuccess: onClose })
  return (
    <FormDialog title={name} submit={t('use')} action={action} onSubmit={action.mutate} onClose={onClose}>
      <Text size="sm">{text}</Text>
      <KeepLearning value={autoTrain} onChange={setAutoTrain} />
    </FormDialog>
  )
}
