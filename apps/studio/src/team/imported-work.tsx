import { Button, Group, Select, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { Annotator, Member } from '#api'
import { api, orpc } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { FormDialog } from '../ui/dialog.tsx'
import { Section } from '../ui/page.tsx'
import { notifyDone } from '../ui/problems.tsx'
import { useCommonText } from '../ui/strings.ts'
import { useText } from './strings.ts'

function GiveDialog({ annotator, members, onClose }: { annotator: Annotator; members: Member[]; onClose(): void }) {
  const t = useText()
  const projectId = useProjectId()
  const [userId, setUserId] = useState<string | null>(null)
  const give = useAction(() => api.members.adopt({ projectId, userId: userId!, annotatorId: annotator.id }), {
    inline: true,
    onSuccess({ documents }) {
      notifyDone(t('given', { count: documents }))
      onClose()
    },
  })
  return (
    <FormDialog
      title={t('giveTitle', annotator)}
      submit={t('give')}
      disabled={!userId}
      action={give}
      onSubmit={give.mutate}
      onClose={onClose}
    >
      <Text size="sm">{t('giveText')}</Text>
      <Select
        label={t('member')}
        data={members.map(({ id, name }) => ({ value: id, label: name }))}
        value={userId}
        onChange={setUserId}
      />
    </FormDialog>
  )
}

/** Renders nothing unless files brought annotators' names with them. */
export function ImportedWork({ members }: { members: Member[] }) {
  const t = useText()
  const common = useCommonText()
  const { data = [] } = useQuery(orpc.members.annotators.queryOptions({ input: { projectId: useProjectId() } }))
  const [giving, setGiving] = useState<Annotator>()
  const names = data.filter(annotator => annotator.imported)
  if (names.length === 0) return null
  return (
    <Section title={t('imported')} text={t('importedText')}>
      {names.map(({ id, name, finished }) => (
        <Group key={id} wrap="nowrap">
          <Text size="sm" flex={1} truncate>
            {name}
          </Text>
          <Text size="sm" c="dimmed">
            {common('documents', { count: finished })}
          </Text>
          <Button size="xs" variant="default" onClick={() => setGiving({ id, name })}>
            {t('give')}
          </Button>
        </Group>
      ))}
      {giving && <GiveDialog annotator={giving} members={members} onClose={() => setGiving(undefined)} />}
    </Section>
  )
}
