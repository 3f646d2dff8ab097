import { useInputState } from '@mantine/hooks'
import { Navigate, useSearch } from '@tanstack/react-router'
import { api } from '../api/client.ts'
import { restartAt } from '../api/session.ts'
import { EntryCard } from './entry-card.tsx'
import { AccountForm, PasswordField } from './fields.tsx'
import { useText } from './strings.ts'

export function ResetPage() {
  const t = useText()
  const { token } = useSearch({ from: '/reset' })
  const [password, setPassword] = useInputState('')
  if (!token) return <Navigate to="/" replace />
  return (
    <EntryCard title={t('reset')} text={t('changePasswordText')}>
      <AccountForm
        submit={t('saveAndSignIn')}
        onSubmit={() => api.session.reset({ token, password }).then(() => restartAt('/'))}
      >
        <PasswordField label={t('newPassword')} isNew value={password} onChange={setPassword} />
      </AccountForm>
    </EntryCard>
  )
}
