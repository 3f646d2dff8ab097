import { Input, Paper, SimpleGrid, Text, Textarea } from '@mantine/core'
import { useDebouncedCallback } from '@mantine/hooks'
import { useDeferredValue, useState } from 'react'
import { limits } from '#api'
import { api } from '../api/client.ts'
import { useProject } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { Markdown } from '../ui/markdown.tsx'
import { SaveState } from './save-state.tsx'
import { useText } from './strings.ts'

export function Guidelines() {
  const t = useText()
  const project = useProject()
  const [typed, setTyped] = useState<string>()
  const text = typed ?? project.guidelines
  const previewed = useDeferredValue(text)
  const unsaved = text !== project.guidelines
  const save = useAction((guidelines: string) => api.projects.update({ projectId: project.id, guidelines }))
  const saveSoon = useDebouncedCallback(save.mutate, { delay: 1000, flushOnUnmount: true })
  return (
    <Paper withBorder p="lg">
      <SimpleGrid cols={2} spacing="xl">
        <Textarea
          label={t('guidelines')}
          description={t('guidelinesText')}
          autosize
          minRows={16}
          maxLength={limits.guidelinesLength}
          value={text}
          onChange={({ target }) => {
            setTyped(target.value)
            saveSoon(target.value)
          }}
          onBlur={() => unsaved && save.mutate(text)}
        />
        <Input.Wrapper label={t('preview')} labelElement="div">
          {previewed.trim() ? (
            <Markdown>{previewed}</Markdown>
          ) : (
            <Text size="sm" c="dimmed">
              {t('noGuidelines')}
            </Text>
          )}
        </Input.Wrapper>
      </SimpleGrid>
      <SaveState saving={unsaved} />
    </Paper>
  )
}
