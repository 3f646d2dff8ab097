import { Input, SegmentedControl, TextInput } from '@mantine/core'
import { useInputState } from '@mantine/hooks'
import { useNavigate } from '@tanstack/react-router'
import { useState } from 'react'
import { type EncoderChoice, limits, type TextLanguage } from '#api'
import { api } from '../api/client.ts'
import { useAction } from '../api/use-action.ts'
import { useLanguage } from '../i18n/language.ts'
import { type TemplateChoice, TemplatePicker, withTemplate } from '../templates/template-picker.tsx'
import { EncoderCards } from '../training/encoder-cards.tsx'
import { FormDialog } from '../ui/dialog.tsx'
import { useText } from './strings.ts'

export function NewProjectDialog({ onClose }: { onClose(): void }) {
  const t = useText()
  const navigate = useNavigate()
  const [name, setName] = useInputState('')
  const [language, setLanguage] = useState<TextLanguage>(useLanguage())
  const [encoder, setEncoder] = useState<EncoderChoice>()
  const [template, setTemplate] = useState<TemplateChoice>({ name: 'none', language: useLanguage() })

  function chooseLanguage(chosen: TextLanguage) {
    setLanguage(chosen)
    setEncoder(undefined)
    setTemplate({ ...template, language: chosen === 'zh' ? 'zh' : 'en' })
  }

  const create = useAction(
    async () => {
      const { id: projectId } = await api.projects.create({ name, language, labels: withTemplate([], template) })
      if (encoder) await api.projects.update({ projectId, settings: { encoder } })
      await navigate({ to: '/projects/$projectId', params: { projectId } })
    },
    { inline: true },
  )

  return (
    <FormDialog
      title={t('newProject')}
      size="lg"
      submit={t('create')}
      disabled={!name.trim()}
      action={create}
      onSubmit={create.mutate}
      onClose={onClose}
    >
      <TextInput label={t('name')} data-autofocus maxLength={limits.nameLength} value={name} onChange={setName} />
      <Input.Wrapper label={t('language')} labelElement="div">
        <SegmentedControl
          fullWidth
          aria-label={t('language')}
          data={(['zh', 'en', 'other'] as const).map(value => ({ value, label: t(value) }))}
          value={language}
          onChange={chooseLanguage}
        />
      </Input.Wrapper>
      <EncoderCards language={language} value={encoder} onChange={setEncoder} />
      <TemplatePicker optional value={template} onChange={setTemplate} />
    </FormDialog>
  )
}
