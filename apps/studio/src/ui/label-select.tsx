import { MultiSelect, type MultiSelectProps, Select, type SelectProps } from '@mantine/core'
import { currentId, type LabelId, type LabelKind, liveLabels, type Schema } from '#core'
import { useCommonText } from './strings.ts'

/** In the order in which they are listed. */
export const labelKinds = ['entity', 'event', 'relation', 'class', 'role'] as const

interface Source {
  schema: Schema
  kinds: readonly LabelKind[]
  except?: LabelId
}

function useLabelOptions({ schema, kinds, except }: Source) {
  const common = useCommonText()
  const groups = kinds.map(kind => ({
    group: common(`${kind}Labels`),
    items: liveLabels(schema, kind)
      .filter(label => label.id !== except)
      .map(label => ({ value: label.id, label: label.name })),
  }))
  return { data: groups, searchable: true, nothingFoundMessage: common('nothingFound') }
}

export function LabelSelect({ schema, kinds, except, ...props }: Source & SelectProps) {
  return <Select {...useLabelOptions({ schema, kinds, except })} {...props} />
}

/** Narrows a list to one label of any kind. */
export function LabelFilter({
  schema,
  value,
  onChange,
}: {
  schema: Schema
  value?: LabelId
  onChange(value?: LabelId): void
}) {
  const common = useCommonText()
  return (
    <LabelSelect
      schema={schema}
      kinds={labelKinds}
      aria-label={common('label')}
      placeholder={common('anyLabel')}
      w={170}
      clearable
      clearButtonProps={{ 'aria-label': common('anyLabel') }}
      value={value ? currentId(schema, value) : null}
      onChange={chosen => onChange(chosen ?? undefined)}
    />
  )
}

interface LimitProps extends Source, Omit<MultiSelectProps, 'value' | 'onChange'> {
  value: readonly LabelId[] | undefined
  onChange(value: LabelId[] | undefined): void
}

/** The labels that are allowed somewhere. Choosing none allows any. */
export function LabelLimit({ schema, kinds, value = [], onChange, ...props }: LimitProps) {
  const options = useLabelOptions({ schema, kinds })
  const any = useCommonText()('anyType')
  const offered = new Set(options.data.flatMap(group => group.items.map(item => item.value)))
  const chosen = [...new Set(value.map(id => currentId(schema, id)))].filter(id => offered.has(id))
  return (
    <MultiSelect
      {...options}
      {...props}
      placeholder={value.length > 0 ? undefined : any}
      value={chosen}
      onChange={ids => onChange(ids.length > 0 ? ids : undefined)}
    />
  )
}
