import { Button, Paper, Switch, Table } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { Account } from '#api'
import { api, orpc } from '../api/client.ts'
import { useUser } from '../api/session.ts'
import { useAction } from '../api/use-action.ts'
import { useFormat } from '../i18n/format.ts'
import { LoopbackWarning } from '../ui/loopback-warning.tsx'
import { Loaded, Page } from '../ui/page.tsx'
import { SecretDialog } from '../ui/secret-dialog.tsx'
import { useText } from './strings.ts'

function AccountRow({ account }: { account: Account }) {
  const t = useText()
  const format = useFormat()
  const { id: userId, name, username } = account
  const isMe = useUser().id === userId
  const update = useAction((changes: Partial<Account>) => api.users.update({ userId, ...changes }))
  const reset = useAction(() => api.users.resetLink({ userId }))
  const shown = update.isPending ? { ...account, ...update.variables } : account
  return (
    <Table.Tr>
      <Table.Td>{name}</Table.Td>
      <Table.Td>{username}</Table.Td>
      {(['admin', 'disabled'] as const).map(setting => (
        <Table.Td key={setting}>
          <Switch
            aria-label={t('ofUser', { setting: t(setting), name })}
            disabled={isMe}
            checked={shown[setting]}
            onChange={event => update.mutate({ [setting]: event.target.checked })}
          />
        </Table.Td>
      ))}
      <Table.Td ta="right">
        <Button size="xs" variant="default" loading={reset.isPending} onClick={() => reset.mutate()}>
          {t('resetLink')}
        </Button>
        {reset.data && (
          <SecretDialog
            title={t('resetLink')}
            text={t('resetLinkText', { name, date: format.dateTime(reset.data.expiresAt) })}
            label={t('resetLink')}
            value={location.origin + reset.data.path}
            onClose={reset.reset}
          >
            <LoopbackWarning />
          </SecretDialog>
        )}
      </Table.Td>
    </Table.Tr>
  )
}

export function AccountsPage() {
  const t = useText()
  const accounts = useQuery(orpc.users.list.queryOptions())
  return (
    <Page narrow title={t('accounts')} text={t('accountsText')}>
      <Loaded query={accounts}>
        {all => (
          <Paper withBorder p="xs">
            <Table>
              <Table.Thead>
                <Table.Tr>
                  {(['name', 'username', 'admin', 'disabled', 'password'] as const).map(column => (
                    <Table.Th key={column} ta={column === 'password' ? 'right' : undefined}>
                      {t(column)}
                    </Table.Th>
                  ))}
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {all.map(account => (
                  <AccountRow key={account.id} account={account} />
                ))}
              </Table.Tbody>
            </Table>
          </Paper>
        )}
      </Loaded>
    </Page>
  )
}
