import { Button, Divider, PasswordInput, Stack, TextInput } from '@mantine/core'
import { useInputState } from '@mantine/hooks'
import { useMutation } from '@tanstack/react-query'
import type { ChangeEvent, ReactNode } from 'react'
import { limits, type NewAccount } from '#api'
import { api } from '../api/client.ts'
import { useSession } from '../api/session.ts'
import { submitting } from '../ui/dialog.tsx'
import { ProblemAlert } from '../ui/problems.tsx'
import { useText } from './strings.ts'

interface FieldProps {
  value: string
  onChange(event: ChangeEvent<HTMLInputElement>): void
  /** It is being chosen, so its rules are shown. */
  isNew?: boolean
}

export function UsernameField({ isNew, ...props }: FieldProps) {
  const t = useText()
  return (
    <TextInput
      label={t('username')}
      description={isNew && t('usernameHint')}
      autoComplete="username"
      autoCapitalize="none"
      autoFocus
      required
      withAsterisk={false}
      maxLength={limits.nameLength}
      {...props}
    />
  )
}

export function PasswordField({ isNew, ...props }: FieldProps & { label?: string }) {
  const t = useText()
  return (
    <PasswordInput
      label={t('password')}
      description={isNew && t('passwordHint', { count: limits.passwordMinLength })}
      autoComplete={isNew ? 'new-password' : 'current-password'}
      minLength={isNew ? limits.passwordMinLength : undefined}
      required
      withAsterisk={false}
      visibilityToggleButtonProps={{ 'aria-label': t('showPassword') }}
      {...props}
    />
  )
}

export function AccountForm({
  submit,
  onSubmit,
  children,
}: {
  submit: string
  onSubmit(): Promise<unknown>
  children?: ReactNode
}) {
  const action = useMutation({ mutationFn: onSubmit })
  return (
    <form onSubmit={submitting(action.mutate)}>
      <Stack>
        {children}
        <ProblemAlert error={action.error} />
        <Button type="submit" loading={action.isPending}>
          {submit}
        </Button>
      </Stack>
    </form>
  )
}

export function NewAccountForm({ submit, create }: { submit: string; create(account: NewAccount): Promise<unknown> }) {
  const t = useText()
  const [username, setUsername] = useInputState('')
  const [name, setName] = useInputState('')
  const [password, setPassword] = useInputState('')
  return (
    <AccountForm submit={submit} onSubmit={() => create({ username, name: name.trim() || undefined, password })}>
      <UsernameField isNew value={username} onChange={setUsername} />
      <TextInput
        label={t('name')}
        placeholder={t('optional')}
        autoComplete="name"
        maxLength={limits.nameLength}
        value={name}
        onChange={setName}
      />
      <PasswordField isNew value={password} onChange={setPassword} />
    </AccountForm>
  )
}

/** Renders nothing unless the server has an organisation's sign-in. `next` is the path to come back to. */
export function OidcButton({ next }: { next?: string }) {
  const t = useText()
  const { oidc: provider } = useSession()
  const start = useMutation({
    mutationFn: () => api.session.startOidc({ next }),
    onSuccess: ({ url }) => location.assign(url),
  })
  if (!provider) return null
  return (
    <>
      <Divider label={t('or')} />
      <ProblemAlert error={start.error} />
      <Button variant="default" loading={start.isPending} onClick={() => start.mutate()}>
        {t('signInWith', { provider })}
      </Button>
    </>
  )
}
