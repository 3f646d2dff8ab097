import { FileInput, Group, Paper, ScrollArea, Select, Stack, Text } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import type { LabelId } from '#core'
import type { Dictionary } from '#suggest'
import { api } from '../api/client.ts'
import { useProjectId, useSchema } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { FormDialog } from '../ui/dialog.tsx'
import { encodings } from '../ui/encodings.ts'
import { LabelChip } from '../ui/label-chip.tsx'
import { Loading } from '../ui/page.tsx'
import { ProblemAlert } from '../ui/problems.tsx'
import { SuggestedAs } from './dictionary-dialog.tsx'
import { useText } from './strings.ts'

function Found({ dictionary }: { dictionary: Dictionary }) {
  const t = useText()
  const schema = useSchema()
  const phrases = dictionary.kind === 'phrases' ? dictionary.phrases : []
  return (
    <Paper withBorder p="xs">
      <Group gap="xs">
        <Text size="sm" fw={550}>
          {dictionary.name}
        </Text>
        <Text size="xs" c="dimmed">
          {t('phraseCount', { count: phrases.length })}
        </Text>
        {dictionary.label && <LabelChip schema={schema} id={dictionary.label} />}
      </Group>
      <Text size="sm" c="dimmed" lineClamp={2} dir="auto">
        {phrases.slice(0, 40).join(' · ')}
      </Text>
    </Paper>
  )
}

/** Shows what a file holds before anything is stored. */
export function UploadDialog({ onClose }: { onClose(): void }) {
  const t = useText()
  const projectId = useProjectId()
  const [label, setLabel] = useState<LabelId>()
  const read = useMutation({
    mutationFn: ({ file, encoding }: { file: File; encoding?: string }) =>
      api.dictionaries.readFile({ projectId, name: file.name, file, encoding }),
  })
  const { file, encoding } = read.variables ?? {}
  const dictionaries = read.data?.map(each => ({ ...each, label: each.label ?? label })) ?? []
  const add = useAction(() => api.dictionaries.create({ projectId, dictionaries }), {
    inline: true,
    onSuccess: onClose,
  })
  return (
    <FormDialog
      size="lg"
      title={t('upload')}
      submit={t('add')}
      disabled={dictionaries.length === 0}
      action={add}
      onSubmit={add.mutate}
      onClose={onClose}
    >
      <FileInput
        label={t('file')}
        description={t('uploadText')}
        placeholder={t('chooseFile')}
        value={file ?? null}
        onChange={chosen => {
          add.reset()
          if (chosen) read.mutate({ file: chosen })
        }}
      />
      {file && !/\.xlsx$/i.test(file.name) && (
        <Select
          label={t('encoding')}
          description={t('encodingText')}
          data={[{ value: '', label: t('automatic') }, ...encodings]}
          value={encoding ?? ''}
          onChange={chosen => read.mutate({ file, encoding: chosen || undefined })}
        />
      )}
      {read.isPending && <Loading />}
      <ProblemAlert error={read.error} />
      {read.data && (
        <ScrollArea.Autosize mah={280}>
          <Stack gap="xs">
            {dictionaries.map(dictionary => (
              <Found key={dictionary.name} dictionary={dictionary} />
            ))}
          </Stack>
        </ScrollArea.Autosize>
      )}
      {read.data?.some(each => !each.label) && <SuggestedAs value={label} onChange={setLabel} />}
    </FormDialog>
  )
}
