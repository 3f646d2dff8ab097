import { Select, SimpleGrid } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { type ImportOptions, type ImportReport, limits } from '#api'
import { orpc } from '../api/client.ts'
import { useUser } from '../api/session.ts'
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

export function OptionFields({ report, choices, onChange }: Props) {
  const t = useText()
  const named = useFormatNames()
  const user = useUser()
  const { data: catalogue } = useQuery(orpc.settings.catalogue.queryOptions())
  const automatic = { value: '', label: t('automatic') }
  const formats = catalogue?.importFormats.map(value => ({ value, label: named(value).name })) ?? []
  const { labelsAs = 'finished' } = choices
  return (
    <>
      <SimpleGrid cols={3} spacing="xs">
        <Select
          label={t('format')}
          data={[automatic, ...formats]}
          value={choices.format ?? ''}
          onChange={format => onChange({ format: format || undefined })}
        />
        <Select
          label={t('encoding')}
          description={t('encodingText')}
          inputWrapperOrder={['label', 'input', 'description']}
          data={[automatic, ...encodings]}
          value={choices.encoding ?? ''}
          onChange={encoding => onChange({ encoding: encoding || undefined })}
        />
      </SimpleGrid>
      {(!!report?.marks || choices.labelsAs || choices.annotator) && (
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
              value={choices.annotator ?? ''}
              onCommit={annotator => onChange({ annotator: annotator || undefined })}
            />
          )}
        </>
      )}
    </>
  )
}
