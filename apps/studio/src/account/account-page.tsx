import { Box } from '@mantine/core'
import { useInputState } from '@mantine/hooks'
import { api } from '../api/client.ts'
import { useUser } from '../api/session.ts'
import { Page, Section } from '../ui/page.tsx'
import { notifyDone } from '../ui/problems.tsx'
import { AccountForm, PasswordField } from './fields.tsx'
import { useText } from './strings.ts'
import { Tokens } from './tokens.tsx'

function PasswordSection() {
  const t = useText()
  const [current, setCurrent] = useInputState('')
  const [password, setPassword] = useInputState('')
  async function change() {
    await api.session.changePassword({ current, password })
    setCurrent('')
    setPassword('')
    notifyDone(t('passwordChanged'))
  }
  return (
    <Section title={t('changePassword')} text={t('changePasswordText')}>
      <Box maw={360}>
        <AccountForm submit={t('changePassword')} onSubmit={change}>
          <PasswordField label={t('currentPassword')} value={current} onChange={setCurrent} />
          <PasswordField label={t('newPassword')} isNew value={password} onChange={setPassword} />
        </AccountForm>
      </Box>
    </Section>
  )
}

export function AccountPage() {
  const t = useText()
  const { username } = useUser()
  return (
    <Page narrow title={t('account')} text={t('signedInAs', { username })}>
      <PasswordSection />
      <Tokens />
    </Page>
  )
}
