import { Badge, Button, Group, Pill, Popover, Select, Stack } from '@mantine/core'
import { IconFilter } from '@tabler/icons-react'
import { type DocumentFilter, limits } from '#api'
import { labelName, originKinds } from '#core'
import { useHasRole, useSchema } from '../api/project.ts'
import { useDashboard } from '../api/usage.ts'
import { CommitInput } from '../ui/commit-input.tsx'
import { LabelFilter } from '../ui/label-select.tsx'
import { SearchInput } from '../ui/search-input.tsx'
import { type SortName, sorts } from './filter.ts'
import { useText } from './strings.ts'

interface Props {
  filter: DocumentFilter
  onChange(changes: DocumentFilter & { sort?: SortName }): void
}

/** A list that opens outside the popover would close it. */
const inPopover = { comboboxProps: { withinPortal: false } }

function AnnotatorSelect({ filter, onChange }: Props) {
  const t = useText()
  const people =
    useDashboard().data?.people.map(({ annotator }) => ({ value: annotator.id, label: annotator.name })) ?? []
  return (
    <Select
      {...inPopover}
      label={t('annotator')}
      data={[{ value: '', label: t('any') }, ...people]}
      value={filter.annotator ?? ''}
      onChange={annotator => onChange({ annotator: annotator || undefined })}
    />
  )
}

function MoreFilters(props: Props) {
  const { filter, onChange } = props
  const t = useText()
  const reviews = useHasRole('reviewer')
  const any = { value: '', label: t('any') } as const
  const inUse = [filter.myStatus, filter.annotator, filter.origin, filter.metaKey].filter(Boolean).length
  return (
    <Popover width={300} position="bottom-end" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button
          variant="default"
          fw={400}
          leftSection={<IconFilter size={16} />}
          rightSection={inUse > 0 && <Badge>{inUse}</Badge>}
        >
          {t('moreFilters')}
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap="xs">
          <Select
            {...inPopover}
            label={t('mine')}
            data={[
              any,
              ...(['none', 'open', 'finished', 'skipped'] as const).map(value => ({ value, label: t(value) })),
            ]}
            value={filter.myStatus ?? ''}
            onChange={myStatus => onChange({ myStatus: myStatus || undefined })}
          />
          {reviews && <AnnotatorSelect {...props} />}
          <Select
            {...inPopover}
            label={t('origin')}
            data={[any, ...([...originKinds, 'edited', 'manual'] as const).map(value => ({ value, label: t(value) }))]}
            value={filter.origin ?? ''}
            onChange={origin => onChange({ origin: origin || undefined })}
          />
          <Group grow gap="xs">
            {(['metaKey', 'metaValue'] as const).map(part => (
              <CommitInput
                key={part}
                label={t(part)}
                maxLength={limits.nameLength}
                value={filter[part] ?? ''}
                onCommit={text => onChange({ [part]: text || undefined })}
              />
            ))}
          </Group>
        </Stack>
      </Popover.Dropdown>
    </Popover>
  )
}

/** A filter that only a link from another page can set. */
function LinkedFilter({ text, onRemove }: { text: string; onRemove(): void }) {
  return (
    <Pill
      size="md"
      withRemoveButton
      onRemove={onRemove}
      removeButtonProps={{ 'aria-label': useText()('clear'), 'aria-hidden': false, tabIndex: 0 }}
    >
      {text}
    </Pill>
  )
}

export function Filters({ sort, ...props }: Props & { sort?: SortName }) {
  const { filter, onChange } = props
  const t = useText()
  const schema = useSchema()
  const states = (['pending', 'complete', 'gold', 'flagged', 'practice', 'excluded'] as const).map(value => ({
    value,
    label: t(value),
  }))
  return (
    <Group gap="xs">
      <SearchInput label={t('search')} value={filter.query} onSearch={query => onChange({ query })} />
      {filter.importId && <LinkedFilter text={t('ofImport')} onRemove={() => onChange({ importId: undefined })} />}
      {filter.unknownLabel && (
        <LinkedFilter
          text={t('before', { label: labelName(schema, filter.unknownLabel) })}
          onRemove={() => onChange({ unknownLabel: undefined })}
        />
      )}
      <Select
        aria-label={t('state')}
        w={150}
        data={[{ value: '', label: t('anyStatus') }, ...states]}
        value={filter.state ?? ''}
        onChange={state => onChange({ state: state || undefined })}
      />
      <LabelFilter schema={schema} value={filter.label} onChange={label => onChange({ label })} />
      <MoreFilters {...props} />
      {sort && (
        <Select
          aria-label={t('sort')}
          w={164}
          maxDropdownHeight={320}
          data={(Object.keys(sorts) as SortName[]).map(value => ({ value, label: t(value) }))}
          value={sort}
          onChange={chosen => onChange({ sort: chosen ?? undefined })}
        />
      )}
    </Group>
  )
}
