import { Anchor, Group, Stack, Text, Textarea, TextInput } from '@mantine/core'
import { useInputState } from '@mantine/hooks'
import { IconTrash } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { type ExportOptions, limits, type Release, releaseAddress } from '#api'
import { api, orpc } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { useFormat } from '../i18n/format.ts'
import { FormDialog } from '../ui/dialog.tsx'
import { IconButton } from '../ui/icon-button.tsx'
import { Section } from '../ui/page.tsx'
import { useCommonText } from '../ui/strings.ts'
import { useText } from './strings.ts'
import { useUnblinding } from './use-unblinding.tsx'

export function ReleaseDialog({ options, onClose }: { options: ExportOptions; onClose(): void }) {
  const t = useText()
  const [name, setName] = useInputState('')
  const [description, setDescription] = useInputState('')
  const create = useAction(
    () => api.releases.create({ ...options, name, description: description.trim() || undefined }),
    { inline: true, onSuccess: onClose },
  )
  return (
    <FormDialog
      title={t('freeze')}
      submit={t('freeze')}
      disabled={!name.trim()}
      action={create}
      onSubmit={create.mutate}
      onClose={onClose}
    >
      <Text size="sm">{t('freezeText')}</Text>
      <TextInput
        label={t('name')}
        placeholder="v1.0"
        data-autofocus
        maxLength={limits.nameLength}
        value={name}
        onChange={setName}
      />
      <Textarea
        label={t('description')}
        autosize
        minRows={2}
        maxLength={limits.noteLength}
        value={description}
        onChange={setDescription}
      />
    </FormDialog>
  )
}

function ReleaseRow({ release, address }: { release: Release; address: string | undefined }) {
  const t = useText()
  const { id, name, createdAt, bytes, sha256, summary } = release
  const common = useCommonText()
  const format = useFormat()
  const projectId = useProjectId()
  const [deleting, setDeleting] = useState(false)
  const remove = useAction(() => api.releases.delete({ projectId, releaseId: id }), { inline: true })
  return (
    <Group wrap="nowrap">
      <Stack gap={0} flex={1} miw={0}>
        <Anchor href={address} c={address ? undefined : 'dimmed'} download size="sm" fw={550} truncate>
          {name}
        </Anchor>
        <Text size="xs" c="dimmed" title={`SHA-256 ${sha256}`}>
          {[format.dateTime(createdAt), common('documents', { count: summary.documents }), format.bytes(bytes)].join(
            ' · ',
          )}
        </Text>
      </Stack>
      <IconButton icon={IconTrash} label={t('delete', { name })} onClick={() => setDeleting(true)} />
      {deleting && (
        <FormDialog
          title={t('delete', { name })}
          submit={t('delete', { name })}
          danger
          action={remove}
          onSubmit={remove.mutate}
          onClose={() => setDeleting(false)}
        >
          <Text size="sm">{t('deleteText')}</Text>
        </FormDialog>
      )}
    </Group>
  )
}

export function Releases() {
  const t = useText()
  const projectId = useProjectId()
  const { blind, blocked, choice } = useUnblinding()
  const { data: releases } = useQuery(orpc.releases.list.queryOptions({ input: { projectId } }))
  if (!releases?.length) return null
  return (
    <Section title={t('releases')}>
      {choice}
      {releases.map(release => (
        <ReleaseRow
          key={release.id}
          release={release}
          address={blocked ? undefined : releaseAddress(projectId, release.id, blind)}
        />
      ))}
    </Section>
  )
}
