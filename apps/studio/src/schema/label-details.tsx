import { Button, ColorInput, Group, Paper, Select, SimpleGrid, Stack, Text } from '@mantine/core'
import { IconArrowDown, IconArrowMerge, IconArrowUp, IconTrash } from '@tabler/icons-react'
import { useState } from 'react'
import { limits } from '#api'
import { isLive, type Label, liveLabels, liveSlots } from '#core'
import { CommitInput, CommitTextarea } from '../ui/commit-input.tsx'
import { IconButton } from '../ui/icon-button.tsx'
import { LabelChip } from '../ui/label-chip.tsx'
import { labelColor, labelPalette } from '../ui/label-color.ts'
import { AttributeFields, FieldGroup, RelationFields, RoleFields } from './kind-fields.tsx'
import { Recheck, Unfit, UsageLink } from './label-effects.tsx'
import { type LabelChanges, swapLabels, updateLabel } from './operations.ts'
import { MergeDialog, RemoveDialog } from './retire-dialogs.tsx'
import classes from './schema.module.css'
import { useText } from './strings.ts'
import type { SchemaEditor } from './use-schema-editor.ts'

interface Props {
  editor: SchemaEditor
  label: Label
}

const keys = [...'1234567890abcdefghijklmnopqrstuvwxyz']

function Toolbar({ editor, label }: Props) {
  const t = useText()
  const [dialog, setDialog] = useState<'merge' | 'remove'>()
  const peers = liveLabels(editor.schema, label.kind)
  const siblings = peers.filter(peer => peer.group === label.group)
  const place = siblings.findIndex(sibling => sibling.id === label.id)
  const mover = (step: number) => {
    const other = siblings[place + step]
    return { disabled: !other, onClick: () => editor.change(labels => swapLabels(labels, label.id, other!.id)) }
  }
  const close = () => setDialog(undefined)
  return (
    <Group gap={4} wrap="nowrap">
      <Text component="h2" miw={0}>
        <LabelChip schema={editor.schema} id={label.id} />
      </Text>
      <Text size="xs" flex="1 0 auto" ml={4}>
        <UsageLink label={label} />
      </Text>
      <IconButton icon={IconArrowUp} label={t('moveUp')} {...mover(-1)} />
      <IconButton icon={IconArrowDown} label={t('moveDown')} {...mover(1)} />
      {peers.length > 1 && (
        <Button
          variant="default"
          size="xs"
          leftSection={<IconArrowMerge size={14} />}
          onClick={() => setDialog('merge')}
        >
          {t('merge')}
        </Button>
      )}
      <Button variant="default" size="xs" leftSection={<IconTrash size={14} />} onClick={() => setDialog('remove')}>
        {t('remove')}
      </Button>
      {dialog === 'merge' && <MergeDialog editor={editor} label={label} onClose={close} />}
      {dialog === 'remove' && <RemoveDialog editor={editor} label={label} onClose={close} />}
    </Group>
  )
}

function RoleUsers({ editor: { schema }, label }: Props) {
  const t = useText()
  const users = liveLabels(schema, 'event').filter(type => liveSlots(schema, type).some(slot => slot.role === label.id))
  return (
    <FieldGroup title={t('usedBy')} text={users.length === 0 ? t('unusedRole') : undefined}>
      <Group gap={4}>
        {users.map(({ id }) => (
          <LabelChip key={id} schema={schema} id={id} />
        ))}
      </Group>
    </FieldGroup>
  )
}

export function LabelDetails({ editor, label }: Props) {
  const t = useText()
  const { schema } = editor
  const update = (changes: LabelChanges) => editor.change(labels => updateLabel(labels, label.id, changes))
  const taken = new Set(schema.labels.filter(other => isLive(other) && other.id !== label.id).map(other => other.key))
  const freeKeys = new Set([...keys.filter(key => !taken.has(key)), label.key ?? ''])
  const lines = (text: string) => text.split('\n').filter(line => line.trim())
  return (
    <Paper withBorder p="lg" className={classes.details}>
      <Stack>
        <Toolbar editor={editor} label={label} />
        <Unfit label={label} />
        <Group gap="xs" align="flex-start">
          <CommitInput
            label={t('name')}
            flex="3 0 160px"
            maxLength={limits.nameLength}
            value={label.name}
            onCommit={name => update({ name })}
          />
          <CommitInput
            label={t('group')}
            flex="2 0 100px"
            maxLength={limits.nameLength}
            value={label.group ?? ''}
            onCommit={group => update({ group: group || undefined })}
          />
          <Select
            label={t('key')}
            w={92}
            searchable
            data={[...new Set(['', ...freeKeys])].map(key => ({ value: key, label: key.toUpperCase() || t('noKey') }))}
            value={label.key ?? ''}
            onChange={key => update({ key: key || undefined })}
          />
          <ColorInput
            key={labelColor(schema, label.id)}
            label={t('color')}
            w={120}
            withEyeDropper={false}
            swatches={[...labelPalette]}
            swatchesPerRow={8}
            defaultValue={labelColor(schema, label.id)}
            onChangeEnd={color => update({ color })}
          />
        </Group>
        <SimpleGrid cols={2} spacing="xs">
          <CommitTextarea
            label={t('definition')}
            placeholder={t('definitionHint')}
            minRows={2}
            maxLength={limits.noteLength}
            value={label.description ?? ''}
            onCommit={description => update({ description: description || undefined })}
          />
          <CommitTextarea
            label={t('examples')}
            placeholder={t('examplesHint')}
            minRows={2}
            maxLength={limits.noteLength}
            value={label.examples?.join('\n') ?? ''}
            onCommit={text => update({ examples: text ? lines(text) : undefined })}
          />
        </SimpleGrid>
        {label.kind === 'event' && <RoleFields editor={editor} type={label} />}
        {(label.kind === 'event' || label.kind === 'entity') && <AttributeFields type={label} update={update} />}
        {label.kind === 'relation' && <RelationFields schema={schema} type={label} update={update} />}
        {label.kind === 'role' && <RoleUsers editor={editor} label={label} />}
        {!editor.saving && <Recheck label={label} />}
      </Stack>
    </Paper>
  )
}
