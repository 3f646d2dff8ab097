import { Anchor } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useLocation, useSearch } from '@tanstack/react-router'
import { useState } from 'react'
import type { NewAccount } from '#api'
import { api, orpc } from '../api/client.ts'
import { restartAt, useSession } from '../api/session.ts'
import { ButtonLink, TextLink } from '../ui/link.tsx'
import { Loading } from '../ui/page.tsx'
import { ProblemAlert } from '../ui/problems.tsx'
import { useCommonText } from '../ui/strings.ts'
import { EntryCard } from './entry-card.tsx'
import { AccountForm, NewAccountForm, OidcButton } from './fields.tsx'
import { useText } from './strings.ts'

export function InvitationPage() {
  const t = useText()
  const common = useCommonText()
  const { token = '-' } = useSearch({ from: '/invite' })
  const { href } = useLocation()
  const { user } = useSession()
  const [asSomeoneElse, setAsSomeoneElse] = useState(false)
  const { data: invitation, error } = useQuery(orpc.invitations.preview.queryOptions({ input: { token } }))
  const accept = (account?: NewAccount) =>
    api.invitations.accept({ token, account }).then(({ projectId }) => restartAt(`/projects/${projectId}`))

  if (!invitation) {
    return error ? (
      <EntryCard title={t('invitation')}>
        <ProblemAlert error={error} />
        <ButtonLink to="/" variant="default">
          {t('haveAccount')}
        </ButtonLink>
      </EntryCard>
    ) : (
      <Loading />
    )
  }
  return (
    <EntryCard
      title={t('join', { project: invitation.projectName })}
      text={t('invitedAs', { role: common(invitation.role) })}
    >
      {user && !asSomeoneElse ? (
        <>
          <AccountForm submit={t('joinAs', { name: user.name })} onSubmit={() => accept()} />
          <Anchor component="button" size="sm" onClick={() => setAsSomeoneElse(true)}>
            {t('otherAccount')}
          </Anchor>
        </>
      ) : (
        <>
          <NewAccountForm submit={t('createAndJoin')} create={accept} />
          <OidcButton next={href} />
          <TextLink to="/sign-in" search={{ next: href }} ta="center">
            {t('haveAccount')}
          </TextLink>
        </>
      )}
    </EntryCard>
  )
}
