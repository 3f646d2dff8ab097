import { Button, Text, TextInput } from '@mantine/core'
import { useInputState } from '@mantine/hooks'
import { useNavigate } from '@tanstack/react-router'
import { useState } from 'react'
import { archiveAddress, limits } from '#api'
import { api } from '../api/client.ts'
import { useProject } from '../api/project.ts'
import { useUser } from '../api/session.ts'
import { useAction } from '../api/use-action.ts'
import { useProjectUpdate } from '../api/use-project-update.ts'
import { DownloadButton } from '../export/download-button.tsx'
import { useUnblinding } from '../export/use-unblinding.tsx'
import { CommitInput, CommitTextarea } from '../ui/commit-input.tsx'
import { FormDialog } from '../ui/dialog.tsx'
import { Page, Section } from '../ui/page.tsx'
import { useText } from './strings.ts'
import { Webhooks } from './webhooks.tsx'

function DeleteDialog({ onClose }: { onClose(): void }) {
  const t = useText()
  const navigate = useNavigate()
  const project = useProject()
  const [name, setName] = useInputState('')
  const remove = useAction(() => api.projects.delete({ projectId: project.id, name }), {
    inline: true,
    onSuccess: () => navigate({ to: '/' }),
  })
  return (
    <FormDialog
      title={t('delete')}
      submit={t('delete')}
      danger
      disabled={name.trim() !== project.name}
      action={remove}
      onSubmit={remove.mutate}
      onClose={onClose}
    >
      <Text size="sm">{t('deleteText')}</Text>
      <TextInput label={t('typeName', { name: project.name })} data-autofocus value={name} onChange={setName} />
    </FormDialog>
  )
}

export function SettingsPage() {
  const t = useText()
  const { admin } = useUser()
  const { project, update } = useProjectUpdate()
  const { blind, blocked, choice } = useUnblinding()
  const [deleting, setDeleting] = useState(false)
  return (
    <Page narrow title={t('settings')}>
      <Section title={t('about')}>
        <CommitInput
          label={t('name')}
          maxLength={limits.nameLength}
          value={project.name}
          onCommit={name => name && update({ name })}
        />
        <CommitTextarea
          label={t('description')}
          minRows={2}
          maxLength={limits.noteLength}
          value={project.description}
          onCommit={description => update({ description })}
        />
      </Section>
      <Section
        title={t('archive')}
        text={t('archiveText')}
        actions={<DownloadButton variant="default" address={blocked ? undefined : archiveAddress(project.id, blind)} />}
      >
        {choice}
      </Section>
      <Webhooks />
      {admin && (
        <Section
          title={t('delete')}
          text={t('deleteText')}
          actions={
            <Button color="red" variant="light" onClick={() => setDeleting(true)}>
              {t('delete')}
            </Button>
          }
        />
      )}
      {deleting && <DeleteDialog onClose={() => setDeleting(false)} />}
    </Page>
  )
}
