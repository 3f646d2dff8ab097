import { Anchor, Checkbox, Select, SimpleGrid } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { type ImportOptions, type ImportReport, limits } from '#api'
import { orpc } from '../api/client.ts'
import { useUser } from '../api/session.ts'
import { useFormat } from '../i18n/format.ts'
import { ChoiceCards } from '../ui/choice-cards.tsx'
import { CommitInput } from '../ui/commit-input.tsx'
import { useFormatNames } from './format-names.ts'
import { useText } from './strings.ts'

export type Choices = Partial<Omit<ImportOptions, 'preview' | 'skipBroken'>>

const encodings = [
  'UTF-8',
  'GB18030',
  'Big5',
  'UTF-16LE',
  'UTF-16BE',
  'Windows-1252',
  'Windows-1251',
  'Shift_JIS',
  'EUC-KR',
]

interface Props {
  report: ImportReport | null
  choices: Choices
  onChange(changes: Choices): void
}

function WorkFields({ choices: { labelsAs = 'finished', annotator = '' }, onChange }: Props) {
  const t = useText()
  const user = useUser()
  return (
    <>
      <ChoiceCards
        label={t('labelsAs')}
        columns={2}
        choices={(['finished', 'suggestions'] as const).map(value => ({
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
          placeholder={user.name}
          maw={360}
          maxLength={limits.nameLength}
          value={annotator}
          onCommit={name => onChange({ annotator: name || undefined })}
        />
      )}
    </>
  )
}

function RareFields({ choices, onChange }: Props) {
  const t = useText()
  const units = (['code-points', 'utf-16', 'graphemes'] as const).map(value => ({ value, label: t(value) }))
  return (
    <SimpleGrid cols={2} spacing="xs">
      <CommitInput
        label={t('textColumn')}
        placeholder={t('automatic')}
        maxLength={limits.nameLength}
        value={choices.textColumn ?? ''}
        onCommit={name => onChange({ textColumn: name || undefined })}
      />
      <Select
        label={t('offsets')}
        data={[{ value: '', label: t('automatic') }, ...units]}
        value={choices.offsets ?? ''}
        onChange={offsets => onChange({ offsets: offsets || undefined })}
      />
    </SimpleGrid>
  )
}

/** Only the options that matter for what the files turned out to be. */
export function OptionFields(props: Props) {
  const { report, choices, onChange } = props
  const t = useText()
  const format = useFormat()
  const named = useFormatNames()
  const { data: catalogue } = useQuery(orpc.settings.catalogue.queryOptions())
  const [expanded, setExpanded] = useState(false)
  const automatic = (chosen: unknown, found: string[] = []) => ({
    value: '',
    label: chosen || found.length === 0 ? t('automatic') : t('recognised', { names: format.list(found) }),
  })
  const formats = catalogue?.importFormats.map(value => ({ value, label: named(value).name })) ?? []
  return (
    <>
      <SimpleGrid cols={3} spacing="xs">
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
          inputWrapperOrder={['label', 'input', 'description']}
          data={[automatic(choices.encoding, report?.encodings), ...encodings]}
          value={choices.encoding ?? ''}
          onChange={encoding => onChange({ encoding: encoding || undefined })}
        />
        {report?.formats.includes('text') && (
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
      </SimpleGrid>
      {(!!report?.marks || choices.labelsAs || choices.annotator) && <WorkFields {...props} />}
      {(!report?.marks || choices.sentences) && (
        <Checkbox
          label={t('sentences')}
          description={t('sentencesText')}
          checked={choices.sentences ?? false}
          onChange={event => onChange({ sentences: event.target.checked })}
        />
      )}
      {expanded || report?.problemCount || choices.textColumn || choices.offsets ? (
        <RareFields {...props} />
      ) : (
        <Anchor component="button" size="sm" w="fit-content" onClick={() => setExpanded(true)}>
          {t('more')}
        </Anchor>
      )}
    </>
  )
}
