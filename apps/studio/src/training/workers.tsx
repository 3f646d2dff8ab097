import { Badge, Button, Table } from '@mantine/core'
import { IconTrash } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { Worker } from '#api'
import { api, orpc } from '../api/client.ts'
import { useAction } from '../api/use-action.ts'
import { useFormat } from '../i18n/format.ts'
import { IconButton } from '../ui/icon-button.tsx'
import { LoopbackWarning } from '../ui/loopback-warning.tsx'
import { Loaded, Section } from '../ui/page.tsx'
import { NewSecretDialog } from '../ui/secret-dialog.tsx'
import { useText } from './strings.ts'

function NewWorkerDialog({ onClose }: { onClose(): void }) {
  const t = useText()
  async function create(name: string) {
    const { token } = await api.workers.create({ name })
    return `npx spanloop worker --server ${location.origin} --token ${token}`
  }
  return (
    <NewSecretDialog
      title={t('addWorker')}
      nameLabel={t('workerName')}
      submit={t('getCommand')}
      create={create}
      text={t('commandText')}
      label={t('command')}
      onClose={onClose}
    >
      <LoopbackWarning />
    </NewSecretDialog>
  )
}

function WorkerRow({ worker: { id, name, local, online, device, seenAt } }: { worker: Worker }) {
  const t = useText()
  const format = useFormat()
  const revoke = useAction(() => api.workers.revoke({ workerId: id }))
  const away = seenAt ? t('lastSeen', { when: format.ago(seenAt) }) : t('neverSeen')
  return (
    <Table.Tr>
      <Table.Td>{local ? t('thisServer') : name}</Table.Td>
      <Table.Td>{device?.toUpperCase()}</Table.Td>
      <Table.Td>
        <Badge color={online ? 'green' : 'gray'}>{online ? t('online') : away}</Badge>
      </Table.Td>
      <Table.Td w={48}>
        {!local && <IconButton icon={IconTrash} label={t('revoke', { name })} onClick={() => revoke.mutate()} />}
      </Table.Td>
    </Table.Tr>
  )
}

export function Workers() {
  const t = useText()
  const workers = useQuery(orpc.workers.list.queryOptions({ refetchInterval: 3000 }))
  const [adding, setAdding] = useState(false)
  return (
    <Section
      title={t('workers')}
      text={t('workersText')}
      actions={
        <Button variant="default" onClick={() => setAdding(true)}>
          {t('addWorker')}
        </Button>
      }
    >
      <Loaded query={workers}>
        {all => (
          <Table>
            <Table.Tbody>
              {all.map(worker => (
                <WorkerRow key={worker.id} worker={worker} />
              ))}
            </Table.Tbody>
          </Table>
        )}
      </Loaded>
      {adding && <NewWorkerDialog onClose={() => setAdding(false)} />}
    </Section>
  )
}
