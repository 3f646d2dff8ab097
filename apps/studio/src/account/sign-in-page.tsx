import { useInputState } from '@mantine/hooks'
import { useSearch } from '@tanstack/react-router'
import { api } from '../api/client.ts'
import { restartAt, useSession } from '../api/session.ts'
import { EntryCard } from './entry-card.tsx'
import { AccountForm, PasswordField, UsernameField } from './fields.tsx'
import { useText } from './strings.ts'

/** Anyone can write a link's `next`, so it is only ever read as a path on this server. */
const withinStudio = (next = '/') => location.origin + (next.startsWith('/') ? next : '/')

export function SignInPage() {
  const t = useText()
  const { next } = useSearch({ from: '/sign-in' })
  const { needsSetup } = useSession()
  const [username, setUsername] = useInputState('')
  const [password, setPassword] = useInputState('')
  if (needsSetup) return <EntryCard title={t('welcome')} text={t('setupLinkNeeded')} />
  const signIn = () => api.session.signIn({ username, password }).then(() => restartAt(withinStudio(next)))
  return (
    <EntryCard title={t('signIn')} text={t('signInText')}>
      <AccountForm submit={t('signIn')} onSubmit={signIn}>
        <UsernameField value={username} onChange={setUsername} />
        <PasswordField value={password} onChange={setPassword} />
      </AccountForm>
    </EntryCard>
  )
}
