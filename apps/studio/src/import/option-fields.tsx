import { Autocomplete, Checkbox, Select, TagsInput } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { type ImportReport, limits } from '#api'
import { orpc } from '../api/client.ts'
import { useUser } from '../api/session.ts'
import { useFormat } from '../i18n/format.ts'
import { ChoiceCards } from '../ui/choice-cards.tsx'
import { CommitInput, useTyping } from '../ui/commit-input.tsx'
import { encodings } from '../ui/encodings.ts'
import { Section } from '../ui/page.tsx'
import { useFormatNames } from './format-names.ts'
import { useText } from './strings.ts'
import type { Choices } from './use-import.ts'

export interface FieldProps {
  report: ImportReport | null
  choices: Choices
  onChange(changes: Choices): void
}

const hasFormat = ({ report, choices }: FieldProps, ...formats: string[]) =>
  formats.some(format => choices.format === format || report?.formats.includes(format))

function TextColumn({ report, choices, onChange }: FieldProps) {
  const t = useText()
  const choose = (name: string) => onChange({ textColumn: name || undefined })
  const { onChange: type, ...typing } = useTyping({ value: choices.textColumn ?? '', onCommit: choose })
  return (
    <Autocomplete
      {...typing}
      label={t('textColumn')}
      placeholder={t('automatic')}
      maxLength={limits.nameLength}
      data={report?.columns}
      filter={({ options }) => options}
      onChange={value => type({ target: { value } })}
      onOptionSubmit={choose}
    />
  )
}

/** Only the options that matter for what the files turned out to be. */
export function ReadingFields(props: FieldProps) {
  const { report, choices, onChange } = props
  const t = useText()
  const format = useFormat()
  const named = useFormatNames()
  const { data: catalogue } = useQuery(orpc.settings.catalogue.queryOptions())
  const automatic = (chosen?: unknown, found: string[] = []) =>
    ({
      value: '',
      label: chosen || found.length === 0 ? t('automatic') : t('recognised', { names: format.list(found) }),
    }) as const
  const formats = catalogue?.importFormats.map(value => ({ value, label: named(value).name })) ?? []
  const units = (['code-points', 'utf-16', 'graphemes'] as const).map(value => ({ value, label: t(value) }))
  return (
    <Section title={t('reading')}>
      <Select
        label={t('format')}
        data={[
          automatic(
            choices.format,
            report?.formats.map(code => named(code).name),
          ),
          ...formats,
        ]}
        value={choices.format ?? ''}
        onChange={code => onChange({ format: code || undefined })}
      />
      <Select
        label={t('encoding')}
        description={t('encodingText')}
        data={[automatic(choices.encoding, report?.encodings), ...encodings]}
        value={choices.encoding ?? ''}
        onChange={encoding => onChange({ encoding: encoding || undefined })}
      />
      {hasFormat(props, 'text', 'docx', 'pdf', 'html') && (
        <Select
          label={t('split')}
          data={[
            { value: 'file', label: t('splitFile') },
            { value: 'paragraph', label: t('splitParagraph') },
            { value: 'line', label: t('splitLine') },
          ]}
          value={choices.split ?? 'file'}
          onChange={split => onChange({ split: split ?? undefined })}
        />
      )}
      {(!report?.documents || report.columns.length > 0 || choices.textColumn) && <TextColumn {...props} />}
      {(hasFormat(props, 'doccano', 'uie', 'label-studio') || choices.offsets) && (
        <Select
          label={t('offsets')}
          data={[automatic(), ...units]}
          value={choices.offsets ?? ''}
          onChange={offsets => onChange({ offsets: offsets || undefined })}
        />
      )}
    </Section>
  )
}

function TriggerFields({ report, choices, onChange }: FieldProps) {
  const t = useText()
  return (
    <>
      <TagsInput
        label={t('triggers')}
        description={t('triggersText')}
        data={report?.spanLabels}
        splitChars={[]}
        value={choices.triggers ?? []}
        onChange={labels =>
          onChange(labels.length > 0 ? { triggers: labels } : { triggers: undefined, roles: undefined })
        }
      />
      {choices.triggers && (
        <Select
          label={t('roles')}
          data={[
            { value: 'relations', label: t('rolesFromRelations') },
            { value: 'labels', label: t('rolesFromLabels') },
          ]}
          value={choices.roles ?? 'relations'}
          onChange={roles => onChange({ roles: roles ?? undefined })}
        />
      )}
    </>
  )
}

/** Renders nothing for files without annotations. */
export function LabelFields(props: FieldProps) {
  const { report, choices, onChange } = props
  const { labelsAs = 'finished', annotator = '' } = choices
  const t = useText()
  const user = useUser()
  if (!report?.marks && !choices.labelsAs && !annotator && !choices.triggers) return null
  const emptyByDefault = hasFormat(props, 'brat') ? 'finished' : 'unlabelled'
  return (
    <Section title={t('annotations')}>
      <ChoiceCards
        label={t('labelsAs')}
        choices={(['finished', 'gold', 'suggestions'] as const).map(value => ({
          value,
          title: t(value),
          text: t(`${value}Text`),
        }))}
        value={labelsAs}
        onChange={chosen => onChange({ labelsAs: chosen })}
      />
      {labelsAs === 'finished' && (
        <CommitInput
          label={t('annotator')}
          description={t('annotatorText')}
          placeholder={user.name}
          maxLength={limits.nameLength}
          value={annotator}
          onCommit={name => onChange({ annotator: name || undefined })}
        />
      )}
      {hasFormat(props, 'doccano', 'uie', 'brat') && (
        <Checkbox
          label={t('emptyIsFinished')}
          checked={(choices.empty ?? emptyByDefault) === 'finished'}
          onChange={event => onChange({ empty: event.target.checked ? 'finished' : 'unlabelled' })}
        />
      )}
      {(hasFormat(props, 'doccano', 'uie', 'label-studio', 'conll') || choices.triggers) && (
        <TriggerFields {...props} />
      )}
    </Section>
  )
}
