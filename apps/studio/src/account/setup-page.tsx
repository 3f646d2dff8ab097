import { Navigate, useSearch } from '@tanstack/react-router'
import { api } from '../api/client.ts'
import { restartAt, useSession } from '../api/session.ts'
import { EntryCard } from './entry-card.tsx'
import { NewAccountForm } from './fields.tsx'
import { useText } from './strings.ts'

export function SetupPage() {
  const t = useText()
  const { token } = useSearch({ from: '/setup' })
  if (!useSession().needsSetup || !token) return <Navigate to="/" replace />
  return (
    <EntryCard title={t('welcome')} text={t('setupText')}>
      <NewAccountForm
        submit={t('createAccount')}
        create={account => api.session.setup({ ...account, token }).then(() => restartAt('/'))}
      />
    </EntryCard>
  )
}
