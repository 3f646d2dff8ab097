import { Group, Paper, Stack, Text, TextInput, Title, UnstyledButton } from '@mantine/core'
import { useInputState } from '@mantine/hooks'
import { IconArrowBackUp, IconSearch } from '@tabler/icons-react'
import { Fragment } from 'react'
import { groupBy, isLive, type LabelId, type LabelKind, labelName, liveLabels } from '#core'
import { newId } from '../api/new-id.ts'
import { useUsage } from '../api/usage.ts'
import { useFormat } from '../i18n/format.ts'
import { IconButton } from '../ui/icon-button.tsx'
import { LabelChip } from '../ui/label-chip.tsx'
import { labelKinds } from '../ui/label-select.tsx'
import { useCommonText } from '../ui/strings.ts'
import { NameInput } from './name-input.tsx'
import { addLabel, findNamed, restoreLabel } from './operations.ts'
import classes from './schema.module.css'
import { useText } from './strings.ts'
import type { SchemaEditor } from './use-schema-editor.ts'

interface Props {
  editor: SchemaEditor
  selected: LabelId | undefined
  onSelect(id: LabelId): void
}

const searchableFrom = 20

function KindList({ editor, selected, onSelect, kind, filter }: Props & { kind: LabelKind; filter: string }) {
  const t = useText()
  const common = useCommonText()
  const { schema, change } = editor
  const format = useFormat()
  const usage = useUsage()
  const shown = liveLabels(schema, kind).filter(label => label.name.toLowerCase().includes(filter))
  if (shown.length === 0 && (filter || kind === 'role')) return null

  function add(names: string[]) {
    const added = names.map(name => ({ name, id: findNamed(schema.labels, kind, name)?.id ?? newId() }))
    if (change(labels => added.reduce((all, { name, id }) => addLabel(all, kind, name, id), labels)))
      onSelect(added[0]!.id)
  }

  return (
    <Stack component="section" gap={6} aria-label={common(`${kind}Labels`)}>
      <div>
        <Title order={2} size="h3">
          {common(`${kind}Labels`)}
        </Title>
        <Text size="xs" c="dimmed">
          {t(`${kind}Hint`)}
        </Text>
      </div>
      <div>
        {[...groupBy(shown, label => label.group ?? '')]
          .sort(([a], [b]) => Number(!!a) - Number(!!b))
          .map(([group, members]) => (
            <Fragment key={group}>
              {group && (
                <Text size="xs" c="dimmed" fw={550} mt={6} ml={6}>
                  {group}
                </Text>
              )}
              {members.map(({ id }) => (
                <UnstyledButton
                  key={id}
                  className={classes.row}
                  aria-current={id === selected}
                  onClick={() => onSelect(id)}
                >
                  <LabelChip schema={schema} id={id} withKey />
                  <Text span size="xs" c="dimmed" flex="none">
                    {usage?.has(id) && format.number(usage.get(id)!.marks)}
                  </Text>
                </UnstyledButton>
              ))}
            </Fragment>
          ))}
      </div>
      {kind !== 'role' && <NameInput label={t(`${kind}Add`)} onAdd={add} />}
    </Stack>
  )
}

function RetiredList({ editor: { schema, change } }: Pick<Props, 'editor'>) {
  const t = useText()
  const retired = schema.labels.filter(label => !isLive(label))
  if (retired.length === 0) return null
  return (
    <Stack component="section" gap={2}>
      <Title order={2} size="h3">
        {t('retired')}
      </Title>
      {retired.map(({ id, name, mergedInto }) => (
        <Group key={id} justify="space-between" wrap="nowrap">
          <Text size="sm" c="dimmed" truncate>
            {mergedInto ? t('nowPartOf', { name, into: labelName(schema, id) }) : name}
          </Text>
          <IconButton
            icon={IconArrowBackUp}
            label={t('restore', { name })}
            onClick={() => change(labels => restoreLabel(labels, id))}
          />
        </Group>
      ))}
    </Stack>
  )
}

export function LabelList(props: Props) {
  const t = useText()
  const [filter, setFilter] = useInputState('')
  return (
    <Paper withBorder p="md">
      <Stack gap="lg">
        {props.editor.schema.labels.length >= searchableFrom && (
          <TextInput
            type="search"
            aria-label={t('find')}
            placeholder={t('find')}
            leftSection={<IconSearch size={16} />}
            value={filter}
            onChange={setFilter}
          />
        )}
        {labelKinds.map(kind => (
          <KindList key={kind} kind={kind} filter={filter.trim().toLowerCase()} {...props} />
        ))}
        <RetiredList editor={props.editor} />
      </Stack>
    </Paper>
  )
}
