import { Alert, Text } from '@mantine/core'
import { useInputState } from '@mantine/hooks'
import { useSearch } from '@tanstack/react-router'
import { api } from '../api/client.ts'
import { restartAt, useSession } from '../api/session.ts'
import { EntryCard } from './entry-card.tsx'
import { AccountForm, OidcButton, PasswordField, UsernameField } from './fields.tsx'
import { useText } from './strings.ts'

/** Anyone can write a link's `next`, so it is only ever read as a path on this server. */
const withinStudio = (next = '/') => location.origin + (next.startsWith('/') ? next : '/')

export function SignInPage() {
  const t = useText()
  const { next, error } = useSearch({ from: '/sign-in' })
  const { needsSetup } = useSession()
  const [username, setUsername] = useInputState('')
  const [password, setPassword] = useInputState('')
  if (needsSetup) return <EntryCard title={t('welcome')} text={t('setupLinkNeeded')} />
  const signIn = () => api.session.signIn({ username, password }).then(() => restartAt(withinStudio(next)))
  return (
    <EntryCard title={t('signIn')} text={t('signInText')}>
      {error && <Alert color="red">{t('oidcFailed')}</Alert>}
      <AccountForm submit={t('signIn')} onSubmit={signIn}>
        <UsernameField value={username} onChange={setUsername} />
        <PasswordField value={password} onChange={setPassword} />
      </AccountForm>
      <OidcButton next={next} />
      <Text size="xs" c="dimmed">
        {t('forgot')}
      </Text>
    </EntryCard>
  )
}
