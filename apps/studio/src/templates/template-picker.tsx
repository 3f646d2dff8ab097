import { Group, ScrollArea, Select, Stack, Text } from '@mantine/core'
import type { Label } from '#core'
import type { Language } from '#messages'
import { languages, useLanguage } from '../i18n/language.ts'
import { LabelChip } from '../ui/label-chip.tsx'
import { type TemplateName, templates } from './catalogue.ts'
import { useText } from './strings.ts'
import { addTemplate } from './template.ts'

export interface TemplateChoice {
  readonly name: TemplateName | 'none'
  readonly language: Language
}

export const withTemplate = (labels: readonly Label[], { name, language }: TemplateChoice) =>
  name === 'none' ? labels : addTemplate(labels, templates[name], language)

interface Props {
  value: TemplateChoice
  onChange(value: TemplateChoice): void
  optional?: boolean
}

export function TemplatePicker({ value, onChange, optional }: Props) {
  const t = useText()
  const language = useLanguage()
  const schema = { revision: 0, labels: withTemplate([], value) }
  const options = Object.entries(templates).map(([name, { title }]) => ({ value: name, label: title[language] }))
  return (
    <Stack gap="xs">
      <Group gap="xs" align="flex-end">
        <Select
          label={t('template')}
          flex={1}
          data={optional ? [{ value: 'none', label: t('none') }, ...options] : options}
          value={value.name}
          onChange={name => onChange({ ...value, name: name as TemplateName })}
        />
        {value.name !== 'none' && (
          <Select
            label={t('namedIn')}
            w={140}
            data={Object.entries(languages).map(([code, { name }]) => ({ value: code, label: name }))}
            value={value.language}
            onChange={code => onChange({ ...value, language: code as Language })}
          />
        )}
      </Group>
      {value.name !== 'none' && (
        <>
          <Text size="xs" c="dimmed">
            {templates[value.name].about[language]}
          </Text>
          <ScrollArea.Autosize mah={112} type="auto" viewportProps={{ tabIndex: 0 }}>
            <Group gap={4}>
              {schema.labels
                .filter(label => label.kind !== 'role')
                .map(({ id }) => (
                  <LabelChip key={id} schema={schema} id={id} />
                ))}
            </Group>
          </ScrollArea.Autosize>
        </>
      )}
    </Stack>
  )
}
