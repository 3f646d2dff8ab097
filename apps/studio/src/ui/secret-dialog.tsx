import { Text, TextInput } from '@mantine/core'
import { useInputState } from '@mantine/hooks'
import type { ReactNode } from 'react'
import { limits } from '#api'
import { useAction } from '../api/use-action.ts'
import { CopyField } from './copy-field.tsx'
import { Dialog, FormDialog } from './dialog.tsx'

interface Shown {
  title: string
  text: string
  label: string
  onClose(): void
  children?: ReactNode
}

/** A link, token or command that is shown only once, so a stray click does not close it. */
export function SecretDialog({ text, label, value, children, ...props }: Shown & { value: string }) {
  return (
    <Dialog size="lg" closeOnClickOutside={false} {...props}>
      <Text size="sm">{text}</Text>
      <CopyField label={label} value={value} />
      {children}
    </Dialog>
  )
}

interface Named extends Shown {
  nameLabel: string
  submit: string
  create(name: string): Promise<string>
}

/** Asks for a name, makes the secret, and shows it. */
export function NewSecretDialog({ nameLabel, submit, create, ...shown }: Named) {
  const [name, setName] = useInputState('')
  const action = useAction(() => create(name), { inline: true })
  if (action.data) return <SecretDialog {...shown} value={action.data} />
  return (
    <FormDialog
      title={shown.title}
      submit={submit}
      disabled={!name.trim()}
      action={action}
      onSubmit={action.mutate}
      onClose={shown.onClose}
    >
      <TextInput label={nameLabel} data-autofocus maxLength={limits.nameLength} value={name} onChange={setName} />
    </FormDialog>
  )
}
