import { Anchor, Button, Table } from '@mantine/core'
import { IconTrash } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { api, orpc } from '../api/client.ts'
import { useAction } from '../api/use-action.ts'
import { useFormat } from '../i18n/format.ts'
import { IconButton } from '../ui/icon-button.tsx'
import { Section } from '../ui/page.tsx'
import { NewSecretDialog } from '../ui/secret-dialog.tsx'
import { useText } from './strings.ts'

export function Tokens() {
  const t = useText()
  const format = useFormat()
  const { data: tokens = [] } = useQuery(orpc.tokens.list.queryOptions())
  const [adding, setAdding] = useState(false)
  const revoke = useAction((tokenId: string) => api.tokens.revoke({ tokenId }))
  return (
    <Section
      title={t('tokens')}
      text={
        <>
          {t('tokensText')}{' '}
          <Anchor inherit href="/api/reference" target="_blank" underline="always">
            {t('reference')}
          </Anchor>
        </>
      }
      actions={
        <Button variant="default" onClick={() => setAdding(true)}>
          {t('newToken')}
        </Button>
      }
    >
      {tokens.length > 0 && (
        <Table>
          <Table.Tbody>
            {tokens.map(({ id, name, createdAt }) => (
              <Table.Tr key={id}>
                <Table.Td>{name}</Table.Td>
                <Table.Td c="dimmed">{format.dateTime(createdAt)}</Table.Td>
                <Table.Td w={48}>
                  <IconButton icon={IconTrash} label={t('revoke', { name })} onClick={() => revoke.mutate(id)} />
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
      {adding && (
        <NewSecretDialog
          title={t('newToken')}
          nameLabel={t('tokenName')}
          submit={t('newToken')}
          create={async name => (await api.tokens.create({ name })).token}
          text={t('tokenText')}
          label={t('token')}
          onClose={() => setAdding(false)}
        />
      )}
    </Section>
  )
}
