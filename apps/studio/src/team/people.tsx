import { Badge, Button, Select, Table, Text } from '@mantine/core'
import { IconUserMinus, IconUserPlus, IconX } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { type Invitation, type Member, type Role, roles } from '#api'
import { api, orpc } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { useUser } from '../api/session.ts'
import { useAction } from '../api/use-action.ts'
import { useFormat } from '../i18n/format.ts'
import { ChoiceCards } from '../ui/choice-cards.tsx'
import { FormDialog } from '../ui/dialog.tsx'
import { IconButton } from '../ui/icon-button.tsx'
import { LoopbackWarning } from '../ui/loopback-warning.tsx'
import { Section } from '../ui/page.tsx'
import { notifyDone } from '../ui/problems.tsx'
import { SecretDialog } from '../ui/secret-dialog.tsx'
import { useCommonText } from '../ui/strings.ts'
import { useText } from './strings.ts'

function InviteDialog({ onClose }: { onClose(): void }) {
  const t = useText()
  const common = useCommonText()
  const format = useFormat()
  const projectId = useProjectId()
  const [role, setRole] = useState<Role>('annotator')
  const create = useAction(() => api.invitations.create({ projectId, role }), { inline: true })
  if (create.data) {
    return (
      <SecretDialog
        title={t('invite')}
        text={t('linkText', { date: format.date(create.data.expiresAt) })}
        label={t('link')}
        value={location.origin + create.data.path}
        onClose={onClose}
      >
        <LoopbackWarning />
      </SecretDialog>
    )
  }
  const choices = roles.map(value => ({ value, title: common(value), text: t(`${value}Text`) }))
  return (
    <FormDialog title={t('invite')} submit={t('makeLink')} action={create} onSubmit={create.mutate} onClose={onClose}>
      <ChoiceCards label={t('role')} choices={choices} value={role} onChange={setRole} />
    </FormDialog>
  )
}

function MemberRow({ member: { id, name, username, role, admin } }: { member: Member }) {
  const t = useText()
  const common = useCommonText()
  const target = { projectId: useProjectId(), userId: id }
  const isMe = useUser().id === id
  const [removing, setRemoving] = useState(false)
  const setRole = useAction((role: Role) => api.members.setRole({ ...target, role }), {
    onSuccess: () => notifyDone(common('saved')),
  })
  const remove = useAction(() => api.members.remove(target), { inline: true })
  const fixed = isMe || admin
  return (
    <Table.Tr>
      <Table.Td>
        {name} {isMe && <Badge color="gray">{t('you')}</Badge>}
      </Table.Td>
      <Table.Td>{username}</Table.Td>
      <Table.Td w={170}>
        {fixed ? (
          admin ? (
            t('admin')
          ) : (
            common(role)
          )
        ) : (
          <Select
            size="xs"
            aria-label={t('roleOf', { name })}
            data={roles.map(value => ({ value, label: common(value) }))}
            value={role}
            onChange={chosen => setRole.mutate(chosen as Role)}
          />
        )}
      </Table.Td>
      <Table.Td w={84} ta="right">
        {!fixed && <IconButton icon={IconUserMinus} label={t('remove', { name })} onClick={() => setRemoving(true)} />}
        {removing && (
          <FormDialog
            title={t('remove', { name })}
            submit={t('remove', { name })}
            danger
            action={remove}
            onSubmit={remove.mutate}
            onClose={() => setRemoving(false)}
          >
            <Text size="sm">{t('removeText')}</Text>
          </FormDialog>
        )}
      </Table.Td>
    </Table.Tr>
  )
}

function InvitationRow({ invitation: { id, role, expiresAt } }: { invitation: Invitation }) {
  const t = useText()
  const projectId = useProjectId()
  const revoke = useAction(() => api.invitations.revoke({ projectId, invitationId: id }))
  return (
    <Table.Tr c="dimmed">
      <Table.Td>{t('pending')}</Table.Td>
      <Table.Td>{t('until', { date: useFormat().date(expiresAt) })}</Table.Td>
      <Table.Td>{useCommonText()(role)}</Table.Td>
      <Table.Td ta="right">
        <IconButton icon={IconX} label={t('withdraw')} onClick={() => revoke.mutate()} />
      </Table.Td>
    </Table.Tr>
  )
}

export function People({ members }: { members: Member[] }) {
  const t = useText()
  const input = { projectId: useProjectId() }
  const { data: invitations } = useQuery(orpc.invitations.list.queryOptions({ input, refetchInterval: 5000 }))
  const [inviting, setInviting] = useState(false)
  return (
    <Section
      title={t('people')}
      actions={
        <Button leftSection={<IconUserPlus size={16} />} onClick={() => setInviting(true)}>
          {t('invite')}
        </Button>
      }
    >
      <Table>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>{t('name')}</Table.Th>
            <Table.Th>{t('username')}</Table.Th>
            <Table.Th colSpan={2}>{t('role')}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {members.map(member => (
            <MemberRow key={member.id} member={member} />
          ))}
          {invitations?.map(invitation => (
            <InvitationRow key={invitation.id} invitation={invitation} />
          ))}
        </Table.Tbody>
      </Table>
      {inviting && <InviteDialog onClose={() => setInviting(false)} />}
    </Section>
  )
}
