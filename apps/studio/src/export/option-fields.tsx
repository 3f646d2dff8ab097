import { Group, Select } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { type DocumentFilter, type ExportOptions, limits } from '#api'
import { orpc } from '../api/client.ts'
import { useProjectId } from '../api/project.ts'
import { useFormatNames } from '../import/format-names.ts'
import { ChoiceCards } from '../ui/choice-cards.tsx'
import { CommitInput } from '../ui/commit-input.tsx'
import { useText } from './strings.ts'

type Options = Omit<ExportOptions, 'projectId' | keyof DocumentFilter>
export type Choices = Options & Required<Pick<Options, 'format' | 'content'>>

interface Props {
  choices: Choices
  onChange(changes: Partial<Choices>): void
}

const leavesUnitOpen = (format: string) => format === 'doccano' || format === 'uie'

export function FormatFields({ choices: { format, offsets = 'code-points' }, onChange }: Props) {
  const t = useText()
  const named = useFormatNames()
  const formats = useQuery(orpc.settings.catalogue.queryOptions()).data?.exportFormats ?? []
  return (
    <Group grow gap="xs" align="flex-start">
      <Select
        label={t('format')}
        description={named(format).about}
        inputWrapperOrder={['label', 'input', 'description']}
        maxDropdownHeight={420}
        data={formats.map(value => ({ value, label: named(value).name }))}
        value={format}
        onChange={chosen => onChange({ format: chosen!, offsets: undefined })}
      />
      {leavesUnitOpen(format) && (
        <Select
          label={t('offsets')}
          data={(['code-points', 'utf-16'] as const).map(value => ({ value, label: t(value) }))}
          value={offsets}
          onChange={chosen => onChange({ offsets: chosen! })}
        />
      )}
    </Group>
  )
}

export function ContentFields({ choices: { content, by = '' }, onChange }: Props) {
  const t = useText()
  const { data: annotators = [] } = useQuery(
    orpc.members.annotators.queryOptions({ input: { projectId: useProjectId() } }),
  )
  return (
    <>
      <ChoiceCards
        label={t('content')}
        choices={(['final', 'finished', 'everything'] as const).map(value => ({
          value,
          title: t(value),
          text: t(`${value}Text`),
        }))}
        value={content}
        onChange={chosen => onChange({ content: chosen })}
      />
      <Select
        label={t('by')}
        data={[
          { value: '', label: t('everyone') },
          { value: 'gold', label: t('goldOnly') },
          ...annotators.map(({ id, name }) => ({ value: id, label: name })),
        ]}
        value={by}
        onChange={chosen => onChange({ by: chosen || undefined })}
      />
    </>
  )
}

const ratios = ['8,1,1', '70,15,15', '6,2,2', '8,0,2']
const folds = [3, 5, 10]

function percentages(ratio: string) {
  const parts = ratio.split(',').map(Number)
  return parts.map(part => (100 * part) / parts.reduce((sum, each) => sum + each)).join(' / ')
}

export function SplitFields({ choices, onChange }: Props) {
  const t = useText()
  const { stratify, seed = 0 } = choices
  const split = choices.ratios ?? String(choices.folds ?? '')
  const metaKey = stratify?.match(/^meta:(.*)/)?.[1]
  function chooseSplit(value: string) {
    const parts = value.includes(',')
      ? { ratios: value, folds: undefined }
      : { ratios: undefined, folds: Number(value) || undefined }
    onChange(value ? { ...parts, seed } : { ...parts, seed: undefined, stratify: undefined })
  }
  return (
    <>
      <Select
        label={t('split')}
        description={split && t('splitText')}
        inputWrapperOrder={['label', 'input', 'description']}
        maxDropdownHeight={320}
        data={[
          { value: '', label: t('whole') },
          ...ratios.map(value => ({ value, label: t('parts', { shares: percentages(value) }) })),
          ...folds.map(count => ({ value: String(count), label: t('folds', { count }) })),
        ]}
        value={split}
        onChange={value => chooseSplit(value!)}
      />
      {split && (
        <Group gap="xs" align="flex-start" wrap="nowrap">
          <Select
            label={t('stratify')}
            flex={1}
            data={[
              { value: '', label: t('atRandom') },
              { value: 'label', label: t('byLabel') },
              { value: 'meta:source', label: t('byMeta') },
            ]}
            value={metaKey ? 'meta:source' : (stratify ?? '')}
            onChange={value => onChange({ stratify: value || undefined })}
          />
          {metaKey && (
            <CommitInput
              label={t('metaKey')}
              w={130}
              maxLength={limits.nameLength}
              value={metaKey}
              onCommit={key => key && onChange({ stratify: `meta:${key}` })}
            />
          )}
          <CommitInput
            label={t('seed')}
            type="number"
            min={0}
            w={90}
            value={String(seed)}
            onCommit={text => onChange({ seed: Math.abs(Math.round(Number(text))) })}
          />
        </Group>
      )}
    </>
  )
}
