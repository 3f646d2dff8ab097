import { Code, SimpleGrid, Stack, Text, Textarea, TextInput } from '@mantine/core'
import { useInputState } from '@mantine/hooks'
import { useState } from 'react'
import { limits, type StoredDictionary } from '#api'
import { findLabel, type LabelId } from '#core'
import type { Dictionary } from '#suggest'
import { api } from '../api/client.ts'
import { useProjectId, useSchema } from '../api/project.ts'
import { useAction } from '../api/use-action.ts'
import { FormDialog } from '../ui/dialog.tsx'
import { LabelSelect } from '../ui/label-select.tsx'
import { useCommonText } from '../ui/strings.ts'
import { useText } from './strings.ts'
import { dictionaryOf, Trial } from './trial.tsx'

/** Without an id it is a new one. */
export type Edited = Pick<StoredDictionary, 'dictionary'> & Partial<StoredDictionary>

export const contentOf = (dictionary: Dictionary) =>
  dictionary.kind === 'pattern' ? dictionary.pattern : dictionary.phrases.join('\n')

const patternParts = [
  ['\\d+', 'digits'],
  ['(年|月)', 'either'],
  ['(左右)?', 'optional'],
  ['\\p{Han}{2,4}', 'characters'],
  ['(?<span>…)', 'spanGroup'],
] as const

interface SuggestedAsProps {
  value: LabelId | undefined
  onChange(label: LabelId | undefined): void
}

export function SuggestedAs({ value, onChange }: SuggestedAsProps) {
  const t = useText()
  const schema = useSchema()
  const label = value === undefined ? undefined : findLabel(schema, value)
  return (
    <LabelSelect
      schema={schema}
      kinds={['entity', 'event', 'role']}
      label={t('suggests')}
      placeholder={t('noLabel')}
      description={label ? label.kind === 'role' && t('roleText') : t('noLabelText')}
      inputWrapperOrder={['label', 'input', 'description']}
      clearable
      clearButtonProps={{ 'aria-label': t('noLabel') }}
      value={label?.id ?? null}
      onChange={chosen => onChange(chosen ?? undefined)}
    />
  )
}

export function DictionaryDialog({ edited, onClose }: { edited: Edited; onClose(): void }) {
  const t = useText()
  const common = useCommonText()
  const projectId = useProjectId()
  const { id: dictionaryId, revision = 0, dictionary: before } = edited
  const { kind } = before
  const [name, setName] = useInputState(before.name)
  const [label, setLabel] = useState(before.label)
  const [original] = useState(() => contentOf(before))
  const [content, setContent] = useInputState(original)
  const save = useAction(
    async () => {
      const dictionary = dictionaryOf({ kind, name, label }, content)
      if (dictionaryId) await api.dictionaries.update({ projectId, dictionaryId, revision, dictionary })
      else await api.dictionaries.create({ projectId, dictionaries: [dictionary] })
    },
    { inline: true, onSuccess: onClose },
  )
  return (
    <FormDialog
      size={1080}
      title={dictionaryId ? t('edit', { name: before.name }) : t(kind === 'pattern' ? 'newPattern' : 'newList')}
      submit={common('save')}
      disabled={!name.trim() || !content.trim()}
      action={save}
      onSubmit={save.mutate}
      onClose={() => (content === original || confirm(t('discard'))) && onClose()}
    >
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xl">
        <Stack gap="sm">
          <TextInput label={t('name')} data-autofocus maxLength={limits.nameLength} value={name} onChange={setName} />
          <SuggestedAs value={label} onChange={setLabel} />
          <Textarea
            label={t(kind)}
            description={t(`${kind}Text`)}
            rows={kind === 'pattern' ? 6 : 12}
            wrap={kind === 'pattern' ? 'soft' : 'off'}
            spellCheck={false}
            styles={kind === 'pattern' ? { input: { fontFamily: 'monospace', wordBreak: 'break-all' } } : undefined}
            value={content}
            onChange={setContent}
          />
          {kind === 'pattern' && (
            <SimpleGrid cols={2} spacing="xs" verticalSpacing={4}>
              {patternParts.map(([part, meaning]) => (
                <Text key={part} size="xs" c="dimmed">
                  <Code>{part}</Code> {t(meaning)}
                </Text>
              ))}
            </SimpleGrid>
          )}
        </Stack>
        <Trial kind={kind} label={label} content={content} />
      </SimpleGrid>
    </FormDialog>
  )
}
