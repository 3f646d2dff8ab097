import {
  Checkbox,
  Group,
  Input,
  SegmentedControl,
  Select,
  SimpleGrid,
  Stack,
  Table,
  TagsInput,
  Text,
  Title,
} from '@mantine/core'
import { IconX } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { limits } from '#api'
import {
  type AttributeType,
  type EntityType,
  type EventType,
  labelName,
  liveLabels,
  liveSlots,
  type RelationType,
  type RoleSlot,
  type Schema,
} from '#core'
import { CommitInput } from '../ui/commit-input.tsx'
import { IconButton } from '../ui/icon-button.tsx'
import { LabelChip } from '../ui/label-chip.tsx'
import { LabelLimit } from '../ui/label-select.tsx'
import { NameInput } from './name-input.tsx'
import { addRole, type LabelChanges, removeSlot, updateSlot } from './operations.ts'
import { useText } from './strings.ts'
import type { SchemaEditor } from './use-schema-editor.ts'

type Update = (changes: LabelChanges) => void

export function FieldGroup({ title, text, children }: { title: string; text?: string; children: ReactNode }) {
  return (
    <Stack gap={6}>
      <div>
        <Title order={3}>{title}</Title>
        <Text size="xs" c="dimmed">
          {text}
        </Text>
      </div>
      {children}
    </Stack>
  )
}

function SlotRow({
  editor: { schema, change },
  type,
  slot,
}: {
  editor: SchemaEditor
  type: EventType
  slot: RoleSlot
}) {
  const t = useText()
  const role = labelName(schema, slot.role)
  const update = (changes: Partial<RoleSlot>) => change(labels => updateSlot(labels, type.id, slot.role, changes))
  const counts = [...new Set([1, 2, 3, 4, 5, slot.max ?? 1])].map(String)
  return (
    <Table.Tr>
      <Table.Td maw={180}>
        <LabelChip schema={schema} id={slot.role} />
      </Table.Td>
      <Table.Td w={70}>
        <Checkbox
          size="xs"
          aria-label={t('ofRole', { role, setting: t('required') })}
          checked={slot.required ?? false}
          onChange={event => update({ required: event.target.checked || undefined })}
        />
      </Table.Td>
      <Table.Td w={104}>
        <Select
          size="xs"
          aria-label={t('ofRole', { role, setting: t('atMost') })}
          data={[{ value: '', label: t('noLimit') }, ...counts]}
          value={String(slot.max ?? '')}
          onChange={max => update({ max: Number(max) || undefined })}
        />
      </Table.Td>
      <Table.Td>
        <LabelLimit
          size="xs"
          aria-label={t('ofRole', { role, setting: t('filledBy') })}
          schema={schema}
          kinds={['entity', 'event']}
          value={slot.accepts}
          onChange={accepts => update({ accepts })}
        />
      </Table.Td>
      <Table.Td w={36}>
        <IconButton
          icon={IconX}
          label={t('takeOut', { name: role })}
          onClick={() => change(labels => removeSlot(labels, type.id, slot.role))}
        />
      </Table.Td>
    </Table.Tr>
  )
}

export function RoleFields({ editor, type }: { editor: SchemaEditor; type: EventType }) {
  const t = useText()
  const slots = liveSlots(editor.schema, type)
  const others = liveLabels(editor.schema, 'role').filter(role => !slots.some(slot => slot.role === role.id))
  return (
    <FieldGroup title={t('roles')} text={t('rolesText')}>
      {slots.length > 0 && (
        <Table horizontalSpacing={4} verticalSpacing={4}>
          <Table.Thead>
            <Table.Tr>
              {(['role', 'required', 'atMost', 'filledBy'] as const).map(column => (
                <Table.Th key={column}>{t(column)}</Table.Th>
              ))}
              <td />
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {slots.map(slot => (
              <SlotRow key={slot.role} editor={editor} type={type} slot={slot} />
            ))}
          </Table.Tbody>
        </Table>
      )}
      <NameInput
        label={t('roleAdd')}
        known={others.map(role => role.name)}
        onAdd={names => editor.change(labels => names.reduce((all, name) => addRole(all, type.id, name), labels))}
      />
    </FieldGroup>
  )
}

export function AttributeFields({ type, update }: { type: EntityType | EventType; update: Update }) {
  const t = useText()
  const { attributes = [] } = type
  const replace = (name: string, ...by: AttributeType[]) =>
    update({ attributes: attributes.flatMap(attribute => (attribute.name === name ? by : attribute)) })
  function add(names: string[]) {
    const fresh = [...new Set(names)].filter(name => !attributes.some(attribute => attribute.name === name))
    update({ attributes: [...attributes, ...fresh.map(name => ({ name }))] })
  }
  return (
    <FieldGroup title={t('attributes')} text={t('attributesText')}>
      {attributes.map(({ name, values = [] }) => (
        <Group key={name} gap="xs" wrap="nowrap">
          <Text size="sm" w={140} truncate>
            {name}
          </Text>
          <TagsInput
            size="xs"
            flex={1}
            aria-label={t('valuesOf', { name })}
            placeholder={values.length > 0 ? undefined : t('valuesHint')}
            splitChars={[',', '，', '、']}
            value={[...values]}
            onChange={next => replace(name, { name, values: next.length > 0 ? next : undefined })}
          />
          <IconButton icon={IconX} label={t('takeOut', { name })} onClick={() => replace(name)} />
        </Group>
      ))}
      <NameInput label={t('attributeAdd')} onAdd={add} />
    </FieldGroup>
  )
}

export function RelationFields({ schema, type, update }: { schema: Schema; type: RelationType; update: Update }) {
  const t = useText()
  const kinds = type.joins === 'either' ? (['entity', 'event'] as const) : [type.joins]
  return (
    <>
      <Input.Wrapper label={t('joins')} labelElement="div">
        <SegmentedControl
          display="flex"
          w="fit-content"
          aria-label={t('joins')}
          data={(['entity', 'event', 'either'] as const).map(value => ({ value, label: t(value) }))}
          value={type.joins}
          onChange={joins => update({ joins, from: undefined, to: undefined })}
        />
      </Input.Wrapper>
      <SimpleGrid cols={2} spacing="xs">
        {(['from', 'to'] as const).map(end => (
          <LabelLimit
            key={end}
            label={t(end)}
            schema={schema}
            kinds={kinds}
            value={type[end]}
            onChange={ids => update({ [end]: ids })}
          />
        ))}
      </SimpleGrid>
      <Checkbox
        label={t('symmetric')}
        description={t('symmetricText')}
        checked={type.symmetric ?? false}
        onChange={event => update({ symmetric: event.target.checked || undefined, inverse: undefined })}
      />
      {!type.symmetric && (
        <CommitInput
          label={t('inverse')}
          description={t('inverseText')}
          maxLength={limits.nameLength}
          value={type.inverse ?? ''}
          onCommit={inverse => update({ inverse: inverse || undefined })}
        />
      )}
    </>
  )
}
