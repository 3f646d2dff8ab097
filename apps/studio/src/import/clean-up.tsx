import { Checkbox, Group, Select, TagsInput, Text } from '@mantine/core'
import { CommitInput } from '../ui/commit-input.tsx'
import { Section } from '../ui/page.tsx'
import type { FieldProps } from './option-fields.tsx'
import { useText } from './strings.ts'

const separators = [',', '，', '、']

/** Steps that leave documents out, each off until it is chosen, and each with what it did. */
export function CleanUp({ report, choices, onChange }: FieldProps) {
  const t = useText()
  const counts = report?.cleanUp
  const leftOut = (chosen: unknown, count: number | undefined) =>
    chosen && count !== undefined ? t('leftOut', { count }) : undefined
  const repeats =
    counts &&
    (choices.duplicates === 'near'
      ? t('repostsLeftOut', { exact: counts.exactDuplicates, near: counts.nearDuplicates })
      : t('leftOut', { count: counts.exactDuplicates }))
  const outcomeLast = { inputWrapperOrder: ['label' as const, 'input' as const, 'description' as const] }
  return (
    <Section title={t('cleanUp')} text={t('cleanUpText')}>
      <Select
        {...outcomeLast}
        label={t('repeats')}
        description={choices.duplicates && repeats}
        data={[
          { value: '', label: t('keepAll') },
          { value: 'exact', label: t('exact') },
          { value: 'near', label: t('near') },
        ]}
        value={choices.duplicates ?? ''}
        onChange={duplicates => onChange({ duplicates: duplicates || undefined })}
      />
      {(['keywords', 'excludeKeywords'] as const).map(step => (
        <TagsInput
          {...outcomeLast}
          key={step}
          label={t(step)}
          description={leftOut(choices[step], counts?.[step === 'keywords' ? 'withoutKeyword' : 'withExcludedKeyword'])}
          splitChars={separators}
          value={choices[step] ?? []}
          onChange={words => onChange({ [step]: words.length > 0 ? words : undefined })}
        />
      ))}
      <div>
        <Checkbox
          label={t('sentences')}
          checked={choices.sentences ?? false}
          onChange={event => onChange({ sentences: event.target.checked })}
        />
        <Text size="xs" c="dimmed" mt={4}>
          {choices.sentences && counts
            ? t('cutInto', { cut: counts.cut, count: counts.sentences })
            : t('sentencesText')}
        </Text>
      </div>
      <Group grow gap="xs" align="flex-start">
        {(['minLength', 'maxLength'] as const).map(step => (
          <CommitInput
            {...outcomeLast}
            key={step}
            type="number"
            min={1}
            label={t(step)}
            placeholder={t('characters')}
            description={leftOut(choices[step], counts?.[step === 'minLength' ? 'tooShort' : 'tooLong'])}
            value={String(choices[step] ?? '')}
            onCommit={text => onChange({ [step]: Math.max(0, Math.round(Number(text))) || undefined })}
          />
        ))}
      </Group>
    </Section>
  )
}
